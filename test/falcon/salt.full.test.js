// A native build has a salt of its own too, with nothing typed.
import { expect, it } from 'vitest';
import { modulesNamed } from '../../scripts/modules.ts';
import { buildNative } from '../../scripts/native.ts';
import { canBuild } from '../backends/support.js';
import { describeNeeding } from '../support/needs.js';
import { run } from '../support/process.js';

async function saltOf(backend, flags) {
  const [module] = modulesNamed(['falcon']);
  const { command, args } = await buildNative(module, backend, {
    flags,
    main: ['test/falcon/salt.c'],
  });
  return run(command, args);
}

describeNeeding([canBuild('scalar'), canBuild('avx2')], "Falcon's native salt", () => {
  it('differs between backends, and between two compilations of one backend', async () => {
    const salts = [await saltOf('scalar'), await saltOf('avx2'), await saltOf('avx2', ['-O1'])];
    expect(new Set(salts).size).toBe(3);
    expect(await saltOf('avx2')).toBe(salts[1]);
  });
});
