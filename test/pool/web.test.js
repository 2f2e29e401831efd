// The browser's pool, with its workers played on this thread.
import { afterEach, expect, it, vi } from 'vitest';
import { createPool } from '../../dist/pool.js';
import { serve } from '../../ts/pool/service.ts';
import { everySet, failure } from '../support/sets.js';

class LocalWorker extends EventTarget {
  postMessage = serve({
    postMessage: (data) => this.dispatchEvent(new MessageEvent('message', { data })),
  });
  terminate() {}
}

function onCores(hardwareConcurrency) {
  vi.stubGlobal('Worker', LocalWorker);
  vi.stubGlobal('navigator', { hardwareConcurrency });
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

it.each([
  [6, undefined, 6],
  [64, undefined, 16],
  [64, 40, 40],
])('on %i cores and asked for %s, has the size %i', async (cores, size, expected) => {
  onCores(cores);
  const pool = await createPool({ size });
  expect(pool.size).toBe(expected);
  await pool.close();
});

it('names its size when a worker gets no memory for a set, and goes on once there is some', async () => {
  onCores(1);
  const { privateKey, publicKey } = await everySet['ML-DSA-44'].generateKeyPair();
  const pool = await createPool();
  vi.spyOn(WebAssembly, 'instantiate').mockRejectedValueOnce(new RangeError('Out of memory'));
  const { code, message } = await failure(() => pool.sign(privateKey, 'a'));
  expect([code, message]).toEqual(['OUT_OF_MEMORY', expect.stringMatching(/a smaller pool/)]);
  expect(publicKey.verify(await pool.sign(privateKey, 'a'), 'a')).toBe(true);
  await pool.close();
});

it('goes on with its first worker if no other will start', async () => {
  onCores(4);
  const { privateKey } = await everySet['ML-DSA-44'].generateKeyPair();
  const pool = await createPool();
  vi.stubGlobal('Worker', undefined);
  expect((await pool.signBatch(privateKey, Array(200).fill('a'))).length).toBe(200);
  await pool.close();
});
