// Builds and runs the C test programs of this folder. See check.h.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { commonFlags } from '../../scripts/modules.ts';
import { compilerFor, missingFor, NATIVE_BACKENDS } from '../../scripts/native.ts';
import { NO_HOST } from '../../ts/engine/binding.ts';
import { condition } from '../support/needs.js';
import { run } from '../support/process.js';
import { buildWasm, emscripten, inScratchFolder } from './wasm.js';

export const BACKENDS = [...Object.keys(NATIVE_BACKENDS), 'simd128'];

const isEmulated = (backend) => backend === 'neon' && process.arch !== 'arm64';

export const needOf = (backend) =>
  backend === 'simd128' ? emscripten : condition(!missingFor(backend), missingFor(backend));

async function runWasm(module, input) {
  const { instance } = await WebAssembly.instantiate(await buildWasm(module), { host: NO_HOST });
  const { memory, test_input, test_report } = instance.exports;
  new Uint8Array(memory.buffer).set(input, test_input());
  const report = Buffer.from(memory.buffer, test_report());
  return report.toString('utf8', 0, report.indexOf(0));
}

const runNative = (module, backend, input) =>
  inScratchFolder(async (folder) => {
    const program = join(folder, 'program');
    await run(compilerFor(backend), [
      ...commonFlags(module),
      ...NATIVE_BACKENDS[backend],
      ...module.flags,
      // As a whole program, so that no time goes on the parts of a scheme that no test calls.
      ...['-O2', '-fwhole-program', module.source, '-o', program],
      ...(isEmulated(backend) ? ['-static'] : []),
    ]);
    const qemu = process.env.LATTICE_QEMU_AARCH64 ?? 'qemu-aarch64';
    const [command, ...args] = isEmulated(backend) ? [qemu, program] : [program];
    const running = promisify(execFile)(command, args);
    running.child.stdin.end(input);
    return (await running).stdout;
  });

/**
 * The lines that a program reports. `name` is the module whose parameters it takes, and `flags` are
 * for a native build.
 */
export async function reportOf(file, name, backend, input, flags = []) {
  const module = { source: join(import.meta.dirname, file), name, flags };
  const running =
    backend === 'simd128' ? runWasm(module, input) : runNative(module, backend, input);
  return (await running).trimEnd().split('\n');
}

export const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
