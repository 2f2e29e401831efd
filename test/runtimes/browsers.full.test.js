import { cpSync, readdirSync, writeFileSync } from 'node:fs';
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
  openPage,
  reporting,
  serve,
} from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { openInWebKit, webkit } from '../support/webkit.js';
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

async function viteBuild(rolldownOptions) {
  const outDir = project.outside('vite');
  const build = { outDir, emptyOutDir: true, rolldownOptions };
  await vite.build({ root: project.cwd, logLevel: 'warn', build });
  return outDir;
}

it.each([
  ['mlDsa65', 'lattice-signatures', 0],
  ['importKey', 'lattice-signatures', 0],
  ['bg912', 'lattice-signatures/bai-galbraith', 1],
])("vite build, for %s of %s, copies BG's matrix %i times", async (name, from, copies) => {
  const input = join(project.cwd, `${name}.js`);
  writeFileSync(input, `import { ${name} } from '${from}'; globalThis.used = ${name};`);
  const files = readdirSync(join(await viteBuild({ input }), 'assets'));
  expect(files.filter((file) => file.endsWith('.bin')).length).toBe(copies);
});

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

  /** Whether a pool signs under `policy`, or the message of its error. */
  async function poolUnder(policy, options) {
    const headers = { 'content-security-policy': policy };
    const page = await openPage(browser, await site(project.cwd, pageWith(''), { headers }));
    onTestFinished(() => page.close());
    const signs = async ({ defaultPolicy } = {}) => {
      if (defaultPolicy) trustedTypes.createPolicy('default', { createScriptURL: (url) => url });
      const { mlDsa44 } = await load('/node_modules/lattice-signatures/dist/ml-dsa.js');
      const { createPool } = await load('/node_modules/lattice-signatures/dist/pool.js');
      try {
        await (await createPool()).close(); // a policy's name can be taken only once
        const pool = await createPool();
        const { privateKey, publicKey } = await pool.generateKeyPair(mlDsa44);
        return publicKey.verify(await pool.sign(privateKey, 'a'), 'a');
      } catch (error) {
        return error.message;
      }
    };
    return inPage(page, signs, options);
  }

  it('signs without a bundler, under a strict CSP', async () => {
    await check((await unbundled("default-src 'self' 'wasm-unsafe-eval'")).url, 'fetched');
  });

  const TRUSTED_TYPES = "require-trusted-types-for 'script'; trusted-types";

  it('starts a pool under Trusted Types, from a file and from a blob', async () => {
    const policy = `default-src 'self' 'wasm-unsafe-eval'; ${TRUSTED_TYPES} lattice-signatures`;
    expect(await poolUnder(policy)).toBe(true);
    expect(await poolUnder(`${policy}; worker-src blob:`)).toBe(true);
  });

  it('starts a pool through the default policy of a page that allows no other', async () => {
    expect(await poolUnder(`${TRUSTED_TYPES} default`, { defaultPolicy: true })).toBe(true);
  });

  it.each([
    [`${TRUSTED_TYPES} other`, /trusted-types.* lattice-signatures/],
    ["worker-src 'none'", /worker-src/],
  ])('is told what %s must allow for a pool, and not to try again', async (policy, advice) => {
    const message = await poolUnder(policy);
    expect(message).toMatch(advice);
    expect(message).not.toMatch(/next call|again/);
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

  /** What service-worker.js makes of a raw key and of a key file. */
  async function inServiceWorker(splitting) {
    const outdir = project.outside(`service-worker-${splitting}`);
    const entryPoints = [join(project.cwd, 'service-worker.js')];
    await esbuild.build({ entryPoints, outdir, bundle: true, format: 'esm', splitting });
    const page = await openPage(browser, await site(outdir));
    onTestFinished(() => page.close());
    return inPage(page, async () => {
      const { serviceWorker } = navigator;
      await serviceWorker.register('/service-worker.js', { type: 'module' });
      (await serviceWorker.ready).active.postMessage('');
      return new Promise((done) => (serviceWorker.onmessage = ({ data }) => done(data)));
    });
  }

  it('signs in a service worker that is one file', async () => {
    expect(await inServiceWorker(false)).toEqual([true, 'public', 1312]);
  });

  it('is told why a service worker cannot be split', async () => {
    const advice = expect.stringMatching(/^WASM_UNAVAILABLE import\(\).* bundle it as one file/);
    const outcomes = await inServiceWorker(true);
    expect(outcomes).toEqual([advice, advice, 1312]);
    expect(outcomes.join()).not.toContain('Content-Security-Policy');
  });

  it('signs through vite build, in a page and a worker', async () => {
    await check((await site(await viteBuild())).url, 'fetched', 'cached');
  });

  it("derives BG's matrix through vite build, for the root's bg912", async () => {
    const input = join(project.cwd, 'root-bg.js');
    const outDir = await viteBuild({ input, output: { entryFileNames: 'main.js' } });
    const { url } = await site(outDir, pageWith('type="module" src="main.js"'));
    expect(await resultsAt(url)).toEqual(['derived', true]);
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

for (const [name, need, open] of [
  ['Firefox', firefox, openInFirefox],
  ['WebKit', webkit, openInWebKit],
]) {
  describeNeeding([need], name, () => {
    it('signs in a page and a worker', async () => {
      const html = `${pageWith('type="module" src="page.js"')}<script type="module">
      fetch('/report', { method: 'POST', body: JSON.stringify(await globalThis.results) });</script>`;
      const root = project.outside(name);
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
      const [page, worker] = await Promise.race([reported, open(url)]);
      project.check(page, 'derived');
      project.check(worker, 'cached');
    });
  });
}
