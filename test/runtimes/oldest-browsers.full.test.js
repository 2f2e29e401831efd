// No browser that old runs here. So the package is held to their syntax and their WebAssembly, and
// runs in a Chromium from which all that they lack is deleted, by MDN's tables.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import loadWabt from 'wabt';
import { chromium, inPage, launchChromium, serve } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { extras, requireExtra, useProject } from './project.js';

/** As docs/runtimes.md promises. */
const OLDEST_BROWSERS = { safari: 15, chrome: 94, firefox: 93 };
const TARGET = Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version);

const project = useProject();

function filesIn(folder, pattern) {
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  expect(names).not.toEqual([]);
  return names.map((name) => [name, readFileSync(join(folder, name))]);
}

it('has no syntax that they lack', async () => {
  const dist = join(project.cwd, 'node_modules/lattice-signatures/dist');
  for (const [name, code] of filesIn(dist, /(?<!^cli)\.js$/)) {
    const [old, latest] = await Promise.all(
      [TARGET, 'esnext'].map((target) => transform(code, { target })),
    );
    expect.soft(old.code === latest.code, name).toBe(true);
    // A bundler turns this into a string, which fails only when it is used.
    if (!/\.(simd|scalar)-/.test(name)) expect.soft(/\(\?<[=!]/.test(code), name).toBe(false);
  }
});

it('has scalar WebAssembly with no feature that they lack', async () => {
  const wabt = await loadWabt();
  const features = { simd: false, tail_call: false, extended_const: false, multi_memory: false };
  const check = (bytes) => wabt.readWasm(bytes, { ...features, check: true }).destroy();
  const folder = join(projectRoot, 'ts/wasm');
  for (const [, bytes] of filesIn(folder, /\.scalar\.wasm$/)) check(bytes);
  expect(() => check(readFileSync(join(folder, 'ml-dsa.simd.wasm')))).toThrow();
});

/** Each is a global, or a global and one of its members. */
function missingFromOldest() {
  const { api, javascript } = requireExtra('@mdn/browser-compat-data');
  const isOld = ({ support }) =>
    Object.entries(OLDEST_BROWSERS).every(([browser, oldest]) =>
      [support[browser]].flat().some((entry) => /[\d.]+/.exec(entry.version_added)?.[0] <= oldest),
    );
  return Object.entries({ ...api, ...javascript.builtins }).flatMap(([name, members]) =>
    isOld(members.__compat)
      ? Object.entries(members)
          .filter(([, { __compat }]) => __compat && !isOld(__compat))
          .map(([member]) => [name, member.replace(/_static$/, '')])
      : [[name]],
  );
}

function remove(missing) {
  const roots = { TypedArray: Object.getPrototypeOf(Uint8Array) };
  for (const [name, member] of missing) {
    const owner = roots[name] ?? globalThis[name];
    if (!member) delete globalThis[name];
    else
      for (const object of [owner, owner?.prototype])
        Reflect.deleteProperty(Object(object), member);
  }
}

/** What the scenario of every host leaves out: key files, a refusal and an abort. */
async function otherCalls() {
  const { importKey, mlDsa44 } = await load('/node_modules/lattice-signatures/dist/index.js');
  const { compositeSchemes } = await load('/node_modules/lattice-signatures/dist/composite.js');
  const { privateKey } = await mlDsa44.generateKeyPair();
  const passphrase = 'a passphrase';
  const controller = new AbortController();
  controller.abort();
  const failure = (call) =>
    call.catch(({ code, name }) => (typeof code === 'string' ? code : name));
  return [
    [].at ?? 'deleted',
    (await importKey(privateKey.export('jwk'))).type,
    (await importKey(await privateKey.export('pem', { passphrase }), { passphrase })).type,
    await failure(
      compositeSchemes['MLDSA65-RSA3072-PSS-SHA512'].importPrivateKey(new Uint8Array(9)),
    ),
    await failure(mlDsa44.generateKeyPair({ signal: controller.signal })),
  ];
}

describeNeeding([chromium, extras], 'Chromium with only their built-ins', () => {
  it('signs in a page and in a pool', async () => {
    const prelude = `(${remove})(${JSON.stringify(missingFromOldest())});`;
    const html = `<!doctype html><meta charset="utf-8"><script>${prelude}</script>
      <script type="module" src="unbundled.js"></script>`;
    function intercept({ url }, response) {
      if (url === '/') return response.setHeader('content-type', 'text/html').end(html);
      if (!url.endsWith('/pool-worker.js')) return false;
      const script = prelude + readFileSync(join(project.cwd, url));
      return response.setHeader('content-type', 'text/javascript').end(script);
    }
    const server = await serve({ root: project.cwd, intercept });
    onTestFinished(server.close);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(server.url);
    project.check((await inPage(page, () => globalThis.results))[0], 'fetched');
    const expected = ['deleted', 'private', 'private', 'INVALID_KEY', 'AbortError'];
    expect(await inPage(page, otherCalls)).toEqual(expected);
  });
});
