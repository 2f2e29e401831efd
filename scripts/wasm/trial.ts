// Tries each set in a build that checks every bound that the C states, before any of it ships.
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import * as abi from '../../ts/generated/abi.ts';
import type { Module } from '../modules.ts';
import { STACK_BYTES } from './emcc.ts';

/** A key that is larger takes seconds, and runs the same loops as a smaller one. */
const MOST_KEY_BYTES = 8e6;
const SIGNATURES = 4;

function signAndVerify(binding: Binding): void {
  const { wasm, layout } = binding;
  const stack = new Uint8Array(wasm.memory.buffer, 0, STACK_BYTES);
  const wipesItsStack = (call: () => void) => {
    stack.fill(0);
    call();
    if (stack.some(Boolean)) throw new Error('its stack is deeper than `stack_depth` wipes');
  };
  if (layout.constant.length > 0) {
    binding.run(abi.JOB_DERIVE_CONSTANT);
    binding.run(abi.JOB_LOAD_CONSTANT);
  }
  wipesItsStack(() => binding.run(abi.JOB_GENERATE));
  for (let i = 0; i < SIGNATURES; i++) {
    if (layout.salt.length > 0) wipesItsStack(() => binding.run(abi.JOB_MAKE_SALT));
    binding.begin(undefined, 0);
    binding.absorb(`${i}`);
    wasm.finish(0);
    wipesItsStack(() => binding.check(wasm.sign(1)));
    if (layout.unitBytes > 0) wipesItsStack(() => binding.check(wasm.presign(1, i, 0)));
    if (wasm.verify(1) !== 1) throw new Error('its signatures do not verify');
  }
}

/** `checked` is the module, built with LATTICE_DEBUG. */
export function trial({ sets }: Module, checked: Uint8Array<ArrayBuffer>): void {
  const compiled = new WebAssembly.Module(checked);
  for (const [index, set] of sets.entries()) {
    let memory: WebAssembly.Memory;
    const fail = (address: number) => {
      const text = Buffer.from(memory.buffer, address);
      throw new Error(text.toString('utf8', 0, text.indexOf(0)));
    };
    try {
      const { exports } = new WebAssembly.Instance(compiled, { host: { ...NO_HOST, fail } });
      memory = exports.memory as WebAssembly.Memory;
      const binding = new Binding(set, exports, index);
      if (binding.layout.encodedPublic.length <= MOST_KEY_BYTES) signAndVerify(binding);
    } catch (error) {
      throw new Error(`${set}: ${(error as Error).message}.`, { cause: error });
    }
  }
}
