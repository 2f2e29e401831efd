import { getEventListeners } from 'node:events';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { configure, glp1024, mlDsa44 } from 'lattice-signatures';
import { createPool } from 'lattice-signatures/pool';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { inNode } from '../support/process.js';
import {
  everySet,
  failure,
  isDeterministic,
  patterned,
  sampleSets,
  seedOf,
} from '../support/sets.js';

const posts = vi.spyOn(Worker.prototype, 'postMessage');
/** The workers that were asked to do `name` in this test, once for each time. */
const asked = (name) => posts.mock.contexts.filter((_, i) => posts.mock.calls[i][0].name === name);
/** Each key's items in each task that was sent in this test. */
const sentGroups = () =>
  posts.mock.calls.flatMap(([{ name, args }], i) =>
    (name === 'runItems' ? args[0] : []).map(({ operation, fields }) => ({
      operation,
      count: Math.floor(fields.length / 3),
      worker: posts.mock.contexts[i],
    })),
  );
const sentItems = () => sentGroups().reduce((sum, { count }) => sum + count, 0);

const { privateKey, publicKey } = await glp1024.generateKeyPair();
const rawKey = publicKey.export('raw');
const numbers = (count) => Array.from({ length: count }, (_, i) => `${i}`);

/** A pool that has been kept busy until all its workers run. */
async function busyPool(size) {
  const pool = await createPool({ size });
  posts.mockClear();
  while (new Set(asked('runItems')).size < size) await pool.signBatch(privateKey, numbers(200));
  posts.mockClear();
  return pool;
}

let pool;

// Each test has its own, since a worker goes on with calls that were aborted.
beforeEach(async () => {
  pool = await busyPool(2);
  return () => pool.close();
});

describe.each(sampleSets)('a pool with $name', (scheme) => {
  it('gives the keys, signatures and verdicts of direct calls', async () => {
    const direct = await scheme.generateKeyPair({ seed: seedOf(4) });
    const pooled = await pool.generateKeyPair(scheme, { seed: seedOf(4) });
    expect(Buffer.compare(pooled.publicKey.export('raw'), direct.publicKey.export('raw'))).toBe(0);
    expect(pooled.privateKey.export('raw')).toEqual(seedOf(4));

    const options = { context: 'é', deterministic: isDeterministic(scheme) };
    const messages = ['', '😀'.repeat(200), patterned(70_000).subarray(3), ...numbers(30)];
    const signatures = await pool.signBatch(direct.privateKey, messages, options);
    expect(signatures[1].buffer.byteLength).toBe(scheme.sizes.signature);
    const own = pooled.privateKey.sign(messages[1], options);
    if (options.deterministic) expect(signatures[1]).toEqual(own);
    expect(await pool.verify(direct.publicKey, own, messages[1], { context: 'é' })).toBe(true);

    const items = messages.map((message, i) => ({
      signature: signatures[i].subarray(i % 7 === 6 ? 1 : 0),
      message,
      context: i % 4 === 3 ? undefined : 'é',
    }));
    const expected = items.map((_, i) => i % 7 !== 6 && i % 4 !== 3);
    expect(await pool.verifyBatch(pooled.publicKey, items)).toEqual(expected);
    expect(direct.publicKey.verifyBatch(items)).toEqual(expected);
  });
});

it('sends a key to each worker once, and has them forget it on dispose', async () => {
  const key = (await glp1024.generateKeyPair()).privateKey;
  await Promise.all([
    pool.signBatch(key, numbers(50)),
    ...numbers(50).map((m) => pool.sign(key, m)),
  ]);
  expect(asked('addKey').length).toBe(2);
  expect(new Set(asked('runItems')).size).toBe(2);
  key.dispose();
  expect(new Set(asked('forgetKey')).size).toBe(2);
  expect((await failure(() => pool.sign(key, 'a'))).code).toBe('KEY_DISPOSED');
});

