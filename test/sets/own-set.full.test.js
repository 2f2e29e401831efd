// Follows "Adding a set" of docs/architecture.md, in a copy of the project.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { emscripten } from '../kernels/wasm.js';
import { chromium } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { failure } from '../support/sets.js';
import { useProjectCopy } from './support.js';

const page = readFileSync(join(projectRoot, 'docs/architecture.md'), 'utf8');
const [, record, command] = /## Adding a set.*?```ts.*?\n(.*?)```.*?```sh\s+(.*?)\s+```/s.exec(
  page,
);

describeNeeding([emscripten, chromium], 'a set of your own', () => {
  const { path, shell, expectInBenchmark, expectInDemo } = useProjectCopy();

  function addRecords(text) {
    const records = readFileSync(join(projectRoot, 'sets/records.ts'), 'utf8');
    writeFileSync(path('sets/records.ts'), records.replace(/^\];/m, `${text}];`));
  }

  it.each([
    ['its record', record.replace('n: 512', 'n: 500'), /GLP-Mine: n must be a power of two/],
    [
      'the exports',
      record.replace('scheme:', "main: true, security: { standard: 'Mine' }, scheme:"),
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
    await expectInBenchmark('GLP-Mine');
    await expectInDemo('GLP-Mine');
  });
});
