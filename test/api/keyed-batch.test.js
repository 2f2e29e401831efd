// Batches whose items each name their key, on one thread and on the pool.
import { glp1024, mlDsa44, mlDsa65 } from 'lattice-signatures';
import { createPool } from 'lattice-signatures/pool';
import { afterAll, describe, expect, it } from 'vitest';
import { inNode } from '../support/process.js';
import { failure, sampleSets, seedOf } from '../support/sets.js';

const pool = await createPool({ size: 2 });
afterAll(() => pool.close());

const doors = [
  ['a scheme', (scheme, ...rest) => scheme.verifyBatch(...rest)],
  ['a pool', (...all) => pool.verifyBatch(...all)],
];

const pairsOf = (scheme, count) =>
  Promise.all(Array.from({ length: count }, (_, i) => scheme.generateKeyPair({ seed: seedOf(i) })));

function itemOf({ privateKey, publicKey }, message, context) {
  const signature = privateKey.sign(message, { context });
  return { publicKey: publicKey.export('raw'), signature, message, context };
}

describe.each(doors)('verifyBatch on %s', (_, verifyBatch) => {
  it.each(sampleSets)('gives each item of $name the verdict of its own key', async (scheme) => {
    const pairs = await pairsOf(scheme, 3);
    const items = Array.from({ length: 24 }, (_, i) => itemOf(pairs[i % 3], `${i}`, `c${i % 2}`));
    for (const i of [1, 5, 6]) items[i].publicKey = pairs[i % 3].publicKey;
    const raw = items[0].publicKey;
    const spoiled = {
      2: { publicKey: raw },
      4: { publicKey: pairs[0].publicKey },
      7: { publicKey: raw.subarray(1) },
      9: { publicKey: new Uint8Array(raw.length).fill(255) },
      11: { publicKey: new Uint8Array() },
      12: { signature: items[12].signature.subarray(1) },
      15: { signature: new Uint8Array(2 * scheme.sizes.signature) },
      18: { message: 'another' },
      20: { context: undefined },
    };
    const batch = items.map((item, i) => ({ ...item, ...spoiled[i] }));
    expect(await verifyBatch(scheme, batch)).toEqual(items.map((_, i) => !spoiled[i]));
    expect(await verifyBatch(scheme, [])).toEqual([]);
  });

  it('tells apart keys that differ in one byte, wherever it is', async () => {
    const item = itemOf(await mlDsa44.generateKeyPair(), 'a');
    const places = [-1, 0, -1, 31, 700, -1, 700, 1305, 1311, -1];
    const items = places.map((place) => ({
      ...item,
      publicKey: item.publicKey.map((byte, i) => (i === place ? byte ^ 1 : byte)),
    }));
    expect(await verifyBatch(mlDsa44, items)).toEqual(places.map((place) => place < 0));
  });

  it('takes keys and items as they were at the call, and a default context', async () => {
    const items = (await pairsOf(mlDsa65, 40)).map((pair) => {
      const { context: _, ...item } = itemOf(pair, Buffer.from('a'), 'ledger');
      return item;
    });
    const pending = verifyBatch(mlDsa65, items, { context: 'ledger' });
    for (const item of items) for (const bytes of Object.values(item)) bytes.fill(0);
    expect(await pending).toEqual(items.map(() => true));
  });

  it('refuses what is no key at all, and names the cause', async () => {
    const pair = await mlDsa44.generateKeyPair();
    const item = itemOf(pair, 'a');
    const under = (publicKey) =>
      failure(() => verifyBatch(mlDsa44, [item, { ...item, publicKey }]));
    expect((await under(undefined)).code).toBe('INVALID_ARGUMENT');
    expect((await under(pair.publicKey.export('pem'))).message).toMatch(
      /^Item 1: Import a PEM, DER or JWK key first/,
    );
    expect((await under(pair.privateKey)).code).toBe('WRONG_KEY_TYPE');
    expect((await under((await glp1024.generateKeyPair()).publicKey)).code).toBe('WRONG_SCHEME');
    for (const items of [item, [null], [{ ...item, ctx: 'a' }]]) {
      expect((await failure(() => verifyBatch(mlDsa44, items))).code).toBe('INVALID_ARGUMENT');
    }
  });
});

it('prepares a key once however often it recurs, even in a set that is yet to load', async () => {
  const pairs = await pairsOf(glp1024, 5);
  const items = pairs
    .map((pair) => itemOf(pair, 'a'))
    .map(({ publicKey, signature }) => [[...publicKey], [...signature]]);
  const rounds = await inNode(async (lists) => {
    const watcher = (await load('./test/support/instances.js')).countJobs();
    const { glp1024 } = await load('lattice-signatures');
    const round = async () => {
      const items = Array.from({ length: 60 }, (_, i) =>
        lists[i % 5].map((bytes) => Uint8Array.from(bytes)),
      );
      watcher.jobs = 0;
      const pending = glp1024.verifyBatch(
        items.map(([publicKey, signature]) => ({ publicKey, signature, message: 'a' })),
      );
      for (const bytes of items.flat()) bytes.fill(0);
      return { valid: (await pending).filter(Boolean).length, jobs: watcher.jobs };
    };
    return [await round(), await round()];
  }, items);
  expect(rounds[0].valid).toBe(60);
  expect(rounds[1]).toEqual({ valid: 60, jobs: 5 });
  expect(rounds[0].jobs).toBeLessThan(10);
});

it('prepares keys once that end alike', async () => {
  const jobs = await inNode(async () => {
    const watcher = (await load('./test/support/instances.js')).countJobs();
    const { mlDsa44 } = await load('lattice-signatures');
    await mlDsa44.verifyBatch([]);
    watcher.jobs = 0;
    const items = [0, 1, 2, 1, 0, 2, 0].map((byte) => ({
      publicKey: new Uint8Array(mlDsa44.sizes.publicKey).fill(byte, 700, 701),
      signature: new Uint8Array(mlDsa44.sizes.signature),
      message: 'a',
    }));
    await mlDsa44.verifyBatch(items);
    return watcher.jobs;
  });
  expect(jobs).toBe(3);
});

it('reads items where they lie once an empty batch has loaded the set', async () => {
  const rounds = await inNode(async () => {
    const watcher = (await load('./test/support/instances.js')).countJobs();
    const { paperSchemes } = await load('lattice-signatures/paper');
    const { mlDsa44 } = await load('lattice-signatures');
    const rounds = [];
    for (const scheme of [mlDsa44, paperSchemes['GPV-Matrix-128-24']]) {
      await scheme.verifyBatch([]);
      const items = Array.from({ length: 6 }, (_, i) => ({
        publicKey: new Uint8Array(scheme.sizes.publicKey).fill(1).fill(i, 99, 100),
        signature: new Uint8Array(scheme.sizes.signature),
        message: 'a',
      }));
      for (let round = 0; round < 2; round++) {
        const instances = watcher.instances.length;
        watcher.jobs = 0;
        const pending = scheme.verifyBatch(items);
        const jobs = watcher.jobs;
        await pending;
        // A new instance takes over by the turn after it was made.
        do await new Promise((resolve) => setTimeout(resolve, 5));
        while (scheme !== mlDsa44 && watcher.instances.length === instances);
        rounds.push([jobs >= 6, watcher.jobs - jobs, watcher.instances.length - instances]);
      }
    }
    return rounds;
  });
  // All is done before the call returns. The instance that held the large keys is then replaced.
  expect(rounds.join(' ')).toBe('true,0,0 true,0,0 true,0,1 true,0,1');
});
