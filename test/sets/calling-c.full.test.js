// Follows "Calling the C" of docs/research.md.
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { compilerFor } from '../../scripts/native.ts';
import { canBuild } from '../backends/support.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';
import { failure } from '../support/sets.js';

const page = readFileSync(join(projectRoot, 'docs/research.md'), 'utf8');
const [, lines] = /## Calling the C.*?```sh\s+cc (.*?)\s+```/s.exec(page);

describeNeeding([canBuild('scalar')], 'calling the C', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'lattice-'));
  for (const folder of ['examples', 'native-bench', 'wasm-src']) {
    symlinkSync(join(projectRoot, folder), join(cwd, folder));
  }
  afterAll(() => rmSync(cwd, { recursive: true }));

  const shell = (text) => run('sh', ['-ec', `${compilerFor('scalar')} ${text}`], { cwd });
  /** Unoptimised, which compiles faster. */
  const changed = (names, file) =>
    lines
      .replace('-O2', '-O0')
      .replace(/-DSET=\w+ -DCRYPTO_SET=\w+/, names)
      .replace('ml-dsa/ml_dsa.c', file);
  const output = (set, size) =>
    `${set}: opened "hello", with a signature of ${size} bytes\nA changed message is refused.\n`;

  it('works as the page has it', async () => {
    expect(await shell(lines)).toBe(output('ML-DSA-65', 3309));
  });

  it('works for a set whose secret key is no seed', async () => {
    const names = `-DSET=falcon -DCRYPTO_SET=falcon_padded_512 '-DBUILD_ID="${'x'.repeat(32)}"'`;
    expect(await shell(changed(names, 'falcon/falcon.c'))).toBe(output('Falcon-padded-512', 666));
  });

  it.each([
    'crypto_sign(sm, &size, sm, 1, sk) != 0',
    'crypto_sign_open(sm, &size, sm, sizeof sm, pk) != -1',
  ])('may start with %s', async (fails) => {
    const program = `#include "native-bench/ebats.h"
unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[CRYPTO_BYTES + 1];
unsigned long long size;
int main(void) { return ${fails}; }`;
    writeFileSync(join(cwd, 'first.c'), program);
    const line = changed('-DSET=glp_i', 'glp/glp.c').replace('examples/c/sign.c', 'first.c');
    expect(await shell(line)).toBe('');
  });

  it.each([
    ['-DSET=glp_i -DCRYPTO_SET=glp_iii', /Name a set of wasm-src\/sets\/sizes.h/],
    ['-DSET=glp_i -DCRYPTO_SET=glp_ii', /Cannot open GLP-II: .*another set's module/],
  ])('refuses %s', async (names, reason) => {
    expect((await failure(() => shell(changed(names, 'glp/glp.c')))).stderr).toMatch(reason);
  });
});
