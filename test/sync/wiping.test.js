import { configure } from 'lattice-signatures';
import { falcon512 } from 'lattice-signatures/sync/falcon';
import { ml_dsa65 } from 'lattice-signatures/sync/ml-dsa';
import { describe, expect, it, vi } from 'vitest';
import { patterned } from '../support/sets.js';
import { spy } from '../wiping/spy.js';
import { flipped } from './support.js';

describe.each([
  ['ML-DSA', true, ml_dsa65],
  ['ML-DSA', false, ml_dsa65],
  ['Falcon', true, falcon512],
])('%s, with SIMD %s', (_, simd, signer) => {
  it('leaves nothing of a key in its instance after any call', () => {
    configure({ simd });
    const { secretKey } = signer.keygen();
    const damaged = flipped(secretKey, 8 * secretKey.length - 1);
    for (const call of [
      () => signer.keygen(),
      () => signer.getPublicKey(secretKey),
      () => signer.sign(patterned(9), secretKey),
      () => expect(() => signer.sign(patterned(9), damaged)).toThrow(/not a valid/),
    ]) {
      spy.forget();
      call();
      expect(spy.secrets.size).toBeGreaterThan(2);
      expect(spy.found()).toEqual([]);
    }
  });
});

it('wipes its copies of a seed and of extraEntropy', () => {
  const { secretKey } = ml_dsa65.keygen();
  const slice = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'slice');
  ml_dsa65.keygen(patterned(32));
  ml_dsa65.sign(new Uint8Array(1), secretKey, { extraEntropy: patterned(32) });
  const copies = slice.mock.results.map(({ value }) => value).filter(({ length }) => length === 32);
  slice.mockRestore();
  expect(copies).not.toEqual([]);
  expect(copies.filter((copy) => copy.some(Boolean))).toEqual([]);
});
