// Native programs that reach inside the GPV modules.
import { execFileSync } from 'node:child_process';
import { buildNative, missingFor } from '../../scripts/native.ts';
import { condition } from '../support/needs.js';

export const compiler = condition(!missingFor('scalar'), missingFor('scalar'));

/**
 * Builds a C file that includes a module and has a main. The result runs it, for its bytes. A typed
 * array among its arguments is its standard input.
 */
export async function buildProbe(source, name) {
  const backend = missingFor('avx2') ? 'scalar' : 'avx2';
  const { path } = await buildNative({ source, name }, backend, { main: [] });
  return async (...args) => {
    const input = args.find(ArrayBuffer.isView);
    const words = args.filter((arg) => arg !== input).map(String);
    return new Uint8Array(execFileSync(path, words, { input, maxBuffer: 1 << 26 })).buffer;
  };
}
