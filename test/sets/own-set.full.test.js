// Follows "Adding a set" of docs/architecture.md, in a copy of the project.
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { expectSet, expectVerdict, userShell } from '../demo/support.js';
import { emscripten } from '../kernels/wasm.js';
import { chromium, launchChromium, serve } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';
import { failure } from '../support/sets.js';

const page = readFileSync(join(projectRoot, 'docs/architecture.md'), 'utf8');
const [, record, command] = /## Adding a set.*?```ts.*?\n(.*?)```.*?```sh\s+(.*?)\s+```/s.exec(
  page,
);

describeNeeding([emscripten, chromium], 'a set of your own', () => {
  let cwd;
  const shell = (line) => run('sh', ['-c', line], { ...userShell, cwd });

  function addRecords(text) {
    const records = readFileSync(join(projectRoot, 'sets/records.ts'), 'utf8');
    writeFileSync(join(cwd, 'sets/records.ts'), records.replace(/^\];/m, `${text}];`));
  }

  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), 'lattice-'));
    const filter = (path) => !/[\\/](node_modules|dist|build|\.git)$/.test(path);
    for (const name of readdirSync(projectRoot)) {
      cpSync(join(projectRoot, name), join(cwd, name), { recursive: true, filter });
    }
    symlinkSync(join(projectRoot, 'node_modules'), join(cwd, 'node_modules'));
  });

  afterAll(() => rmSync(cwd, { recursive: true }));

  it.each([
    ['its record', record.replace('n: 512', 'n: 500'), /GLP-Mine: n must be a power of two/],
    [
      'the exports',
      record.replace('40 },', '140 }, main: true,'),
      /needs an export in ts\/schemes/,
    ],
    ['the C', record.replace('8383489', '67104769'), /GLP-Mine: .*(overflow the NTT|too small)/],
  ])('is a build error, if a limit of %s is broken', async (_, broken, limit) => {
    addRecords(broken);
    expect((await failure(() => shell(command))).stderr).toMatch(limit);
  });

  it('is in npm start, the benchmark and the demo after one command', {
    timeout: 600_000,
  }, async () => {
    addRecords(record);
    expect(await shell(command)).toContain('built glp-mine');
    // With k doubled, each of GLP-I's 512 coefficients takes one more bit.
    expect(await shell('npm start')).toMatch(/^GLP-Mine +1,472 B +1,172 B .* verified +refused$/m);
    expect(await shell('npm run bench -- --quick GLP-Mine')).toMatch(/GLP-Mine +\| keygen +\| +\d/);

    await shell('npm run build:demo');
    const server = await serve({ root: join(cwd, 'demo/dist') });
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const demo = await browser.newPage();
    await demo.goto(`${server.url}/?set=GLP-Mine`);
    await expectSet(demo, 'GLP-Mine');
    await expectVerdict(demo, 'Valid');
  });
});
