// What the page says between the steps of its main path, on a phone and by keyboard.
import { expect, it } from 'vitest';
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import {
  asFile,
  download,
  eventually,
  expectSet,
  expectText,
  expectVerdict,
  focused,
  jobEnded,
  onScreen,
  pressAndWait,
  useDemo,
} from './support.js';

const GLP_I_SCRIPT = /glp-i\.simd/;
const PHONE = { width: 320, height: 640 };

const redOf = (page) =>
  page.evaluate(() => +/\d+/.exec(getComputedStyle(document.body).backgroundColor));

describeNeeding([chromium], 'the demo’s states', () => {
  const demo = useDemo();

  it('says that a script could not be downloaded, and tries again', async () => {
    const page = await demo.open();
    const unblock = demo.block(GLP_I_SCRIPT);
    await page.selectOption('#set', 'GLP-I');
    expect(await jobEnded(page, 'key-job')).toMatch(/could not be downloaded.*your ML-DSA-65 key/);
    expect(await page.inputValue('#set')).toBe('ML-DSA-65');
    unblock();
    await page.click('#key-job .go-on');
    await expectSet(page, 'GLP-I');
  });

  it('says that the charts could not be downloaded, and tries again', async () => {
    const unblock = demo.block(/recorded-/);
    const page = await demo.open();
    await expectText(page, '#charts-job', 'could not be downloaded');
    unblock();
    await page.click('#charts-job .go-on');
    await page.waitForSelector('#recorded .chart svg');
  });

  it('does not offer to try again what the new set cannot do', async () => {
    const page = await demo.open({ set: 'GLP-I' });
    await page.click('#cores-run');
    await page.selectOption('#set', 'MLDSA44-Ed25519-SHA512');
    await expectText(page, '#cores .obstacle', 'no composite keys');
    expect(await page.getAttribute('#cores-job', 'data-state')).toBe('idle');
  });

  it('lets arrow keys pass a set that asks, and keeps the focus near', async () => {
    const page = await demo.open({ set: 'GPV-Ring-1024-27' });
    await page.press('#set', 'ArrowDown');
    await expectText(page, '#key-job', 'A GPV-Matrix-1024-27 key pair can take');
    await page.keyboard.press('ArrowDown');
    await expectSet(page, 'MLDSA44-RSA2048-PSS-SHA256');

    await page.keyboard.press('ArrowUp');
    for (const [key, next] of [
      ['Tab', 'Go ahead'],
      ['Tab', 'Not now'],
      ['Enter', 'Dismiss'],
      ['Enter', 'set'],
    ]) {
      await page.keyboard.press(key);
      await eventually(() => focused(page)).toBe(next);
    }
    await expectSet(page, 'MLDSA44-RSA2048-PSS-SHA256');

    await page.press('#flip', 'Space');
    await expectVerdict(page, 'Refused');
    await page.press('#undo', 'Enter');
    expect(await focused(page)).toBe('change');
    await page.press('#more-sets', 'Enter');
    expect(await onScreen(page, '#more-sets')).toBe(true);
    await page.keyboard.press('Tab');
    expect(await focused(page)).toBe('GLP-I');
  });

  it('fits a narrow phone, with the navigation and the verdict in sight', async () => {
    const page = await demo.open({ set: 'MLDSA65-ECDSA-P256-SHA512', viewport: PHONE });
    await page.fill('#message', `${'Many words. '.repeat(60)}Pay 1 crate.`);
    await expectVerdict(page, 'Valid');
    expect(await onScreen(page, '.echo')).toBe(true);
    expect(await page.$eval('.echo', (e) => getComputedStyle(e, '::after').content)).toMatch(
      'Valid',
    );
    await page.click('#change');
    await expectVerdict(page, 'Pay 9 crate');
    const below = (box) => box.scrollHeight - box.scrollTop - box.clientHeight;
    expect(await page.$eval('#received', below)).toBeLessThan(5);

    await page.setInputFiles('#file', asFile('long'.repeat(50), 'x'));
    await page.click('#more-sets');
    await page.click('#recorded summary');
    expect(await onScreen(page, 'nav')).toBe(true);
    const boxes = 'html, nav, .card, .station, .key-choice, .facts, .scroll';
    const sticksOut = await page.$$eval(boxes, (all) =>
      all
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => box.outerHTML.slice(0, 80)),
    );
    expect(sticksOut).toEqual([]);
  });

  it('clears the last set’s figures, and makes all work wait for the chosen set', async () => {
    const page = await demo.open();
    await pressAndWait(page, '#cores-run', 'cores-job');
    const release = demo.hold(GLP_I_SCRIPT);
    await page.selectOption('#set', 'GLP-I');
    for (const id of ['cores-rows', 'cores-summary', 'attempts-summary', 'byte-map-size']) {
      expect(await page.textContent(`#${id}`)).toBe('');
    }
    await page.press('#cores-run', 'Enter');
    await page.press('#sample-more', 'Enter');
    const saved = download(page, '#save-public');
    await expectText(page, '#cores-job', 'waiting for the key pair');
    await expectText(page, '#save-job', 'waiting for the key pair');
    release();
    expect((await saved).name).toBe('GLP-I.public.pem');
    await expectText(page, '#cores-summary', /^GLP-I: /);
    await expectText(page, '#attempts-summary', /^1,000 signatures/);

    await page.press('#cores-run', 'Enter');
    await page.selectOption('#set', 'ML-DSA-44');
    expect(await page.textContent('#cores-summary')).toBe('');
    expect(await jobEnded(page, 'cores-job')).toBe('The race stopped, because the set changed.');
  });

  it('says that the first key was cancelled, and goes on', async () => {
    const release = demo.hold(GLP_I_SCRIPT);
    const page = await demo.open({ set: 'GLP-I', wait: false });
    await page.click('#key-job .back-out');
    await expectVerdict(page, 'There is no key pair');
    expect(await jobEnded(page, 'key-job')).toBe('Making the GLP-I key pair was cancelled.');
    release();
    await page.click('#key-job .go-on');
    await expectSet(page, 'GLP-I');
  });

  it('follows the system’s theme, and remembers another', async () => {
    const page = await demo.open({ colorScheme: 'dark' });
    expect(await redOf(page)).toBeLessThan(40);
    await page.press('#theme', 'Enter');
    expect(await redOf(page)).toBeGreaterThan(215);
    await page.reload();
    expect(await redOf(page)).toBeGreaterThan(215);
  });

  it('is in the remembered theme before its modules arrive', async () => {
    const page = await demo.open({ colorScheme: 'light' });
    await page.press('#theme', 'Enter');
    const release = demo.hold(/assets\/.*\.js/);
    await page.reload({ waitUntil: 'commit' });
    await page.waitForSelector('footer');
    await eventually(() => page.evaluate(() => document.styleSheets.length)).toBe(1);
    expect(await page.textContent('#strength')).toBe('…');
    expect(await redOf(page)).toBeLessThan(40);
    release();
  });

  it.each([
    ['#file', 'playground-job'],
    ['#message-file', 'files-job'],
  ])('keeps progress and Cancel in view on a phone, after %s', async (input, job) => {
    const page = await demo.open({ viewport: { width: 360, height: 640 } });
    await page.setInputFiles('#key-file', await download(page, '#save-public'));
    await page.setInputFiles('#signature-file', await download(page, '#save-signature'));
    await page.$eval(`label:has(${input})`, (label) => label.scrollIntoView({ block: 'end' }));
    await page.setInputFiles(input, demo.hugeFile);
    await eventually(() => page.$eval(`#${job} progress`, (bar) => bar.value)).toBeGreaterThan(0);
    expect(await onScreen(page, `#${job} progress`)).toBe(true);
    expect(await onScreen(page, `#${job} .back-out`)).toBe(true);
  });
});
