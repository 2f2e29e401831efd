// Real Chromium, and a static server on loopback for it to load the built package from:
//
//   const server = await serve();
//   const browser = await launchChromium();
//   const page = await openPage(browser, server);
//   await inPage(page, async () => (await load('/dist/glp.js')).glp1024.name);
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { projectRoot, tool } from './needs.js';

export const chromium = tool('chromium', {
  commands: ['chromium', 'chromium-browser', 'google-chrome'],
});

export async function launchChromium(args = []) {
  const playwright = await import('playwright-core');
  return playwright.chromium.launch({
    executablePath: chromium.path,
    args: ['--disable-gpu', '--disable-quic', ...args],
  });
}

export const firefox = tool('firefox', { commands: ['firefox', 'firefox-esr'] });

/**
 * Shows `url` until the test ends, and settles if Firefox exits. Playwright drives only its own build
 * of Firefox, so the page has to report by itself.
 */
export function openInFirefox(url, preferences = {}) {
  const profile = mkdtempSync(join(tmpdir(), 'lattice-firefox-'));
  // With no name lookups, the browser's own services reach nothing.
  const all = { 'network.dns.disabled': true, 'network.proxy.type': 0, ...preferences };
  const lines = Object.entries(all).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const browser = spawn(firefox.path, ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, HOME: profile },
    stdio: 'ignore',
  });
  const ended = once(browser, 'exit');
  onTestFinished(async () => {
    if (browser.kill()) await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  return ended;
}

/** An `intercept` for `serve`, and the JSON that a page posts to /report. */
export function reporting() {
  let report;
  const reported = new Promise((resolve) => {
    report = resolve;
  });
  const intercept = (request, response) =>
    request.url === '/report'
      ? json(request)
          .then(report)
          .then(() => response.end())
      : undefined;
  return { reported, intercept };
}

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

/**
 * Serves `root`, with an empty page at / if it has no index.html. `intercept(request, response)`
 * sees each request first, and returns true if it answers. `requests` lists the paths asked for.
 */
export async function serve({ root = projectRoot, headers = {}, intercept } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push(pathname);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (await intercept?.(request, response)) return;
    const file = join(root, pathname === '/' ? 'index.html' : pathname);
    const blank = pathname === '/' ? '<!doctype html><link rel="icon" href="data:,">' : undefined;
    const body = await readFile(file).catch(() => blank);
    response.writeHead(body === undefined ? 404 : 200, {
      'content-type': TYPES[extname(file)] ?? 'application/octet-stream',
      'cache-control': 'no-store',
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((done) => server.close(done));
    },
  };
}

/** A page with storage of its own, at the server's root. */
export async function openPage(browser, server) {
  const page = await browser.newPage();
  await page.goto(server.url);
  return page;
}

/**
 * Runs `action(argument)` in the page, with `argument` as JSON. Vitest rewrites `import()` in test
 * files, so the action imports with `load(url)` instead.
 */
export function inPage(page, action, argument) {
  return page.evaluate(
    `((load) => (${action})(${JSON.stringify(argument) ?? ''}))((url) => import(url))`,
  );
}

/** Answers at 8 kB/s, for ever. */
export function trickle(response) {
  const timer = setInterval(() => response.write(Buffer.alloc(800)), 100);
  return response.on('close', () => clearInterval(timer));
}
