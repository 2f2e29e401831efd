// Builds the demo as a user would, and serves it under a sub-path and a strict policy.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium, serve } from '../support/browser.js';
import { projectRoot } from '../support/needs.js';

const SUB_PATH = '/some/where/';
// As a header, since a policy in the page does not bind its workers.
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'";

/** Vitest's NODE_ENV would change what Vite does. */
export const userShell = { cwd: projectRoot, env: { ...process.env, NODE_ENV: undefined } };

/** Waits up to a minute, for a machine that is busy. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** Vite allows a project one build at a time, so a suite waits for another's to end. */
async function buildInto(folder) {
  try {
    await promisify(execFile)('npm', ['run', 'build:demo', '--', '--outDir', folder], userShell);
  } catch (error) {
    if (!/another Vite build/.test(error.message)) throw error;
    await setTimeout(1000);
    await buildInto(folder);
  }
}

/** Call inside a suite. */
export function useSite() {
  const site = {
    /** Set by a test to answer requests itself, as for `serve`. */
    intercept: undefined,
  };

  beforeAll(async () => {
    site.folder = await mkdtemp(join(tmpdir(), 'lattice-demo-'));
    // Sparse, so it takes no room on the disk.
    site.hugeFile = join(site.folder, 'huge.bin');
    await writeFile(site.hugeFile, '');
    await truncate(site.hugeFile, 20e9);
    await buildInto(join(site.folder, SUB_PATH));
    site.server = await serve({
      root: site.folder,
      headers: { 'content-security-policy': POLICY },
      intercept: (request, response) => site.intercept?.(request, response),
    });
    site.home = site.server.url + SUB_PATH;
  });

  afterEach(() => {
    site.intercept = undefined;
  });

  afterAll(async () => {
    await site.server?.close();
    await rm(site.folder, { recursive: true, force: true });
  });

  return site;
}

/**
 * The site, in Chromium. Each test then also fails if its pages log an error, break the policy or ask
 * for anything outside the sub-path.
 */
export function useDemo() {
  let browser;
  let complaints = [];
  const demo = Object.assign(useSite(), {
    async open({ set, wait = true, ...options } = {}) {
      const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
      const { home } = demo;
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => complaints.push(`${error}`));
      page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()));
      page.on('request', (request) => {
        if (!request.url().startsWith(home)) complaints.push(`Asked for ${request.url()}`);
      });
      await page.goto(`${home}index.html${set ? `?set=${encodeURIComponent(set)}` : ''}`);
      if (wait) await expectVerdict(page, 'Valid');
      return page;
    },

    /** Leaves requests for such paths unanswered, until the returned function is called. */
    hold(pattern) {
      let release;
      const released = new Promise((resolve) => {
        release = resolve;
      });
      demo.intercept = ({ url }) => pattern.test(url) && released;
      return () => release(false);
    },

    /** Answers requests for such paths with an error, until the returned function is called. */
    block(pattern) {
      demo.intercept = ({ url }, response) => pattern.test(url) && response.writeHead(503).end();
      return () => {
        demo.intercept = undefined;
        demo.takeComplaints();
      };
    },

    /** Returns what went wrong so far, which then no longer fails the test. */
    takeComplaints: () => complaints.splice(0),
  });

  beforeAll(async () => {
    browser = await launchChromium();
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const left = complaints;
    complaints = [];
    expect(left).toEqual([]);
  });

  afterAll(() => browser?.close());

  return demo;
}

export const expectText = (page, selector, text) =>
  eventually(() => page.textContent(selector)).toMatch(text);

export const expectVerdict = (page, text, id = 'verdict') =>
  expectText(page, `#${id}[aria-busy=false]`, text);

/** Waits until the page has a key of this set, and has signed and verified with it. */
export async function expectSet(page, name) {
  await page.waitForSelector(`#playground[data-set="${name}"]`);
  await expectVerdict(page, 'Valid');
}

/** Waits until a job has ended, and returns its error message, if any. */
export async function jobEnded(page, id) {
  await page.waitForSelector(`#${id}:not([data-state=running])`, { state: 'attached' });
  return page.textContent(`#${id} [role=alert]`);
}

export async function pressAndWait(page, button, job) {
  // By keyboard: a chart that arrives between a click's down and up can move the button away.
  await page.press(`${button}:enabled`, 'Enter');
  expect(await jobEnded(page, job)).toBe('');
}

/** Waits until a job's bar has moved, and cancels the job. */
export async function cancelMidway(page, id) {
  await eventually(() => page.$eval(`#${id} progress`, (bar) => bar.value)).toBeGreaterThan(0);
  await page.click(`#${id}[data-state=running] .back-out`);
  expect(await jobEnded(page, id)).toMatch('was cancelled');
}

export const onScreen = (page, selector) =>
  page.$eval(selector, (box) => {
    const { top, bottom, width } = box.getBoundingClientRect();
    return width > 0 && top >= 0 && bottom <= innerHeight;
  });

export const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

/** Drops real files or folders, as from a file manager. Chromium only. */
export async function drop(page, selector, files) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const at = { x: x + width / 2, y: y + height / 2 };
  const data = { items: [], files, dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, data, ...at });
  }
}

export const asFile = (name, contents) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(contents),
});

export async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
  return asFile(saved.suggestedFilename(), await readFile(await saved.path()));
}

export const tableText = (page, selector) =>
  page.$$eval(`${selector} tr`, (rows) =>
    rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)),
  );
