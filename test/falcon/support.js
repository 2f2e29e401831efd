// Falcon's wasm with chosen randomness, which the public API does not offer.
import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { places } from '../../scripts/modules.ts';
import { shippedInstance } from '../../scripts/wasm/schemes.ts';
import * as abi from '../../ts/generated/abi.ts';
import { decodePrivate, multiply, normSquared, Q, range, SIGMA_MAX } from './model.js';
import { leavesOf, prepare } from './signer.js';

export const bytesFor = (label, outputLength) =>
  new Uint8Array(createHash('shake128', { outputLength }).update(`${label}`).digest());

export const instanceOf = ({ name }) => shippedInstance(places.find(({ set }) => set === name));

/** Leaves the key in the instance, and gives it raw and decoded. */
export function makeKey(set, binding, label) {
  const { seed, encodedPrivate, encodedPublic } = binding.layout;
  seed.set(bytesFor(label, 32));
  for (const job of [abi.JOB_GENERATE, abi.JOB_EXPORT_PRIVATE, abi.JOB_EXPORT_PUBLIC])
    binding.run(job);
  const [raw, publicKey] = [encodedPrivate.slice(), encodedPublic.slice()];
  return { raw, publicKey, ...decodePrivate(set, raw, publicKey) };
}

export function signWithSalt(binding, salt, message) {
  binding.layout.salt.set(salt);
  binding.begin(undefined, 0);
  binding.absorb(message);
  binding.wasm.finish(0);
  const attempts = binding.check(binding.wasm.sign(1));
  return { attempts, signature: binding.signed().slice() };
}

/** Holds new keys to §3.8: the NTRU equation, the ranges, and every Gram–Schmidt length. */
export function expectSoundKeys(set, first, count) {
  const binding = instanceOf(set);
  const limit = 1.17 ** 2 * Q;
  const norms = [];
  for (let i = first; i < first + count; i++) {
    const key = makeKey(set, binding, i);
    const { f, g, F, G, h } = key;
    const gF = multiply(g, F);
    expect(
      multiply(f, G)
        .map((x, j) => x - gF[j])
        .join(),
    ).toBe(range(set.n, (j) => (j ? 0 : Q)).join());
    expect(multiply(f, h).every((x, j) => (x - g[j]) % Q === 0)).toBe(true);
    expect(Math.max(...[...f, ...g].map(Math.abs))).toBeLessThan(2 ** (set.fgBits - 1));
    expect(Math.max(...[...F, ...G].map(Math.abs))).toBeLessThan(128);
    const leaves = leavesOf(prepare(key).tree);
    expect(Math.max(...leaves)).toBeLessThanOrEqual(limit);
    expect(set.sigma / Math.sqrt(Math.min(...leaves))).toBeLessThan(SIGMA_MAX);
    norms.push(normSquared([...f, ...g]));
  }
  // The norm of (f, g) is drawn around the limit, with a deviation of 4.4% or less, and cut there.
  expect(Math.min(...norms) / limit).toBeGreaterThan(0.75);
  expect(new Set(norms).size).toBeGreaterThan(Math.min(count / 2, 300));
}