it('has no worker keep a small public key that is used once', async () => {
  const pairs = await Promise.all(
    ['GPV-Ring-128-24', 'ML-DSA-44', 'ML-DSA-44', 'Falcon-512'].map((name) =>
      everySet[name].generateKeyPair(),
    ),
  );
  const requests = await Promise.all(
    numbers(120).map(async (message, i) => {
      const { privateKey, publicKey } = pairs[i % 4];
      const key = await publicKey.scheme.importPublicKey(publicKey.export('raw'));
      return [key, privateKey.sign(i % 5 ? message : 'other'), message];
    }),
  );
  const round = () => Promise.all(requests.map((request) => pool.verify(...request)));
  const expected = requests.map((_, i) => i % 5 !== 0);
  expect(await round()).toEqual(expected);
  expect(asked('addKey')).toEqual([]);
  expect(await round()).toEqual(expected);
  expect(asked('addKey').length).toBe(120);
});

it('sends small batches together, and gives each its own answers', async () => {
  await Promise.all([glp1024, mlDsa44].map((scheme) => scheme.verifyBatch([])));
  const pairs = await Promise.all([1, 2].map(() => mlDsa44.generateKeyPair()));
  const itemsOf = (key) =>
    numbers(5).map((message, i) => ({ signature: key.sign(i === 3 ? '' : message), message }));
  const [ours, ...theirs] = [privateKey, ...pairs.map((pair) => pair.privateKey)].map(itemsOf);
  // One array holds each key in turn, as a caller's read buffer would.
  const reused = new Uint8Array(mlDsa44.sizes.publicKey);
  const calls = [
    (i) => {
      reused.set(pairs[i % 2].publicKey.export('raw'));
      const items = theirs[i % 2].map((item) => ({ ...item, publicKey: reused }));
      return pool.verifyBatch(mlDsa44, items);
    },
    () =>
      pool.verifyBatch(
        glp1024,
        ours.map((item) => ({ ...item, publicKey })),
      ),
    () => pool.verifyBatch(publicKey, ours),
    async () => {
      const signatures = await pool.signBatch(privateKey, ['0', '1', '2', '', '4']);
      return signatures.map((signature, i) => publicKey.verify(signature, `${i}`));
    },
  ];
  const answers = await Promise.all(numbers(240).map((_, i) => calls[(i >> 1) % 4](i)));
  expect(answers).toEqual(Array(240).fill([true, true, true, false, true]));
  expect(asked('runItems').length).toBeLessThan(60);
});

it('drops single calls that are aborted while they wait, but not those beside them', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const aborted = numbers(3000).map((m) => failure(() => pool.sign(privateKey, m, { signal })));
  const last = pool.sign(privateKey, 'a');
  controller.abort('late');
  expect(new Set(await Promise.all(aborted))).toEqual(new Set(['late']));
  expect(publicKey.verify(await last, 'a')).toBe(true);
  expect(sentItems()).toBeLessThan(500);
});

it('sends keys and items in no typed array, which Deno would walk through', async () => {
  const key = await glp1024.importPublicKey(rawKey);
  for (const m of 'ab') expect(await pool.verify(key, privateKey.sign(m), m)).toBe(true);
  const hasView = (value) =>
    ArrayBuffer.isView(value) ||
    (typeof value === 'object' && Object.values(value ?? {}).some(hasView));
  expect(asked('addKey').length).toBe(1);
  expect(hasView(posts.mock.calls)).toBe(false);
});

it('answers the calls that a worker has when their key is disposed, and fails the rest', async () => {
  const key = (await glp1024.generateKeyPair()).privateKey;
  const pending = numbers(100).map((message) => pool.sign(key, message));
  const other = pool.sign(privateKey, 'a');
  key.dispose();
  const outcomes = await Promise.allSettled(pending);
  expect(key.publicKey.verify(outcomes[0].value, '0')).toBe(true);
  expect(outcomes[99].reason.code).toBe('KEY_DISPOSED');
  expect(publicKey.verify(await other, 'a')).toBe(true);
  expect(new Set(asked('forgetKey')).size).toBe(2);
});

