import { paperSchemes } from 'lattice-signatures/paper';
import { expect } from 'vitest';
import { seedOf } from '../support/sets.js';
import { readPublicKey, verify } from './model.js';

/** A seeded key pair, and its public key as the model reads it. */
export async function keysOf(set, seed = seedOf(1)) {
  const pair = await paperSchemes[set.name].generateKeyPair({ seed });
  const raw = await pair.publicKey.export('raw');
  return { ...pair, seed, raw, key: readPublicKey(set, raw) };
}

export async function expectModelToVerify(set) {
  const { privateKey, publicKey, key, raw } = await keysOf(set);
  const signature = privateKey.sign('message', { context: 'context' });
  privateKey.dispose();
  expect(publicKey.verify(signature, 'message', { context: 'context' })).toBe(true);
  expect(verify(key, signature, 'message', 'context')).toBe(true);
  expect(verify(key, signature, 'massage', 'context')).toBe(false);
  const imported = await paperSchemes[set.name].importPublicKey(raw);
  expect(imported.verify(signature, 'message', { context: 'context' })).toBe(true);
  expect(imported.verify(signature, 'massage', { context: 'context' })).toBe(false);
}

/** The sets whose keys take about a second or more. */
export const isSlow = ({ ring, n, w }) => !ring && w * n > 512;
