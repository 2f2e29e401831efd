// Compares the package's signatures with the model signer's. Statistics would need millions of
// signatures to see a centre that is slightly off, and this needs one.
import { expect, vi } from 'vitest';
import { hashesOf } from '../model/hashes.js';
import { seedOf } from '../support/sets.js';
import { keysOf } from './agreement.js';
import { buildAltered } from './altered.js';
import { decode, drawTrapdoor, indexOf, setNamed, verify } from './model.js';
import { signerOf } from './signer.js';

const MESSAGE = 'message';
const FRESH = seedOf(9);

/** The set's keys, and the signature that the model makes. It sticks the fresh bytes for good. */
export async function modelSigning(name) {
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(FRESH[0]));
  const set = setNamed(name);
  const keys = await keysOf(set);
  const layers = drawTrapdoor(set, keys.seed, 0); // this seed's first R is kept
  return { ...keys, set, layers, modelled: signerOf(keys.key, keys.seed, layers)(MESSAGE, FRESH) };
}

/** How many of the coordinates that are sent differ from the model's. */
function differences({ set, key, modelled }, signature) {
  expect(verify(key, signature, MESSAGE)).toBe(true);
  expect(signature.subarray(0, 40)).toEqual(modelled.subarray(0, 40));
  const expected = decode(set, modelled);
  return decode(set, signature).filter((x, i) => x !== expected[i]).length;
}

export function expectSameSignature(signing) {
  expect(differences(signing, signing.privateKey.sign(MESSAGE))).toBe(0);
}

/** The planted signer's signature still verifies. The copy without the fault is the control. */
export async function expectWrongCentreToShow(signing) {
  const { set, seed, key } = signing;
  const input = Buffer.concat([seed, FRESH, hashesOf(set.name).digest(key.keyHash, MESSAGE)]);
  const differencesAt = async (factor) => {
    const edit = ['trapdoor/perturbation.h', 'pull = -GADGET', `pull = ${factor} * -GADGET`];
    const folder = `centre-${set.ring ? 'ring' : 'matrix'}-${factor}`;
    const program = await buildAltered(set, folder, 'sign.c', [edit]);
    return differences(signing, new Uint8Array(await program(indexOf(set), input)));
  };
  expect(await differencesAt(1)).toBe(0);
  expect(await differencesAt(1.01)).toBeGreaterThan(0);
}