it('sends calls that wait in a few messages, and gives each its own answer', async () => {
  const other = await everySet['ML-DSA-44'].generateKeyPair();
  const pairs = [{ privateKey, publicKey }, other];
  const messages = [...numbers(600), patterned(600_000), ...numbers(30)];
  const pairOf = (i) => pairs[(i >> 2) % 2];
  const signatures = await Promise.all(
    messages.map((message, i) => pool.sign(pairOf(i).privateKey, message, { context: `${i}` })),
  );
  expect(asked('runItems').length).toBeLessThan(60);
  const verdicts = await Promise.all(
    messages.map((message, i) =>
      pool.verify(pairOf(i).publicKey, signatures[i], message, { context: `${i % 5 ? i : ''}` }),
    ),
  );
  expect(verdicts).toEqual(messages.map((_, i) => i % 5 !== 0));
  expect(new Set(signatures.map(({ buffer }) => buffer)).size).toBe(messages.length);
});

it('sends a lone call before it returns', async () => {
  const pending = pool.sign(privateKey, 'a');
  expect(asked('runItems').length).toBe(1);
  await pending;
});

describe('who goes next', () => {
  const signature = privateKey.sign('a');
  const first = (promises) =>
    Promise.race(Object.entries(promises).map(([name, promise]) => promise.then(() => name)));

  it.each([
    ['single calls', () => pool.verify(publicKey, signature, 'a')],
    ['small batches', () => pool.signBatch(privateKey, numbers(10))],
    ['shorter batches', () => pool.signBatch(privateKey, numbers(300))],
    ['new keys', () => pool.generateKeyPair(glp1024)],
  ])('%s do not wait for the end of a long batch', async (_, call) => {
    const long = pool.signBatch(privateKey, numbers(12_000));
    expect(await first({ long, other: call() })).toBe('other');
    expect(sentItems()).toBeLessThan(9000);
    await long;
  });

  it('a call does not wait for most of a batch of a thousand slow signatures', async () => {
    const long = pool.signBatch(privateKey, numbers(1000));
    await pool.verify(publicKey, signature, 'a');
    expect(sentItems()).toBeLessThan(600);
    await long;
  });

  it('a long batch does not wait for the end of a stream of small calls', async () => {
    let [left, stop] = [200_000, false];
    const callers = numbers(2000).map(async () => {
      while (!stop && left-- > 0) await pool.sign(privateKey, 'a');
    });
    const small = Promise.all(callers);
    const winner = await first({ small, long: pool.signBatch(privateKey, numbers(1000)) });
    stop = true;
    await small;
    expect(winner).toBe('long');
  });

  it('no call waits at the worker that is making a large key', async () => {
    const pool = await busyPool(2);
    onTestFinished(() => pool.close());
    const controller = new AbortController();
    const { signal } = controller;
    let key;
    await new Promise((resolve) => {
      const onProgress = ({ phase }) => phase === 'key' && resolve();
      key = pool.generateKeyPair(everySet['GPV-Matrix-1024-27'], { signal, onProgress });
    });
    await Promise.all(numbers(100).map((message) => pool.sign(privateKey, message)));
    expect(asked('runItems').includes(asked('generate')[0])).toBe(false);
    controller.abort();
    await failure(() => key);
  });

  it('even a small batch is shared among the workers', async () => {
    const idle = await busyPool(3);
    onTestFinished(() => idle.close());
    await idle.signBatch(privateKey, numbers(9));
    expect(new Set(asked('runItems')).size).toBe(3);
  });

  it('a small batch is still cut up beside a long one', async () => {
    const items = Array(5000).fill({ signature, message: 'a' });
    await Promise.all([
      pool.verifyBatch(publicKey, items),
      pool.signBatch(privateKey, numbers(256)),
    ]);
    const pieces = sentGroups().filter(({ operation }) => operation === 'sign');
    expect(pieces.length).toBeGreaterThanOrEqual(pool.size);
  });
});

it('answers a long batch in order, with messages of any length', async () => {
  const messages = numbers(3000).map((text, i) => (i % 700 === 9 ? patterned(i * 900) : text));
  const signatures = await pool.signBatch(privateKey, messages);
  const items = messages.map((message, i) => ({
    signature: signatures[i % 7 ? i : i + 1],
    message,
  }));
  expect(await pool.verifyBatch(publicKey, items)).toEqual(items.map((_, i) => i % 7 !== 0));
});

