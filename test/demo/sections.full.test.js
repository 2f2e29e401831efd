import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import recorded from '../../bench/recorded.json' with { type: 'json' };
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import {
  cancelMidway,
  eventually,
  expectSet,
  expectText,
  jobEnded,
  pressAndWait,
  tableText,
  useDemo,
} from './support.js';

const numberIn = (text, pattern) => Number(pattern.exec(text)[1].replaceAll(',', ''));

/** The largest gap between a bar's top and the expected line, as a share of the tallest bar. */
const misfit = (page, chart) =>
  page.$eval(chart, (host) => {
    const line = host.querySelector('.expected path');
    const length = line.getTotalLength();
    const points = Array.from({ length: 400 }, (_, i) => line.getPointAtLength((length * i) / 399));
    const bars = Array.from(host.querySelector('.counted').children, (bar) => bar.getBBox());
    const gaps = bars.map(({ x, y, width }) => {
      const away = (point) => Math.abs(point.x - x - width / 2);
      return Math.abs(points.reduce((a, b) => (away(a) < away(b) ? a : b)).y - y);
    });
    return Math.max(...gaps) / Math.max(...bars.map(({ height }) => height));
  });

/** Playwright can go on listing a worker that was terminated, so each one is asked. */
async function liveWorkers(page) {
  const answers = (worker) =>
    Promise.race([worker.evaluate(() => 1).catch(() => 0), setTimeout(2000)]);
  return (await Promise.all(page.workers().map(answers))).filter(Boolean);
}

