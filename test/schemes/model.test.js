// GLP, Bai–Galbraith and ring-TESLA against models that were written from docs/formats.md.
import { inspectSigning } from 'lattice-signatures/paper';
import { createPresigner } from 'lattice-signatures/presign';
import { beforeAll, describe, expect, it } from 'vitest';
import { isInvertible } from '../model/algebra.js';
import { withField } from '../model/bits.js';
import { hashesOf } from '../model/hashes.js';
import { modelNames, modelOf } from '../model/index.js';
import { everySet, patterned, seedOf } from '../support/sets.js';
import { BACKENDS, chooseFreshBytes, flipped, hex, lone, on, verifierOf } from './support.js';

const chosen = chooseFreshBytes();

const CASES = [
  { message: '' },
  { message: 'héllo', context: 'a protocol' },
  { message: patterned(40_000), context: patterned(255) },
  { message: 'hedged', fresh: patterned(32) },
];

describe.each(modelNames)('%s', (name) => {
  const scheme = everySet[name];
  const seeds = name.startsWith('BG') ? [patterned(32)] : [patterned(32), seedOf(0), seedOf(255)];
  let model;
  let keys;
  beforeAll(() => {
    model = modelOf(name);
    keys = seeds.map(model.keyPair);
  });

  it('makes the same keys and signatures as the model, in as many attempts', async () => {
    for (const key of keys) {
      const expected = CASES.map(({ message, ...options }) => model.sign(key, message, options));
      for (const backend of BACKENDS) {
        const pair = await on(backend, () => scheme.generateKeyPair({ seed: key.seed }));
        expect(Buffer.compare(pair.publicKey.export('raw'), key.raw)).toBe(0);
        CASES.forEach(({ message, context, fresh }, i) => {
          chosen.fresh = fresh;
          const made = inspectSigning(pair.privateKey, message, { context, deterministic: !fresh });
          expect(hex(made.signature)).toBe(hex(expected[i].signature));
          expect(made.attempts).toBe(expected[i].attempts);
          expect([...made.coefficients]).toEqual([...model.decode(made.signature).z]);
        });
      }
    }
  });

  it('presigns as the model does, from units that follow the key, a counter and fresh bytes', async () => {
    const [key] = keys;
    const hashes = hashesOf(name);
    for (const backend of BACKENDS) {
      const pair = await on(backend, () => scheme.generateKeyPair({ seed: key.seed }));
      Object.assign(chosen, { fresh: patterned(32), batches: [] });
      const presigner = await createPresigner(pair.privateKey, { capacity: 30 });
      // The unit that was made last is taken first.
      const each = name.startsWith('GLP') ? 2 : 1;
      const units = chosen.batches.flatMap(({ count, counter }) => {
        const subject = new Uint8Array(BigUint64Array.of(BigInt(counter)).buffer);
        const batchKey = hashes.hash(9, [key.seed, subject, chosen.fresh], 32);
        return Array.from({ length: count }, (_, unit) =>
          Array.from({ length: each }, (_, i) => hashes.stream(10, batchKey, each * unit + i)),
        );
      });
      for (const message of ['one', 'two']) {
        const masks = [];
        const maskOf = () => {
          if (masks.length === 0) masks.push(...units.pop());
          return masks.shift();
        };
        const { signature } = model.sign(key, message, { maskOf });
        expect(hex(presigner.sign(message))).toBe(hex(signature));
      }
    }
  });

  it('gives the same verdicts as the model', async () => {
    const [key] = keys;
    const verify = await verifierOf(scheme, key.raw);
    const { signature } = model.sign(key, 'bc', { context: 'a' });
    const bits = [0, 8 * model.cBytes - 1, 8 * model.cBytes, 8 * signature.length - 1];
    const wrong = [
      [signature, 'bd', 'a'],
      [signature, 'abc'],
      [signature, 'c', 'ab'],
      [new Uint8Array(signature.length), 'bc', 'a'],
      [new Uint8Array(signature.length).fill(255), 'bc', 'a'],
      [signature.subarray(1), 'bc', 'a'],
      ...bits.map((bit) => [flipped(signature, bit), 'bc', 'a']),
    ];
    for (const [i, item] of [[signature, 'bc', 'a'], ...wrong].entries()) {
      expect([verify(...item), model.verify(key, ...item)], `item ${i}`).toEqual([!i, !i]);
    }
  });

  it('takes z at its bound, and refuses an otherwise valid signature past it', async () => {
    const { n, bound, zBits } = model;
    const key = model.publicKey(new Uint8Array(scheme.sizes.publicKey));
    const verify = await verifierOf(scheme, key.raw);
    const check = (z, valid) => {
      const signature = model.forge(key, 'm', z);
      expect([verify(signature, 'm'), model.verify(key, signature, 'm')]).toEqual([valid, valid]);
    };
    for (const sign of [1, -1]) check(new Float64Array(n).fill(sign * bound), true);
    // Nothing under −bound has an encoding.
    for (const i of [0, 1, 2, 3, n / 2 + 5, n - 4, n - 1]) {
      check(lone(n, i, bound), true);
      check(lone(n, i, bound + 1), false);
    }
    check(lone(n, 7, 2 ** zBits - 1 - bound), false);
  });

  it('takes a public coefficient of q − 1, and refuses one of q or more', async () => {
    const { q, tBits } = model;
    const count = (8 * scheme.sizes.publicKey) / tBits;
    for (const backend of BACKENDS) {
      for (const i of [0, count / 2 + 1, count - 1]) {
        const edge = withField(keys[0].raw, i, tBits, q - 1);
        const key = await on(backend, () => scheme.importPublicKey(edge));
        expect(Buffer.compare(key.export('raw'), edge)).toBe(0);
        for (const value of [q, 2 ** tBits - 1]) {
          const refusal = scheme.importPublicKey(withField(edge, i, tBits, value));
          await expect(refusal).rejects.toMatchObject({ code: 'INVALID_KEY' });
        }
      }
    }
  });

  if (name.startsWith('ring')) {
    it('has invertible a1 and a2', () => {
      const { constants, q } = model;
      expect(constants.map((a) => isInvertible(a, q))).toEqual([true, true]);
      expect(isInvertible(new Float64Array(model.n), q)).toBe(false);
    });
  }
});