it('copies a huge raw key for each worker, not for each item', async () => {
  const scheme = everySet['GPV-Matrix-128-24'];
  const pair = await scheme.generateKeyPair();
  const signature = pair.privateKey.sign('a');
  const item = { publicKey: pair.publicKey.export('raw'), signature, message: 'a' };
  expect(await pool.verifyBatch(scheme, Array(20).fill(item))).toEqual(Array(20).fill(true));
  expect(sentGroups().length).toBeLessThanOrEqual(pool.size);
});

it('fails no call by the disposal of a key that was copied with its items', async () => {
  const [single, inBatch] = await Promise.all([1, 2].map(() => glp1024.importPublicKey(rawKey)));
  const signature = privateKey.sign('a');
  const busy = pool.signBatch(privateKey, numbers(2000));
  const calls = [
    pool.verify(single, signature, 'a'),
    pool.verifyBatch(glp1024, [{ publicKey: inBatch, signature, message: 'a' }]),
  ];
  single.dispose();
  inBatch.dispose();
  expect(await Promise.all(calls)).toEqual([true, [true]]);
  await busy;
});

it('copies a batch of raw keys at the call, even if their set has yet to load', async () => {
  const verdicts = await inNode(
    async (lists) => {
      const { glp1024 } = await load('lattice-signatures');
      const pool = await (await load('lattice-signatures/pool')).createPool({ size: 1 });
      const [publicKey, signature] = lists.map((list) => Uint8Array.from(list));
      const items = ['a', 'b'].map((message) => ({ publicKey, signature, message }));
      const pending = pool.verifyBatch(glp1024, items);
      publicKey.fill(0);
      signature.fill(0);
      return pending;
    },
    [[...rawKey], [...privateKey.sign('a')]],
  );
  expect(verdicts).toEqual([true, false]);
});

it('keeps the calls around it right when a call fails halfway through its copy', async () => {
  const signed = (text) => [privateKey.sign(text), Buffer.from(text)];
  const [before, broken, after] = ['before', 'broken', 'after'].map(signed);
  const busy = numbers(100).map(() => pool.verify(publicKey, ...before));
  const { set } = Uint8Array.prototype;
  const copying = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
  copying.mockImplementationOnce(set).mockImplementationOnce(() => {
    throw new RangeError('Maximum call stack size exceeded');
  });
  const failed = failure(() => pool.verify(publicKey, ...broken));
  copying.mockRestore();
  expect(await pool.verify(publicKey, ...after)).toBe(true);
  expect(await failed).toBeInstanceOf(RangeError);
  expect(await Promise.all(busy)).not.toContain(false);
});

it('takes keys of the scalar build, and messages as they were at the call', async () => {
  configure({ simd: false });
  const scalar = await pool.generateKeyPair(glp1024).finally(() => configure({ simd: true }));
  expect(scalar.publicKey.backend).toBe('scalar');
  const messages = numbers(40).map((text) => Buffer.from(text));
  const pending = pool.signBatch(scalar.privateKey, messages);
  for (const message of messages) message.fill(0);
  expect(scalar.publicKey.verify((await pending)[39], '39')).toBe(true);
  expect(await pool.verifyBatch(scalar.publicKey, [])).toEqual([]);
});

it.each([
  ['WRONG_KEY_TYPE', () => pool.sign(publicKey, 'a')],
  ['WRONG_KEY_TYPE', () => pool.verifyBatch(privateKey, [])],
  ['INVALID_ARGUMENT', () => pool.sign({}, 'a')],
  ['INVALID_ARGUMENT', () => pool.signBatch(privateKey, ['a', 5])],
  ['INVALID_ARGUMENT', () => pool.signBatch(privateKey, 'abc')],
  ['INVALID_ARGUMENT', () => pool.verify(publicKey, new Uint8Array(), 'a', { contxt: '' })],
  ['INVALID_ARGUMENT', () => pool.generateKeyPair('GLP-1024')],
  ['INVALID_ARGUMENT', () => createPool({ size: 0 })],
  ['INVALID_ARGUMENT', () => createPool({ workers: 2 })],
  ['LIMIT_EXCEEDED', () => pool.sign(privateKey, 'a', { context: new Uint8Array(256) })],
])('rejects bad input with %s, and goes on working', async (code, call) => {
  expect(await failure(call)).toMatchObject({ name: 'LatticeError', code });
  expect(publicKey.verify(await pool.sign(privateKey, 'a'), 'a')).toBe(true);
});

