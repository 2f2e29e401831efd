// Proofs by running every input. A harness includes the shipped C, and prints what fails.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { commonFlags } from '../modules.ts';
import { missingFor, NATIVE_BACKENDS } from '../native.ts';
import type { Proof } from './proof.ts';

export interface Sweep {
  /** From proofs. */
  file: string;
  /** The function to run. */
  entry: string;
  /** The module whose parameters it takes. */
  module: string;
  /** Each is `NAME=value`. */
  defines?: string[];
}

const run = promisify(execFile);

export function exhaustive({ file, entry, module, defines = [] }: Sweep): Proof['check'] {
  return async (tree, scratch) => {
    // Both take the wasm's path through the C, which NEON does not. AVX2 is many times as quick.
    const backend = process.arch === 'x64' && !missingFor('avx2') ? 'avx2' : 'scalar';
    const program = join(scratch, 'program');
    const flags = [
      ...commonFlags({ name: module }),
      ...NATIVE_BACKENDS[backend],
      ...['-O2', '-ftree-loop-vectorize', '-fvect-cost-model=dynamic', '-fwhole-program'],
      ...[`ENTRY=${entry}`, ...defines].map((define) => `-D${define}`),
    ];
    await run('gcc', [...flags, `proofs/${file}`, '-o', program], { cwd: tree });
    const { stdout } = await run(program);
    return stdout === 'holds\n' ? [] : [stdout];
  };
}
