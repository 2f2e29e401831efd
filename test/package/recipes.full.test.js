// The recipes that need a browser or a shell. examples.test.js, recipes.test.js and libraries.full.test.js run the others.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { mlDsa65 } from 'lattice-signatures';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, workspace } from '../cli/command.js';
import {
  chromium,
  firefox,
  launchChromium,
  openInFirefox,
  openPage,
  reporting,
  serve,
} from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { recipe } from './recipe.js';

const text = readFileSync(join(projectRoot, 'docs/recipes.md'), 'utf8');
const blocksOf = (kind) =>
  Array.from(
    text.matchAll(new RegExp(`^\`\`\`${kind}\\r?\\n(.*?)^\`\`\``, 'gms')),
    ([, code]) => code,
  );

/** Asks for the key twice at once, then after a reload, and then after the storage is cleared. */
const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
  <script type="importmap">{ "imports": { "lattice-signatures/ml-dsa": "/dist/ml-dsa.js" } }</script>
  <script type="module">
    ${recipe('A device key in IndexedDB')}
    const report = (result) => fetch('/report', { method: 'POST', body: JSON.stringify(result) });
    const use = async () => {
      const { privateKey, publicKey } = await deviceKey();
      return { jwk: publicKey.export('jwk'), signature: [...privateKey.sign('challenge')] };
    };
    try {
      if (sessionStorage.first) {
        const reloaded = await use();
        await resultOf(indexedDB.deleteDatabase('device-key'));
        report([...JSON.parse(sessionStorage.first), reloaded, await use()]);
      } else {
        sessionStorage.first = JSON.stringify(await Promise.all([use(), use()]));
        location.reload();
      }
    } catch (error) {
      report(String(error));
    }
  </script>`;

async function inChromium(server) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  await openPage(browser, server);
  return new Promise((resolve) => browser.on('disconnected', resolve));
}

for (const [name, need, open] of [
  ['Chromium', chromium, inChromium],
  ['Firefox', firefox, ({ url }) => openInFirefox(url)],
]) {
  describeNeeding([need], name, () => {
    it('keeps a device key in IndexedDB', async () => {
      const { reported, intercept } = reporting();
      const server = await serve({
        intercept: (request, response) =>
          request.url === '/'
            ? response.setHeader('content-type', 'text/html').end(PAGE)
            : intercept(request, response),
      });
      onTestFinished(server.close);
      const uses = await Promise.race([reported, open(server)]);
      expect(uses).toHaveLength(4);
      const enrolled = await mlDsa65.importPublicKey(uses[0].jwk);
      const verdicts = uses.map(({ signature }) =>
        enrolled.verify(Uint8Array.from(signature), 'challenge'),
      );
      expect(verdicts).toEqual([true, true, true, false]);
    });
  });
}

it('signs a release in CI, twice, and fails with another key or none', async () => {
  const { exec, path, read, write } = workspace({ 'package.json': '{}' });
  for (const folder of ['release', 'node_modules/.bin'])
    mkdirSync(path(folder), { recursive: true });
  symlinkSync(CLI, path('node_modules/.bin/lattice-sign'));
  for (const name of ['app.tar', 'app 2.zip']) write(`release/${name}`, name);
  const [once, job] = blocksOf('sh');
  expect(exec('sh', ['-ec', once]).status).toBe(0);

  const runJob = (key) => exec('sh', ['-c', job], { env: { RELEASE_KEY: key } });
  for (const key of [`${read('release.pem')}`, `${read('release.pem')}`.replaceAll('\n', ' ')]) {
    const { status, out } = runJob(key);
    expect([status, out.match(/: valid$/gm)?.length]).toEqual([0, 2]);
  }
  expect(runJob((await mlDsa65.generateKeyPair()).privateKey.export('pem')).status).toBe(1);
  expect(runJob(undefined).status).toBe(2);
});