it('reports the progress of a large key, and gives it up on abort', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = ({ loaded }) => loaded > 0 && controller.abort();
  const making = () => pool.generateKeyPair(everySet['GPV-Matrix-1024-27'], { signal, onProgress });
  expect(await failure(making)).toBe(signal.reason);
  expect(asked('abort').length).toBe(1);
  expect((await pool.signBatch(privateKey, numbers(9))).length).toBe(9);
});

it('replaces workers that die, busy or idle, and answers every call', async () => {
  const pool = await busyPool(2);
  await pool.signBatch(privateKey, numbers(10));
  const first = [...new Set(asked('runItems'))];
  // The pool hears of this death only after it has given that worker a task.
  first[0].terminate();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  const settled = Promise.allSettled(numbers(6).map((message) => pool.sign(privateKey, message)));
  const failed = (await settled).filter(({ status }) => status === 'rejected');
  expect(new Set(failed.map(({ reason }) => reason.code))).toEqual(new Set(['WORKER_FAILED']));
  expect(failed.length).toBeLessThan(6);

  await first[1].terminate();
  await sleep(0);
  posts.mockClear();
  await pool.signBatch(privateKey, numbers(10));
  expect(new Set([...first, ...asked('runItems')]).size).toBe(4);
  await pool.close();
});

it('starts more workers only when work waits, and ends them all', async () => {
  const large = await createPool({ size: 32 });
  for (const message of numbers(20)) await large.sign(privateKey, message);
  expect(asked('ping').length).toBe(1);
  await Promise.all(numbers(32).map((message) => large.sign(privateKey, message)));
  await large.close();
  expect(asked('ping').length).toBeGreaterThan(1);
  expect(asked('ping').length).toBeLessThan(8);
  expect(asked('ping').filter(({ threadId }) => threadId !== -1)).toEqual([]);
  await (await busyPool(5)).close();
});

it('bounds its queue, and answers what it has accepted before it closes', async () => {
  const small = await createPool({ size: 1, maxQueue: 3 });
  const calls = Promise.allSettled(numbers(5).map((message) => small.sign(privateKey, message)));
  const closed = small.close();
  expect((await failure(() => small.sign(privateKey, 'a'))).code).toBe('POOL_CLOSED');
  const outcomes = (await calls).map(({ status, reason }) => reason?.code ?? status);
  expect(outcomes).toEqual(['fulfilled', 'fulfilled', 'fulfilled', 'POOL_FULL', 'POOL_FULL']);
  await Promise.all([closed, small.close()]);
  expect(asked('forgetAllKeys').map(({ threadId }) => threadId)).toEqual([-1]);
});

it('keeps only so much of a large batch for the next, and nothing once it is closed', async () => {
  const [open, closed] = await inNode(
    async () => {
      const { glp1024 } = await load('lattice-signatures');
      const pool = await (await load('lattice-signatures/pool')).createPool({ size: 2 });
      const { publicKey } = await glp1024.generateKeyPair();
      const item = { signature: new Uint8Array(), message: new Uint8Array(50_000) };
      const live = async () => {
        await new Promise((resume) => setTimeout(resume));
        gc();
        gc();
        return process.memoryUsage().external;
      };
      const before = await live();
      // One small batch, and then one of many times the limit.
      for (const count of [40, 2000]) await pool.verifyBatch(publicKey, Array(count).fill(item));
      const open = await live();
      await pool.close();
      return [open - before, (await live()) - before];
    },
    undefined,
    { flags: ['--expose-gc'] },
  );
  expect(open).toBeGreaterThan(2e6);
  expect(open).toBeLessThan(18e6);
  expect(closed).toBeLessThan(1e6);
});

