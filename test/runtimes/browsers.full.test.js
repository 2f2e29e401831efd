import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import {
  chromium,
  firefox,
  inPage,
  launchChromium,
  openInFirefox,
  reporting,
  serve,
} from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { extras, requireExtra, useProject } from './project.js';

const project = useProject();

/** Serves `root` until the test ends, with `html` as its front page if that is given. */
async function site(root, html, options = {}) {
  const intercept = (request, response) =>
    options.intercept?.(request, response) ??
    (html && request.url === '/' && response.setHeader('content-type', 'text/html').end(html));
  const server = await serve({ root, headers: options.headers, intercept });
  onTestFinished(server.close);
  return server;
}

const pageWith = (script) => `<!doctype html><meta charset="utf-8"><script ${script}></script>`;

async function viteBuild() {
  const outDir = project.outside('vite');
  await vite.build({ root: project.cwd, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  return outDir;
}

describeNeeding([chromium], 'Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function resultsAt(url) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url);
    return inPage(page, () => globalThis.results);
  }

  /** One expected source of BG's matrix for the page, and one for its worker. */
  async function check(url, ...sources) {
    const results = await resultsAt(url);
    expect(results.length).toBe(sources.length);
    for (const [i, source] of sources.entries()) project.check(results[i], source);
  }

  const unbundled = (policy) =>
    site(project.cwd, pageWith('type="module" src="unbundled.js"'), {
      headers: { 'content-security-policy': policy },
    });

  it('signs without a bundler, under a strict CSP', async () => {
    await check((await unbundled("default-src 'self' 'wasm-unsafe-eval'")).url, 'fetched');
  });

  it('is told the directive that a CSP lacks', async () => {
    const [error] = await resultsAt((await unbundled("default-src 'self'")).url);
    expect(error).toMatch(/^LatticeError: .*must allow 'wasm-unsafe-eval'/);
  });

  // esbuild does not follow `new URL(…)`, so the matrix is derived, and the pool's script is a blob.
  it('signs through esbuild, in a page and a worker', async () => {
    const outdir = project.outside('esbuild');
    const entryPoints = ['page.js', 'worker.js'];
    await esbuild.build({
      absWorkingDir: project.cwd,
      entryPoints,
      outdir,
      bundle: true,
      format: 'esm',
    });
    cpSync(join(project.cwd, 'index.html'), join(outdir, 'index.html'));
    await check((await site(outdir)).url, 'derived', 'cached');
  });

  it('signs through esbuild as a classic script', async () => {
    const outdir = project.outside('classic');
    await esbuild.build({
      absWorkingDir: project.cwd,
      entryPoints: ['script.js'],
      outdir,
      bundle: true,
    });
    await check((await site(outdir, pageWith('src="script.js"'))).url, 'derived');
  });

  it('signs through vite build, in a page and a worker', async () => {
    await check((await site(await viteBuild())).url, 'fetched', 'cached');
  });

  it('signs through vite dev, in a page and a worker', async () => {
    const options = { root: project.cwd, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } };
    const server = await (await vite.createServer(options)).listen();
    onTestFinished(() => server.close());
    await check(server.resolvedUrls.local[0], 'fetched', 'cached');
  });

  describeNeeding([extras], 'webpack', () => {
    it('signs in a page and a worker', async () => {
      const path = project.outside('webpack');
      const options = {
        context: project.cwd,
        mode: 'production',
        entry: './page.js',
        output: { path },
      };
      const stats = await promisify(requireExtra('webpack'))(options);
      expect(stats.toJson({ all: false, errors: true }).errors).toEqual([]);
      await check((await site(path, pageWith('src="main.js"'))).url, 'fetched', 'cached');
    });
  });
});

describeNeeding([firefox], 'Firefox', () => {
  it('signs in a page and a worker', async () => {
    const html = `${pageWith('type="module" src="page.js"')}<script type="module">
      fetch('/report', { method: 'POST', body: JSON.stringify(await globalThis.results) });</script>`;
    const root = project.outside('firefox');
    const entryPoints = ['page.js', 'worker.js'];
    await esbuild.build({
      absWorkingDir: project.cwd,
      entryPoints,
      outdir: root,
      bundle: true,
      splitting: true,
      format: 'esm',
    });
    const { reported, intercept } = reporting();
    const { url } = await site(root, html, { intercept });
    const [page, worker] = await Promise.race([reported, openInFirefox(url)]);
    project.check(page, 'derived');
    project.check(worker, 'cached');
  });
});