describeNeeding([chromium], 'the demo’s sections', () => {
  const demo = useDemo();

  it('counts attempts and coefficients that fit the theory', async () => {
    const page = await demo.open({ set: 'GLP-I' });
    for (const [name, law, meanAttempts] of [
      ['GLP-I', 'uniform between ±16,352', 7.4],
      ['GPV-Ring-128-24', 'Gaussian', 1],
    ]) {
      await page.selectOption('#sampling .picker', name);
      await expectSet(page, name);
      await expectText(page, '#coefficients-summary', law);
      await pressAndWait(page, '#sample-more', 'sampling-job');
      const summary = await page.textContent('#attempts-summary');
      expect(numberIn(summary, /([\d,]+) signatures/)).toBeGreaterThan(1000);
      // Seven standard errors for GLP-I.
      expect(Math.abs(numberIn(summary, /took ([\d.]+)/) / meanAttempts - 1)).toBeLessThan(0.2);
      expect(await misfit(page, '#coefficients-chart')).toBeLessThan(0.06);
      expect(await misfit(page, '#attempts-chart')).toBeLessThan(0.5);
    }
  });

  it('counts none of the signatures of a run that was cancelled', async () => {
    const page = await demo.open({ set: 'BG-912' });
    await expectText(page, '#attempts-summary', 'signatures');
    const count = async () => numberIn(await page.textContent('#attempts-summary'), /([\d,]+) sig/);
    const before = await count();
    await page.press('#sample-more', 'Enter');
    await cancelMidway(page, 'sampling-job');
    expect(await count()).toBe(before);
    await pressAndWait(page, '#sampling-job .go-on', 'sampling-job');
    expect(await count()).toBe(before + 1000);
  });

  it.each(['GLP-1024', 'GPV-Ring-128-24'])(
    'signs from a store of %s until it runs out, goes on, and fills it again',
    async (set) => {
      const page = await demo.open({ set });
      const ready = async () => numberIn(await page.textContent('#store'), /^(\d+) of 12$/);
      const sign = () => pressAndWait(page, '#store-sign', 'presign-job');
      expect(await ready()).toBe(0);
      expect(await page.isDisabled('#store-sign')).toBe(true);
      await pressAndWait(page, '#store-fill', 'presign-job');
      expect(await ready()).toBe(12);
      for (let before = 12; before > 0; before = await ready()) {
        await sign();
        expect(await ready()).toBeLessThanOrEqual(before);
        await expectText(page, '#store-log li', /from the store.*It verifies/);
      }
      await sign();
      await expectText(page, '#store-log li', /in the ordinary way.*It verifies/);
      await pressAndWait(page, '#store-fill', 'presign-job');
      expect(await ready()).toBe(12);

      await page.selectOption('#set', 'GPV-Matrix-1024-27');
      await page.click('#key-job[data-state=asking] .back-out');
      await eventually(ready).toBe(12);
      await page.click('#new-key');
      await eventually(ready).toBe(0);
      expect(await page.isDisabled('#store-sign')).toBe(true);
    },
  );

  it('shows the matrix fetched, cached and derived, and clears the cache', async () => {
    const { requests } = demo.server;
    requests.length = 0;
    const downloads = () => requests.filter((path) => path.endsWith('.bin')).length;
    const page = await demo.open();
    const expectArrival = async (source, downloadsSoFar) => {
      const last = (await tableText(page, '#constant-rows')).at(-1);
      expect(last).toEqual([source, 'BG-912', '4.9 MB', expect.stringMatching(/^\d.* m?s$/)]);
      expect(downloads()).toBe(downloadsSoFar);
    };
    expect(downloads()).toBe(0);
    await page.selectOption('#set', 'BG-912');
    await expectSet(page, 'BG-912');
    await expectArrival('fetched', 1);
    await page.reload();
    await expectSet(page, 'BG-912');
    await expectArrival('cached', 1);
    await pressAndWait(page, '#constant-derive', 'constant-job');
    await expectArrival('derived', 1);

    await pressAndWait(page, '#constant-clear', 'constant-job');
    await expectText(page, '#constant-note', 'Cleared');
    await pressAndWait(page, '#constant-load', 'constant-job');
    await expectArrival('fetched', 2);
  });

  it('logs the chosen set’s matrix whoever loads it, and a fetch that fails', async () => {
    const unblock = demo.block(/\.bin$/);
    const page = await demo.open({ set: 'BG-532' });
    unblock();
    await pressAndWait(page, '#constant-derive', 'constant-job');
    await pressAndWait(page, '#constant-clear', 'constant-job');
    await pressAndWait(page, '#cores-run', 'cores-job');
    const log = await tableText(page, '#constant-rows');
    const sources = ['fetch failed', 'derived', 'derived', 'fetched'];
    expect(log.map((row) => row.slice(0, 2))).toEqual(sources.map((source) => [source, 'BG-532']));
  });

  it('times a presigner, and says which sets a section cannot take', async () => {
    const page = await demo.open({ set: 'MLDSA44-ECDSA-P256-SHA256' });
    await expectText(page, '#sign-time', /^\d/);
    await expectText(page, '.code', /compositeSchemes.*await privateKey.signAsync/s);
    for (const section of ['sampling', 'presign', 'cores']) {
      await expectText(page, `#${section} .obstacle`, /composite key|cannot presign/);
      expect(await page.isDisabled(`#${section} .toolbar > .primary`)).toBe(true);
    }
    expect(await page.$eval('#cores-run', (button) => getComputedStyle(button).opacity)).not.toBe(
      '1',
    );

    await page.click('#presign .obstacle button');
    await pressAndWait(page, '#presign-run', 'presign-timing-job');
    const time = expect.stringMatching(/^[1-9][\d.]* [µm]s$/);
    expect((await tableText(page, '#presign-rows')).map((row) => row[1])).toEqual([
      time,
      time,
      time,
    ]);
    await expectText(page, '#presign-summary', /^GLP-1024: /);
  });

  it('charts the recorded run, runs the benchmark without a declined set, and keeps that run', async () => {
    const page = await demo.open({ set: 'GLP-I' });
    const points = (selector) =>
      page.$$eval(`${selector} title`, (all) => all.map((t) => t.textContent));
    await expectText(page, '#recorded figcaption', recorded.machine.cpu);
    for (const operation of ['sign', 'verify']) {
      await page.click(`label:has([value=${operation}])`);
      const { seconds } = recorded.sets['GLP-I'].timings['wasm-simd'][operation];
      const time = (seconds * 1e6).toLocaleString('en', { maximumSignificantDigits: 3 });
      const title = `wasm SIMD128: ${time} µs`;
      await eventually(() => points('#recorded')).toContain(title);
    }

    await page.selectOption('#set', 'GPV-Matrix-256-27');
    await page.press('#speed-run', 'Enter');
    await page.click('#speed-job[data-state=asking] .back-out');
    expect(await jobEnded(page, 'speed-job')).toBe('');
    await expectText(page, '#live figcaption', 'GPV-Matrix-256-27 was left out');
    await expectText(page, '#constant-rows', 'BG-912');
    const sets = [
      ...['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87', 'Falcon-512', 'Falcon-1024'],
      ...['GLP-1024', 'BG-912', 'ring-TESLA-1024', 'GPV-Ring-1024-27'],
    ];
    const times = new Array(3).fill(expect.stringMatching(/^[\d.]+ [µm]?s$/));
    const figures = await tableText(page, '#live tbody');
    expect(figures).toEqual([
      ...sets.flatMap((set) => [
        [`${set} wasm SIMD128`, ...times],
        [`${set} wasm scalar`, ...times],
      ]),
      ['Ed25519 built in', ...times],
    ]);
    await eventually(() => points('#live')).toHaveLength(2 * sets.length + 1);
    expect(demo.server.requests).toContainEqual(expect.stringMatching('glp-1024.scalar'));

    await page.click('#recorded summary');
    await page.click('#live summary');
    const [chart, table] = [
      await page.locator('#live svg').boundingBox(),
      await page.locator('#live table').boundingBox(),
    ];
    expect(table.y - chart.y - chart.height).toBeLessThan(200);

    await page.selectOption('#set', 'GLP-I');
    await page.press('#speed-run', 'Enter');
    await cancelMidway(page, 'speed-job');
    expect(await tableText(page, '#live tbody')).toEqual(figures);
    await eventually(() => liveWorkers(page)).toHaveLength(1);
  });

  it('charts other native code, names what was not recorded, and keeps lines off the names', async () => {
    const composite = 'MLDSA65-RSA3072-PSS-SHA512';
    const page = await demo.open({ set: composite });
    await page.setViewportSize({ width: 360, height: 800 });
    await expectText(page, '#recorded svg', /aws-lc-rs: [\d.]+ µs.*fn-dsa: /s);
    await eventually(() =>
      page
        .locator('#recorded svg')
        .boundingBox()
        .then(({ width }) => width <= 360),
    ).toBe(true);
    const texts = await page.locator('#recorded svg text').allTextContents();
    expect(texts).toContain(composite);
    expect(texts).not.toContain('–');
    expect(texts.includes('not recorded')).toBe(!(composite in recorded.composites));
    const crossed = await page.$eval('#recorded svg', (svg) => {
      const boxes = (selector) =>
        [...svg.querySelectorAll(selector)].map((node) => [node, node.getBoundingClientRect()]);
      const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes('[aria-label=text] text')
        .filter(([, text]) => boxes('line, circle').some(([, mark]) => meet(text, mark)))
        .map(([node]) => node.textContent);
    });
    expect(crossed).toEqual([]);
  });

  it('has room for the longest name', async () => {
    const page = await demo.open({ set: 'MLDSA87-ECDSA-brainpoolP384r1-SHA512' });
    expect(await page.$eval('.code', (box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await page.setViewportSize({ width: 360, height: 800 });
    const box = (text) => page.locator('#recorded svg text', { hasText: text }).boundingBox();
    await eventually(async () => {
      const [name, figure] = [await box('MLDSA87'), await box('not recorded')];
      return name?.x + name?.width <= figure?.x && figure.x < 360;
    }).toBe(true);
  });

  it('asks about the large set that is chosen now', async () => {
    const page = await demo.open({ set: 'GPV-Matrix-256-27' });
    await page.press('#speed-run', 'Enter');
    await expectText(page, '#speed-job', 'Timing GPV-Matrix-256-27 too');
    await page.selectOption('#set', 'GPV-Matrix-384-24');
    await expectText(page, '#speed-job', 'Timing GPV-Matrix-384-24 too');
  });

  it('races one thread against a pool, and leaves no worker behind', async () => {
    const page = await demo.open({ set: 'ring-TESLA-II' });
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    await pressAndWait(page, '#cores-run', 'cores-job');
    const rate = expect.stringMatching(/^[1-9][\d,.]*$/);
    expect(await tableText(page, '#cores-rows')).toEqual([
      ['One thread', rate, rate],
      [`Pool of ${cores}`, rate, rate],
    ]);
    await expectText(page, '#cores-summary', /^ring-TESLA-II: .* Every signature verified/);
    expect(demo.server.requests).toContainEqual(expect.stringMatching('pool-worker'));

    await page.click('#cores-run');
    await cancelMidway(page, 'cores-job');
    await eventually(() => liveWorkers(page)).toHaveLength(1);
  });
});