it('keeps Node alive only while it works, and lets go of keys that are collected', async () => {
  const forgotten = await inNode(
    async () => {
      const { Worker } = await load('node:worker_threads');
      const { postMessage } = Worker.prototype;
      let forgotten = 0;
      Worker.prototype.postMessage = function (message, transfer) {
        if (message.name === 'forgetKey') forgotten++;
        postMessage.call(this, message, transfer);
      };
      const { glp1024 } = await load('lattice-signatures');
      const pool = await (await load('lattice-signatures/pool')).createPool({ size: 2 });
      for (let i = 0; i < 50; i++) {
        await pool.sign((await glp1024.generateKeyPair()).privateKey, 'a');
      }
      gc();
      await new Promise((resume) => setTimeout(resume, 50));
      return forgotten;
    },
    undefined,
    { flags: ['--expose-gc'], timeout: 60_000 },
  );
  expect(forgotten).toBeGreaterThan(45);
});

const bogusItems = numbers(5000).map((message) => ({ signature: patterned(2328), message }));

it.each([
  ['signBatch', (options) => pool.signBatch(privateKey, numbers(5000), options)],
  ['verifyBatch', (options) => pool.verifyBatch(publicKey, bogusItems, options)],
  [
    'verifyBatch under one raw key',
    (options) => {
      const items = bogusItems.map((item) => ({ ...item, publicKey: rawKey }));
      return pool.verifyBatch(glp1024, items, options);
    },
  ],
])('gives up the rest of a %s on abort', async (_, call) => {
  expect(await failure(() => call({ signal: AbortSignal.abort('early') }))).toBe('early');
  expect(asked('runItems')).toEqual([]);
  const controller = new AbortController();
  const pending = failure(() => call({ signal: controller.signal }));
  controller.abort('late');
  expect(await pending).toBe('late');
  // Had the rest stayed, it would have taken turns with this batch.
  await pool.signBatch(privateKey, numbers(5000));
  expect(sentItems() - 5000).toBeLessThan(2000);
});

it('ends, on close, a worker whose call was aborted', async () => {
  const small = await createPool({ size: 1 });
  const controller = new AbortController();
  const { signal } = controller;
  const pending = failure(() => small.generateKeyPair(everySet['BG-532'], { signal }));
  while (asked('generate').length === 0) await new Promise(setImmediate);
  controller.abort();
  expect(await pending).toBe(signal.reason);
  await small.close();
  expect(asked('generate').map(({ threadId }) => threadId)).toEqual([-1]);
  expect(asked('forgetAllKeys')).toEqual(asked('generate'));
});

it('listens once to a signal that many calls share, and aborts them all', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const calls = () => numbers(50).map((message) => pool.sign(privateKey, message, { signal }));
  const first = calls();
  expect(getEventListeners(signal, 'abort').length).toBe(1);
  await Promise.all(first);
  expect(getEventListeners(signal, 'abort').length).toBe(0);
  const second = Promise.allSettled(calls());
  controller.abort('stop');
  expect(new Set((await second).map(({ reason }) => reason))).toEqual(new Set(['stop']));
});

it("runs NODE_OPTIONS's preloads in its workers, and not those of the command line", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'lattice-preload-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [variable, flag] = ['variable', 'flag'].map((name) => {
    const path = join(folder, `${name}.cjs`);
    writeFileSync(
      path,
      `if (!require('worker_threads').isMainThread) require('fs').writeFileSync(__filename + '.ran', '');`,
    );
    return path;
  });
  await inNode(
    async () => {
      await (await (await load('lattice-signatures/pool')).createPool({ size: 1 })).close();
      return true;
    },
    undefined,
    { flags: ['--require', flag], env: { NODE_OPTIONS: `--require ${JSON.stringify(variable)}` } },
  );
  expect([variable, flag].map((path) => existsSync(`${path}.ran`))).toEqual([true, false]);
});
