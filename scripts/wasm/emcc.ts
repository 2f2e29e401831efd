// Compiles a C file into a freestanding wasm module, with no libc and no JavaScript glue.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { writeBuildId } from '../build-id.ts';
import { commonFlags, root, type Unit } from '../modules.ts';

export const BACKENDS = { simd: ['-msimd128'], scalar: ['-DLATTICE_SCALAR'] } as const;
export type Backend = keyof typeof BACKENDS;

/** It lies at address 0, so that an overflow traps. Pages that no call reaches cost nothing. */
export const STACK_BYTES = 1 << 20;

/**
 * `unit.source` is resolved against wasm-src. The linker is called directly, because emcc would go
 * on to run Binaryen, which turns constant-time masks into `select`s.
 */
export async function compile(
  env: NodeJS.ProcessEnv,
  unit: Unit,
  backend: Backend,
  extraFlags: readonly string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const run = async (tool: string, args: string[]) =>
    (await promisify(execFile)(tool, args, { env, cwd: root })).stdout.trim();
  const folder = await mkdtemp(join(tmpdir(), 'lattice-'));
  // The linker writes the file's name into the module, where profiles find it.
  const output = join(folder, `${unit.name ?? 'test'}.${backend}.wasm`);
  try {
    await run('emcc', [
      ...commonFlags(unit),
      ...BACKENDS[backend],
      // The kernels say themselves what to inline and unroll, so -O2 would add only weight.
      ...['-Os', '-Wall', '-Wextra', '-Werror'],
      ...extraFlags,
      ...['-c', resolve(root, 'wasm-src', unit.source), '-o', `${output}.o`],
    ]);
    await run(join(await run('em-config', ['LLVM_ROOT']), 'wasm-ld'), [
      ...['--no-entry', '--stack-first', '-z', `stack-size=${STACK_BYTES}`],
      ...['--compress-relocations', '--strip-all', '--keep-section=name'], // names serve profiles
      ...[`${output}.o`, '-o', output],
    ]);
    return writeBuildId(await readFile(output));
  } finally {
    await rm(folder, { recursive: true });
  }
}
