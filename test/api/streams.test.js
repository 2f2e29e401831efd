import { getEventListeners } from 'node:events';
import { Readable } from 'node:stream';
import { glp1024 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { failure, patterned, sampleSets } from '../support/sets.js';

const { privateKey, publicKey } = await glp1024.generateKeyPair();
const deterministic = true;
const message = patterned(2_500_000);

async function* chunksOf(whole, size) {
  for (let at = 0; at < whole.length; at += size) yield whole.slice(at, at + size);
}

describe('a stream', () => {
  const expected = privateKey.sign(message, { context: 'c', deterministic });
  const sources = {
    Blob: () => new Blob([message]),
    ReadableStream: () => new Blob([message]).stream(),
    'Node stream': () => Readable.from(chunksOf(message, 70_001)),
    generator: () => chunksOf(message, 999),
    'single chunk': () => chunksOf(message, message.length),
  };

  it.each(Object.entries(sources))('from a %s is signed like its bytes', async (_, source) => {
    expect(await privateKey.signStream(source(), { context: 'c', deterministic })).toEqual(
      expected,
    );
    expect(await publicKey.verifyStream(expected, source(), { context: 'c' })).toBe(true);
    expect(await publicKey.verifyStream(expected, source())).toBe(false);
  });

  it('may be empty, or text that is cut inside a character', async () => {
    for (const text of ['', 'a😀😀é\ud83d😀\ud83d']) {
      const whole = privateKey.sign(text, { deterministic });
      expect(await privateKey.signStream(chunksOf(text, 1), { deterministic })).toEqual(whole);
    }
  });

  it('reports its progress in bytes', async () => {
    const reports = [];
    await privateKey.signStream(new Blob([message]), { onProgress: (p) => reports.push(p) });
    expect(reports.length).toBeGreaterThan(1);
    expect(reports.at(-1)).toEqual({ phase: 'message', loaded: 2_500_000, total: 2_500_000 });
  });

  it('checks the signature and context as they were at the call', async () => {
    const [signature, context] = [Buffer.from(expected), Buffer.from('c')];
    const verdict = publicKey.verifyStream(signature, sources.generator(), { context });
    signature.fill(0);
    context.fill(0);
    expect(await verdict).toBe(true);
    expect(await publicKey.verifyStream(expected.subarray(1), sources.Blob())).toBe(false);
  });

  it('is cancelled by an abort, even while it is stalled', async () => {
    const controller = new AbortController();
    let cancelled;
    const stalled = new ReadableStream({
      cancel(reason) {
        cancelled = reason;
      },
    });
    const pending = privateKey.signStream(stalled, { signal: controller.signal });
    controller.abort();
    expect(await failure(() => pending)).toBe(controller.signal.reason);
    expect(cancelled).toBe(controller.signal.reason);
    expect(stalled.locked).toBe(false);
  });

  it('lets a timer abort a source that never waits', async () => {
    let closed = false;
    async function* endless() {
      try {
        for (;;) yield 'more';
      } finally {
        closed = true;
      }
    }
    const signal = AbortSignal.timeout(5);
    expect((await failure(() => privateKey.signStream(endless(), { signal }))).name).toBe(
      'TimeoutError',
    );
    await expect.poll(() => closed).toBe(true);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('listens once to a signal that many streams share', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const calls = Array.from({ length: 20 }, () =>
      failure(() => privateKey.signStream(new ReadableStream(), { signal })),
    );
    await expect.poll(() => getEventListeners(signal, 'abort').length).toBe(1);
    controller.abort();
    expect(new Set(await Promise.all(calls))).toEqual(new Set([signal.reason]));
  });

  it("passes on its source's error, and refuses what is no stream", async () => {
    const cause = new Error('disk');
    const broken = new ReadableStream({ pull: (controller) => controller.error(cause) });
    expect(await failure(() => privateKey.signStream(broken))).toBe(cause);
    const locked = new ReadableStream();
    locked.getReader();
    for (const source of [undefined, 'text', message, locked, chunksOf([1, 2], 1)]) {
      expect((await failure(() => privateKey.signStream(source))).code).toBe('INVALID_ARGUMENT');
    }
  });
});

describe.each(sampleSets)('streams of $name', (scheme) => {
  it('interleave with each other and with other calls', async () => {
    const pairs = await Promise.all([1, 2, 3].map(() => scheme.generateKeyPair()));
    const [{ privateKey: bystander }] = pairs;
    const onProgress = () => bystander.sign('meanwhile');
    const text = (i) => `${i}`.repeat(1000);
    const signatures = await Promise.all(
      pairs.map((pair, i) => pair.privateKey.signStream(chunksOf(text(i), 101), { onProgress })),
    );
    const verdicts = await Promise.all(
      pairs.map((pair, i) => pair.publicKey.verifyStream(signatures[i], chunksOf(text(i), 333))),
    );
    expect(verdicts).toEqual([true, true, true]);
    expect(pairs[2].publicKey.verify(signatures[2], text(2))).toBe(true);
  });

  it('fail if their key is disposed meanwhile', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const onProgress = () => privateKey.dispose();
    const error = await failure(() => privateKey.signStream(chunksOf('a', 1), { onProgress }));
    expect(error.code).toBe('KEY_DISPOSED');
  });
});
