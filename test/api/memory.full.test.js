import { expect, it } from 'vitest';
import { inNode } from '../support/process.js';

const MB = 2 ** 20;
const flags = ['--expose-gc'];

it('stays flat over 200,000 keys, failures and abandoned streams, with no turn of the event loop', async () => {
  const [early, late] = await inNode(
    async () => {
      const { glp1024 } = await load('lattice-signatures');
      const bad = new Uint8Array(glp1024.sizes.publicKey).fill(255);
      const stalled = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
      const churn = async (keys) => {
        for (let i = 0; i < keys; i++) {
          const { privateKey } = await glp1024.generateKeyPair();
          if (i % 10 === 0) await glp1024.importPublicKey(bad).catch(() => {});
          if (i % 10 === 1) privateKey.signStream(stalled);
        }
        gc();
        gc();
        const { heapUsed, external } = process.memoryUsage();
        return { live: heapUsed + external, peak: process.resourceUsage().maxRSS * 1024 };
      };
      return [await churn(20_000), await churn(180_000)];
    },
    undefined,
    { flags },
  );
  expect(late.live - early.live).toBeLessThan(2 * MB);
  expect(late.peak - early.peak).toBeLessThan(100 * MB);
});

it.each([
  ['BG-532', 60],
  ['GPV-Matrix-128-24', 60],
])('reclaims dropped %s keys', async (name, count) => {
  const growth = await inNode(
    async ([name, count]) => {
      const scheme = (await load('lattice-signatures/paper')).paperSchemes[name];
      const raw = (await scheme.generateKeyPair()).publicKey.export('raw');
      const live = () => {
        gc();
        gc();
        return process.memoryUsage().external;
      };
      const before = live();
      for (let i = 0; i < count; i++) await scheme.importPublicKey(raw);
      return live() - before;
    },
    [name, count],
    { flags },
  );
  expect(growth).toBeLessThan(15 * MB);
});

it('holds a BG-912 key pair, with its matrix, in 40 MB', async () => {
  const used = await inNode(
    async () => {
      const { bg912 } = await load('lattice-signatures');
      const before = process.memoryUsage().external;
      const { privateKey, publicKey } = await bg912.generateKeyPair();
      gc();
      gc();
      const used = process.memoryUsage().external - before;
      return publicKey.verify(privateKey.sign('a'), 'a') && used;
    },
    undefined,
    { flags },
  );
  expect(used).toBeGreaterThan(9e6);
  expect(used).toBeLessThan(40e6);
});

// Work is counted, not timed: calls into wasm, and bytes that JavaScript encodes or copies.
it.each(['bytes', 'text', 'stream', 'batch', 'keys'])(
  'takes at most ten times the work and memory for ten times the %s',
  async (job) => {
    const [usual, large] = await inNode(
      async (job) => {
        const watcher = (await load('./test/support/instances.js')).watchInstances();
        let work = 0;
        const counted = (action, cost) =>
          function (...args) {
            work += cost(...args);
            return action.apply(this, args);
          };
        watcher.alter = (exports) =>
          Object.fromEntries(
            ['run', 'absorb', 'verify'].map((name) => [name, counted(exports[name], () => 1000)]),
          );
        const sized = (source) => source.length;
        Uint8Array.prototype.set = counted(Uint8Array.prototype.set, sized);
        TextEncoder.prototype.encodeInto = counted(TextEncoder.prototype.encodeInto, sized);

        const { glp1024 } = await load('lattice-signatures');
        const { privateKey, publicKey } = await glp1024.generateKeyPair();
        const item = { signature: privateKey.sign('a'), message: 'a' };
        const many = (count, make) => Array.from({ length: count }, make);
        const jobs = {
          bytes: (n) => privateKey.sign(new Uint8Array(n * 2 ** 20)),
          text: (n) => privateKey.sign('é'.repeat(n * 2 ** 20)),
          stream: (n) =>
            privateKey.signStream(ReadableStream.from(many(n * 1000, () => item.signature))),
          batch: (n) => publicKey.verifyBatch(many(n * 1000, () => item)),
          async keys(n) {
            const pairs = await Promise.all(many(n * 500, () => glp1024.generateKeyPair()));
            for (const pair of pairs) pair.publicKey.verify(item.signature, 'a');
            return pairs;
          },
        };
        const live = () => {
          gc();
          gc();
          return process.memoryUsage().heapUsed + process.memoryUsage().external;
        };
        const kept = [];
        const measure = async (n) => {
          const before = live();
          work = 0;
          kept.push(await jobs[job](n));
          return {
            work,
            memory: live() - before,
            wasm: watcher.instances[0].memory.buffer.byteLength,
          };
        };
        return [await measure(1), await measure(10)];
      },
      job,
      { flags },
    );
    expect(large.work / usual.work).toBeGreaterThan(9);
    expect(large.work / usual.work).toBeLessThan(10.5);
    expect(large.memory).toBeLessThan(10.5 * Math.max(usual.memory, 0) + MB);
    expect(large.wasm).toBe(usual.wasm);
  },
);
