// Key generation, seen through the exports of abi.h.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import { ERROR_MEMORY, JOB_GENERATE } from '../../ts/generated/abi.ts';

function instantiate() {
  const bytes = readFileSync(new URL('../../ts/wasm/gpv-matrix.simd.wasm', import.meta.url));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: NO_HOST }).exports;
}

it('makes a matrix key in slices, with rising progress, and leaves its encoding untouched', () => {
  const wasm = instantiate();
  const { layout } = new Binding('GPV-Matrix-256-24', wasm, 2);
  const progress = [];
  do progress.push(wasm.run(JOB_GENERATE, progress.length));
  while (progress.at(-1) > 0);
  expect(progress.pop()).toBe(0);
  expect(progress.length).toBeGreaterThan(20);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBeGreaterThan(0.9 * 65536);

  expect(layout.encodedPublic.some(Boolean)).toBe(false);
});

it('gives an error when memory cannot grow', () => {
  const wasm = instantiate();
  wasm.memory.grow(65000 - wasm.memory.buffer.byteLength / 65536); // of 65536; pages stay untouched
  expect(wasm.setup(7)).toBe(ERROR_MEMORY);
});
