import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { commonFlags, root } from '../../scripts/modules.ts';
import { compilerFor } from '../../scripts/native.ts';
import { canBuild } from '../backends/support.js';
import { describeNeeding } from '../support/needs.js';
import { run } from '../support/process.js';

/** Parts of vec.h, modulus.h, sponges.h and keccak.h, which choose among them or fill them in. */
const PARTS = /simd\/(scalar|simd128|avx2|neon)\.h|(modulus|sponges)_\w+\.h|permutation\.h/;

const files = readdirSync(`${root}/wasm-src`, { recursive: true }).filter(
  (file) => /\.[ch]$/.test(file) && !PARTS.test(file),
);

const compile = (file, name) =>
  run(compilerFor('scalar'), [
    ...commonFlags({ name }),
    ...['-DLATTICE_SCALAR', '-fsyntax-only', '-Werror=implicit-function-declaration'],
    `wasm-src/${file}`,
  ]);

describeNeeding([canBuild('scalar')], 'the C', () => {
  it.each(files)('%s compiles alone', (file) => expect(compile(file)).resolves.toBe(''));

  it('does not compile for a set that there is no record of', async () => {
    await expect(compile('schemes/glp/glp.c', 'glp-iii')).rejects.toThrow(/sets\/glp_iii\.h/);
  });
});
