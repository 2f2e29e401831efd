// A batch hashes its items side by side. Its verdicts must be those of the items one by one.
import fc from 'fast-check';
import { configure } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { everySet } from '../support/sets.js';

/** The room for one piece of a message, in an instance. */
const PIECE = 32768;

const around = (length) => fc.integer({ min: length - 2, max: length + 2 });
const lengths = fc.oneof(
  { arbitrary: fc.nat(700), weight: 8 },
  // With what is hashed before them, these end a block of ML-DSA, of Falcon, or of the other sets.
  { arbitrary: fc.constantFrom(70, 96, 79, 206, 232, 247).chain(around), weight: 4 },
  { arbitrary: fc.constantFrom(Math.floor(PIECE / 3), PIECE).chain(around), weight: 1 },
);

const messages = fc
  .tuple(lengths, fc.constantFrom(undefined, 'a', '€'), fc.nat(255))
  .map(([length, character, start]) =>
    character ? character.repeat(length) : Uint8Array.from({ length }, (_, i) => start + 7 * i),
  );

const DAMAGE = {
  bit({ signature }, at) {
    const flipped = signature.slice();
    flipped[(at >> 3) % signature.length] ^= 1 << (at & 7);
    return { signature: flipped };
  },
  length: ({ signature }, at) => ({ signature: signature.subarray(0, at % signature.length) }),
  message: ({ message }) => ({ message: Buffer.concat([Buffer.from(message), Buffer.of(0)]) }),
};

const plans = fc.record({
  message: messages,
  context: fc.oneof(fc.constant(undefined), fc.uint8Array({ maxLength: 255, size: 'max' })),
  key: fc.constantFrom(0, 0, 0, 0, 0, 0, 1),
  damage: fc.constantFrom(...Object.keys(DAMAGE), ...new Array(6).fill(undefined)),
  at: fc.nat(),
});

describe.each([true, false])('with simd: %s', (simd) => {
  it.each([
    'ML-DSA-44',
    'ML-DSA-65',
    'ML-DSA-87',
    'Falcon-512',
    'Falcon-padded-1024',
    'GLP-1024',
    'GPV-Ring-128-24',
  ])('a batch of %s has the verdicts of its items', async (name) => {
    configure({ simd });
    const scheme = everySet[name];
    const pairs = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
    const [{ publicKey }] = pairs;
    expect(publicKey.backend).toBe(simd ? 'simd' : 'scalar');

    function itemOf({ message, context, key, damage, at }) {
      const options = scheme.features.context ? { context } : {};
      const item = { signature: pairs[key].privateKey.sign(message, options), message, ...options };
      return { ...item, ...DAMAGE[damage]?.(item, at) };
    }

    const agrees = fc.asyncProperty(
      fc.array(plans, { maxLength: 27, size: 'max' }),
      async (all) => {
        const items = all.map(itemOf);
        const singly = (keyOf) =>
          items.map(({ signature, message, ...options }, i) =>
            keyOf(i).verify(signature, message, options),
          );
        const ownKey = (i) => pairs[all[i].key].publicKey;
        const keyed = items.map((item, i) => ({ ...item, publicKey: ownKey(i).export('raw') }));

        expect(singly(ownKey)).toEqual(all.map(({ damage }) => !damage));
        expect(await scheme.verifyBatch(keyed)).toEqual(singly(ownKey));
        expect(publicKey.verifyBatch(items)).toEqual(singly(() => publicKey));
      },
    );
    await fc.assert(agrees, { seed: 202, numRuns: 20 });
  });
});
