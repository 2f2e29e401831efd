// What every kind of batch does with its items' contexts, and with items that have getters.
import { mlDsa44 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { createPool } from 'lattice-signatures/pool';
import { afterAll, describe, expect, it } from 'vitest';
import { failure } from '../support/sets.js';

const pool = await createPool({ size: 1 });
afterAll(() => pool.close());

const composite = compositeSchemes['MLDSA44-Ed25519-SHA512'];
const utf8 = (text) => new TextEncoder().encode(text);
const sign = ({ privateKey }, ...args) =>
  (privateKey.sign ?? privateKey.signAsync).apply(privateKey, args);

describe.each([
  ['a key', mlDsa44, false, (key, ...args) => key.verifyBatch(...args)],
  ['a scheme', mlDsa44, true, (_, ...args) => mlDsa44.verifyBatch(...args)],
  ['a composite', composite, true, (_, ...args) => composite.verifyBatch(...args)],
  ['a key on the pool', mlDsa44, false, (key, ...args) => pool.verifyBatch(key, ...args)],
  ['a scheme on the pool', mlDsa44, true, (_, ...args) => pool.verifyBatch(mlDsa44, ...args)],
])('the batch of %s', async (_, scheme, isKeyed, verifyBatch) => {
  const pairs = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
  const verify = (...args) => verifyBatch(pairs[0].publicKey, ...args);

  async function itemOf(message, context, pair = pairs[0]) {
    const signature = await sign(pair, message, { context });
    return { signature, message, ...(isKeyed && { publicKey: pair.publicKey.export('raw') }) };
  }

  it("refuses an item that names another context than the call's", async () => {
    const [bound, bare] = [await itemOf('m', 'payments'), await itemOf('m', '')];
    for (const [context, own] of [
      ['payments', ''],
      ['payments', new Uint8Array(0)],
      ['payments', 'payment'],
      [utf8('payments'), 'Payments'],
      ['', 'payments'],
    ]) {
      expect(
        await failure(() => verify([bound, { ...bare, context: own }], { context })),
      ).toMatchObject({
        code: 'INVALID_ARGUMENT',
        message: expect.stringMatching(/^Item 1: .*context/),
      });
    }
  });

  it("takes an item that names the call's context, in any form, or none", async () => {
    const [bound, bare] = [await itemOf('m', 'é'), await itemOf('m', '')];
    const items = ['é', utf8('é'), undefined].map((context) => ({ ...bound, context }));
    for (const context of ['é', utf8('é')]) {
      expect(await verify([...items, bare], { context })).toEqual([true, true, true, false]);
    }
    expect(await verify([...items, bare])).toEqual([true, true, false, true]);
  });

  describe('whose items come through one buffer', async () => {
    const items = [];
    for (let i = 0; i < 6; i++) {
      const pair = pairs[isKeyed ? i % 2 : 0];
      const item = await itemOf(utf8(`message ${i}`), `c${i}`, pair);
      // Three are forged, and the last is sound.
      items.push({ ...item, context: utf8(`c${i}`), ...(i < 3 && { message: utf8('a forgery') }) });
    }
    const expected = [false, false, false, true, true, true];
    const names = Object.keys(items[0]);
    const buffers = Object.fromEntries(names.map((name) => [name, items[0][name].slice()]));
    function fill(item, name) {
      buffers[name].set(item[name]);
      return buffers[name];
    }
    const filled = (item) => Object.fromEntries(names.map((name) => [name, fill(item, name)]));
    const gettersOf = (item) =>
      Object.fromEntries(names.map((name) => [name, { get: () => fill(item, name) }]));

    it.each([
      ['own getters', () => items.map((item) => Object.create({}, gettersOf(item)))],
      [
        'inherited getters',
        () => items.map((item) => Object.create(Object.create({}, gettersOf(item)))),
      ],
      [
        'proxies',
        () =>
          items.map(
            (item) =>
              new Proxy(
                {},
                { get: (_, name) => (names.includes(name) ? fill(item, name) : undefined) },
              ),
          ),
      ],
      [
        "the array's getters",
        () =>
          Object.defineProperties([], { ...items.map((item) => ({ get: () => filled(item) })) }),
      ],
    ])('gives each its own verdict, with %s', async (_, make) => {
      expect(await verify(make())).toEqual(expected);
    });
  });
});

it('signs each message of a batch that come through one buffer', async () => {
  const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
  const buffer = new Uint8Array(1);
  const getters = [0, 1, 2].map((i) => ({ get: () => buffer.fill(i) }));
  const signatures = await pool.signBatch(privateKey, Object.defineProperties([], { ...getters }));
  const verdicts = signatures.map((signature, i) => publicKey.verify(signature, Uint8Array.of(i)));
  expect(verdicts).toEqual([true, true, true]);
});
