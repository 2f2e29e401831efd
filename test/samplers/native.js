// Native programs that reach inside the GPV modules.
import { buildNative, missingFor } from '../../scripts/native.ts';
import { condition } from '../support/needs.js';
import { run } from '../support/process.js';

export const compiler = condition(!missingFor('scalar'), missingFor('scalar'));

/** Builds a C file that includes a module and has a main. The result runs it, for its bytes. */
export async function buildProbe(source, name) {
  const backend = missingFor('avx2') ? 'scalar' : 'avx2';
  const { path } = await buildNative({ source, name }, backend, { main: [] });
  return async (...args) =>
    new Uint8Array(await run(path, args.map(String), { encoding: 'buffer' })).buffer;
}
