// Falcon's signatures are random, so each package verifies the other's.
import * as theirExports from '@noble/post-quantum/falcon.js';
import fc from 'fast-check';
import * as ourExports from 'lattice-signatures/sync/falcon';
import { describe, expect, it } from 'vitest';
import { failure, patterned } from '../support/sets.js';
import { check, flipped, outcomeOf, STRANGE_BYTES, STRANGE_OPTIONS } from './support.js';

describe.each(['falcon512', 'falcon1024', 'falcon512padded', 'falcon1024padded'])('%s', (name) => {
  const [ours, noble] = [ourExports, theirExports].map((exported) => exported[name]);
  function same(call, label) {
    const outcome = outcomeOf(() => call(ours));
    expect(outcome, label).toEqual(outcomeOf(() => call(noble)));
    return outcome;
  }
  const { secretKey, publicKey } = ours.keygen();
  const message = patterned(33);
  const signature = ours.sign(message, secretKey);
  const sealed = ours.attached.seal(message, secretKey);

  it("has noble's members", () => {
    const members = ({ __test, ...rest }) => [
      Object.keys(rest).sort(),
      JSON.parse(JSON.stringify(rest)),
    ];
    same(members);
    same(({ attached }) => members(attached));
  });

  it('exchanges keys, signatures and signed messages with noble', () => {
    expect(same((falcon) => falcon.getPublicKey(secretKey))).toEqual(publicKey);
    for (const signer of [ours, noble]) {
      for (const message of [0, 1, 70_000].map(patterned)) {
        const [signature, sealed] = [signer.sign, signer.attached.seal].map((call) =>
          call(message, secretKey),
        );
        expect(same((falcon) => falcon.verify(signature, message, publicKey))).toBe(true);
        expect(Buffer.compare(ours.attached.open(sealed, publicKey), message)).toBe(0);
        expect(Buffer.compare(noble.attached.open(sealed, publicKey), message)).toBe(0);
      }
    }
  });

  it('refuses a changed bit of any argument', () => {
    // Often in the first bytes, which are headers and lengths.
    const bit = fc.oneof(fc.nat(15), fc.nat());
    check({ which: fc.nat(2), bit }, 40, ({ which, bit }) => {
      const change = (x, i) => (i === which ? flipped(x, bit) : x);
      const args = [signature, message, publicKey].map(change);
      expect(same((falcon) => falcon.verify(...args))).toBe(false);
      expect(same(({ attached }) => attached.open(flipped(sealed, bit), publicKey))).toBe('throws');
    });
    for (const length of [1, 2, 41, 42, 43, 44, sealed.length - 1]) {
      expect(same(({ attached }) => attached.open(sealed.slice(0, length), publicKey))).toBe(
        'throws',
      );
    }
  });

  it('accepts and refuses the arguments that noble does', () => {
    const calls = [
      [(falcon) => falcon.getPublicKey, secretKey],
      [(falcon) => falcon.verify, signature, message, publicKey, {}],
      [(falcon) => falcon.attached.open, sealed, publicKey, {}],
      [
        (falcon) =>
          (...args) =>
            typeof falcon.sign(...args),
        message,
        secretKey,
        {},
      ],
    ];
    for (const [method, ...args] of calls) {
      for (const [i, good] of args.entries()) {
        for (const change of good instanceof Uint8Array ? STRANGE_BYTES : STRANGE_OPTIONS) {
          // One of the differences: noble signs a detached message as if it were empty.
          if (good === args[0] && good === message && change.name === 'detached') continue;
          const given = args.with(i, change(good));
          same((falcon) => method(falcon)(...given), `${method}, argument ${i}: ${change}`);
        }
      }
    }
  });

  it('takes no seed and no randomness, and says what to do', async () => {
    const { keygen, sign, attached } = ours;
    for (const make of [keygen, attached.keygen]) {
      const { code, message } = await failure(() => make(new Uint8Array(48)));
      expect(`${code} ${message}`).toMatch(/^UNSUPPORTED.*@noble\/post-quantum.*keygen\(seed\)/);
    }
    const given = [
      { extraEntropy: false },
      { extraEntropy: new Uint8Array(48) },
      { random: patterned },
    ];
    for (const call of [sign, attached.seal]) {
      for (const options of given) {
        const error = await failure(() => call(message, secretKey, options));
        expect(`${error.code} ${error.message}`).toMatch(/^UNSUPPORTED.*Leave out/);
      }
    }
  });
});

it('signs with the key that noble derives from a seed', () => {
  const { secretKey, publicKey } = theirExports.falcon512.keygen(patterned(48));
  const signature = ourExports.falcon512.sign(patterned(5), secretKey);
  expect(theirExports.falcon512.verify(signature, patterned(5), publicKey)).toBe(true);
});
