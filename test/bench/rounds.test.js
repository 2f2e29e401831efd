// On made-up clocks: nothing here is timed.
import { expect, it } from 'vitest';
import { interleave } from '../../bench/rounds.ts';
import { sharesOf } from '../../bench/worker/profile.ts';
import { workOf } from '../../bench/worker/work.ts';

const plan = { rounds: 8, roundMilliseconds: 4, warmUpMilliseconds: 10, slowMilliseconds: 500 };

/** A task whose calls take `cost(round)` milliseconds, where round 0 is the warm-up. */
async function timed(cost) {
  let round = 0;
  const counts = [];
  const run = async (count) => {
    if (round > 0) counts.push(count);
    return { milliseconds: count * cost(round) };
  };
  // The first task's turn opens each round.
  let warm = false;
  const marker = async (count) => {
    if (warm) round++;
    return { milliseconds: count };
  };
  const warmed = async (count) => {
    warm = true;
    return run(count);
  };
  const [, result] = await interleave([{ run: marker }, { run: warmed }], plan);
  return { ...result, counts };
}

it('gives the median of all the rounds', async () => {
  expect((await timed((round) => (round === 3 ? 9 : 1))).seconds).toBeCloseTo(0.001, 9);
  expect((await timed((round) => (round > 3 ? 2 : 1))).seconds).toBeCloseTo(0.002, 9);
});

it('leaves the warm-up out, and sizes a round to its length', async () => {
  const { seconds, counts } = await timed((round) => (round === 0 ? 0.02 : 0.01));
  expect(seconds).toBeCloseTo(0.00001, 12);
  expect(counts).toEqual(Array(8).fill(200));
});

it('gives half the interquartile range as the spread', async () => {
  expect((await timed((round) => (round === 0 ? 1 : round % 2 ? 0.9 : 1.1))).spread).toBeCloseTo(
    0.1,
    9,
  );
});

it('gives a slow call few rounds, and times a very slow one once', async () => {
  expect((await timed(() => 100)).counts).toEqual([1, 1, 1]);
  expect(await timed(() => 600)).toEqual({ seconds: 0.6, counts: [] });
});

it('survives a clock too coarse for a few calls', async () => {
  const run = async (count) => ({ milliseconds: Math.floor(count / 1000) });
  const [{ seconds }] = await interleave([{ run }], plan);
  expect(seconds / 1e-6).toBeCloseTo(1, 0);
});

it('signs no message twice', async () => {
  const seen = new Set();
  const sign = (message) => seen.add(Buffer.from(message).toString('hex'));
  await (await workOf({ sign })('sign'))(1000);
  expect(seen.size).toBe(1000);
  expect([...seen].every((hex) => hex.length === 2 * 59)).toBe(true);
});

it.each([
  ['verify', { verify: () => false }],
  ['verify', { verify: async () => false }],
  ['verifyBatch', { verifyBatch: (items) => items.map((_, i) => i !== 2) }],
])('will not time a %s that refuses', async (operation, calls) => {
  const run = await workOf({ sign: (message) => message, ...calls })(operation);
  await expect(run(4)).rejects.toThrow(/refused/);
});

/** A store of 100, where a signature takes `cost` of them. */
function storeCosting(cost) {
  const store = { ready: 100, fills: 0 };
  store.sign = () => {
    store.ready = Math.max(0, store.ready - cost);
  };
  store.fill = async () => {
    store.ready = 100;
    store.fills++;
  };
  return store;
}

it.each([
  ['signPresigned', 120],
  ['signAndRefill', 123],
])('keeps the store from running empty in %s', async (call, milliseconds) => {
  const store = storeCosting(1);
  const clock = (run) => (count) => run(count).then(() => ({ milliseconds: count }));
  const run = await workOf({ [call]: async () => store }, clock)(call);
  expect(await run(120)).toEqual({ milliseconds });
  expect(store).toMatchObject({ ready: 100, fills: 3 });
});

it('will not time a store that ran empty', async () => {
  const run = await workOf({ signPresigned: async () => storeCosting(3) })('signPresigned');
  await expect(run(50)).rejects.toThrow(/ran empty/);
});

it('keeps 256 calls in flight, each with a message of its own', async () => {
  const seen = new Set();
  let [waiting, most] = [0, 0];
  async function signInFlight(message) {
    most = Math.max(most, ++waiting);
    await null;
    seen.add(message.join());
    waiting--;
  }
  await (await workOf({ signInFlight })('signInFlight'))(1000);
  expect([most, seen.size]).toEqual([256, 1000]);
});

it('has no raw key twice in a batch', async () => {
  const lengths = [];
  const verifyBatchBytes = {
    signWithNewKey: async () => ({ publicKey: {} }),
    async verify(items) {
      lengths.push(new Set(items.map(({ publicKey }) => publicKey)).size);
      return [true];
    },
  };
  await (await workOf({ verifyBatchBytes })('verifyBatchBytes'))(3000);
  expect(lengths).toEqual([2048, 952]);
});

it('counts a nameless kernel with its caller, and hashing under a sampler as hash', () => {
  const node = (id, functionName, url, children) => ({
    id,
    callFrame: { functionName, url },
    children,
  });
  const nodes = [
    node(1, '(root)', '', [2]),
    node(2, 'sign', 'file:///core.js', [3]),
    node(3, 'scheme_sign', 'wasm://wasm/1', [4]),
    node(4, 'sample_masks', 'wasm://wasm/1', [5, 6]),
    node(5, 'keccak_batch', 'wasm://wasm/1'),
    node(6, 'helper', 'wasm://wasm/1'),
  ];
  expect(sharesOf({ nodes, samples: [2, 3, 4, 6, 5, 5, 5, 5] })).toEqual({
    JavaScript: 0.125,
    other: 0.125,
    sampler: 0.25,
    hash: 0.5,
  });
});
