import { configure } from 'lattice-signatures';
import { expect } from 'vitest';
import { readLayout } from '../../ts/engine/binding.ts';
import { watchInstances } from '../support/instances.js';

export const BACKENDS = ['simd', 'scalar'];

export const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** The key, or the pair, that `make` gives on a backend. */
export async function on(backend, make) {
  configure({ simd: backend === 'simd' });
  const made = await make();
  expect((made.publicKey ?? made).backend).toBe(backend);
  return made;
}

/** A raw public key on every backend, as one `verify` that insists that they agree. */
export async function verifierOf(scheme, raw) {
  const keys = [];
  for (const backend of BACKENDS) keys.push(await on(backend, () => scheme.importPublicKey(raw)));
  return (signature, message, context) => {
    const [first, second] = keys.map((key) => key.verify(signature, message, { context }));
    expect(second, 'the scalar verdict').toBe(first);
    return first;
  };
}

/** While `chosen.fresh` is set, hedged signatures take it in the place of their random bytes. So
 * does presigning, whose calls are listed in `chosen.batches`. */
export function chooseFreshBytes() {
  const chosen = { fresh: undefined, batches: [] };
  watchInstances().alter = (wasm) => ({
    sign(hedged) {
      if (hedged && chosen.fresh) readLayout(wasm).seed.set(chosen.fresh);
      return wasm.sign(hedged);
    },
    presign(count, counter, high) {
      if (chosen.fresh) readLayout(wasm).seed.set(chosen.fresh);
      chosen.batches.push({ count, counter });
      return wasm.presign(count, counter, high);
    },
  });
  return chosen;
}

export function flipped(bytes, bit) {
  const copy = bytes.slice();
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

/** `length` zeros, but for one value. */
export function lone(length, index, value) {
  const values = new Float64Array(length);
  values[index] = value;
  return values;
}
