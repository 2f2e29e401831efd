// Builds wasm for tests, with the toolchain and the flags of the shipped modules.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '../../scripts/wasm/emcc.ts';
import { emscriptenEnvironment, findEmscripten } from '../../scripts/wasm/toolchain.ts';
import { condition } from '../support/needs.js';

let environment = findEmscripten();

// emscriptenEnvironment would install it, which only CI may do unasked.
export const emscripten = condition(
  process.env.CI === 'true' || environment,
  'Emscripten (npm run build:wasm installs it)',
);

export async function inScratchFolder(action) {
  const folder = await mkdtemp(join(tmpdir(), 'lattice-'));
  try {
    return await action(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The bytes of a module's SIMD128 build. */
export function buildWasm(module) {
  environment ??= emscriptenEnvironment();
  return compile(environment, module, 'simd');
}
