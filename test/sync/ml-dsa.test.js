// Every call is made in both packages, which must give the same result or both throw.
import { sha224, sha256, sha384, sha512, sha512_256 } from '@noble/hashes/sha2.js';
import { keccak_512, sha3_512, shake128_32, shake256, shake256_64 } from '@noble/hashes/sha3.js';
import * as theirExports from '@noble/post-quantum/ml-dsa.js';
import fc from 'fast-check';
import * as ourExports from 'lattice-signatures/sync/ml-dsa';
import { describe, expect, it } from 'vitest';
import { failure, seedOf } from '../support/sets.js';
import { bytes, check, flipped, outcomeOf, STRANGE_BYTES, STRANGE_OPTIONS } from './support.js';

const HASHES = [sha224, sha256, sha384, sha512, sha512_256, sha3_512, shake128_32, shake256_64];

describe.each(['ml_dsa44', 'ml_dsa65', 'ml_dsa87'])('%s', (name) => {
  const [ours, noble] = [ourExports, theirExports].map((exported) => exported[name]);
  function same(call) {
    const outcome = outcomeOf(() => call(ours));
    expect(outcome).toEqual(outcomeOf(() => call(noble)));
    return outcome;
  }
  const { secretKey, publicKey } = noble.keygen(seedOf(1));
  const message = seedOf(2);
  const signature = noble.sign(message, secretKey);

  it("has noble's members", () => {
    const members = ({ internal, ...rest }) => [
      Object.keys(rest).sort(),
      JSON.parse(JSON.stringify(rest)),
    ];
    same(members);
    same((dsa) => members(dsa.prehash(sha512)));
  });

  it("makes noble's keys and signatures, with or without a hash", () => {
    const inputs = {
      seed: bytes(32),
      message: fc.uint8Array({ maxLength: 20_000, size: 'max' }),
      context: fc.option(fc.uint8Array({ maxLength: 255, size: 'max' }), { nil: undefined }),
      extraEntropy: fc.oneof(fc.constant(false), bytes(32)),
      hash: fc.option(fc.constantFrom(sha512, sha3_512, shake256_64), { freq: 2 }),
    };
    check(inputs, 15, ({ seed, message, context, extraEntropy, hash }) => {
      const { valid, validAsPure } = same((dsa) => {
        const signer = hash ? dsa.prehash(hash) : dsa;
        const keys = signer.keygen(seed);
        const signature = signer.sign(message, keys.secretKey, { context, extraEntropy });
        const valid = signer.verify(signature, message, keys.publicKey, { context });
        const validAsPure = dsa.verify(signature, message, keys.publicKey, { context });
        return {
          keys,
          derived: signer.getPublicKey(keys.secretKey),
          signature,
          valid,
          validAsPure,
        };
      });
      expect([valid, validAsPure]).toEqual([true, !hash]);
    });
  });

  it('draws a new key, and new randomness for each signature', () => {
    const [a, b] = [0, 1].map(() => ours.keygen());
    expect(a.secretKey).not.toEqual(b.secretKey);
    const signatures = [0, 1].map(() => ours.sign(message, a.secretKey));
    expect(signatures[0]).not.toEqual(signatures[1]);
    for (const each of signatures) expect(noble.verify(each, message, a.publicKey)).toBe(true);
  });

  it('gives false for a changed bit of any argument', () => {
    check({ which: fc.nat(2), bit: fc.nat() }, 40, ({ which, bit }) => {
      const args = [signature, message, publicKey].map((x, i) =>
        i === which ? flipped(x, bit) : x,
      );
      expect(same((dsa) => dsa.verify(...args))).toBe(false);
    });
  });

  it('accepts and refuses the arguments that noble does', () => {
    const fixed = { extraEntropy: false };
    const calls = {
      keygen: [seedOf(1)],
      getPublicKey: [secretKey],
      sign: [message, secretKey, fixed],
      verify: [signature, message, publicKey, {}],
    };
    for (const [method, args] of Object.entries(calls)) {
      for (const [i, good] of args.entries()) {
        const changes = good instanceof Uint8Array ? STRANGE_BYTES : STRANGE_OPTIONS;
        for (const change of changes) {
          const given = args.with(i, change(good));
          // These two draw randomness, and so differ.
          const isRandom =
            method === 'keygen' ? !given[0] : method === 'sign' && !given[2]?.extraEntropy;
          const shape = (result) => (isRandom ? typeof result : result);
          const [a, b] = [ours, noble].map((lib) => outcomeOf(() => shape(lib[method](...given))));
          expect(a, `${method}, argument ${i}: ${change}`).toEqual(b);
        }
      }
    }
  });

  it('accepts and refuses the hashes that noble does', () => {
    const strange = [shake256, keccak_512, 'SHA-512', undefined, (x) => x];
    for (const hash of [...HASHES, ...strange]) {
      same((dsa) => dsa.prehash(hash).sign(message, secretKey, { extraEntropy: false }));
    }
  });

  it('refuses a secret key whose parts do not belong together, where noble signs', async () => {
    const damaged = flipped(secretKey, 8 * 70); // in tr
    expect(noble.verify(noble.sign(message, damaged), message, publicKey)).toBe(false);
    expect((await failure(() => ours.sign(message, damaged))).code).toBe('INVALID_KEY');
  });

  it('changes none of its arguments, and returns arrays of its own', () => {
    const [seed, extraEntropy, key] = [seedOf(1), seedOf(3), secretKey.slice()];
    const keys = ours.keygen(seed);
    const made = ours.sign(message, key, { extraEntropy });
    const results = [keys.publicKey, keys.secretKey, made, ours.getPublicKey(key)];
    expect([seed, extraEntropy, key]).toEqual([seedOf(1), seedOf(3), secretKey]);
    for (const result of results) expect(result.buffer.byteLength).toBe(result.length);
  });
});
