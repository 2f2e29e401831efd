import { configure } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { readLayout } from '../../ts/engine/binding.ts';
import { watchInstances } from '../support/instances.js';
import { everySet, failure, patterned, sampleSets } from '../support/sets.js';

const watcher = watchInstances();

const memoryOf = (exports) => Buffer.from(exports.memory.buffer);

const privateRegion = (exports) => readLayout(exports).privateKey;

/** Up to 64 windows of `secret`, each too varied to turn up by chance. */
function samples(secret) {
  const windows = [];
  const stride = Math.max(32, 32 * Math.floor(secret.length / 2048));
  for (let at = 0; at + 32 <= secret.length; at += stride) {
    const window = Buffer.from(secret.subarray(at, at + 32));
    if (new Set(window).size > 2) windows.push(window);
  }
  return windows;
}

describe.each([true, false])('with simd: %s', (simd) => {
  it.each(sampleSets)('dispose leaves no secret of $name in wasm memory', async (scheme) => {
    configure({ simd });
    const seed = patterned(32).map((byte) => byte * 7 + 1);
    const { privateKey, publicKey } = await scheme.generateKeyPair({ seed });
    const exports = watcher.instances.at(-1);
    const secrets = samples(privateRegion(exports));
    const signature = privateKey.sign('hello');
    const left = () => secrets.filter((secret) => memoryOf(exports).includes(secret));
    expect(left().length).toBeGreaterThan(4);
    privateKey.dispose();
    expect(left()).toEqual([]);
    expect(memoryOf(exports).includes(seed.subarray(0, 12))).toBe(false);
    expect(privateRegion(exports).every((byte) => byte === 0)).toBe(true);
    expect(publicKey.verify(signature, 'hello')).toBe(true);
  });
});

describe.each(sampleSets)('a disposed $name key', (scheme) => {
  it('refuses every use, and leaves other keys working', async () => {
    const other = await scheme.generateKeyPair();
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const verifier = await scheme.importPublicKey(publicKey.export('raw'));
    publicKey.dispose();
    const signature = privateKey.sign('hello');
    expect(verifier.verify(signature, 'hello')).toBe(true);
    other.privateKey.sign('resident');
    privateKey[Symbol.dispose]();
    privateKey.dispose();
    for (const use of [
      () => privateKey.sign('hello'),
      () => privateKey.signStream(new Blob([])),
      () => privateKey.export('raw'),
      () => privateKey.export('pem', { passphrase: 'a' }),
      () => publicKey.verify(signature, 'hello'),
      () => publicKey.verifyBatch([]),
      () => publicKey.export('raw'),
    ]) {
      expect((await failure(use)).code).toBe('KEY_DISPOSED');
    }
    expect(other.publicKey.verify(other.privateKey.sign('hello'), 'hello')).toBe(true);
  });
});

describe('a matrix key that takes a while', () => {
  const large = everySet['GPV-Matrix-512-24'];

  it('reports progress between turns of the event loop, and leaves other keys whole', async () => {
    configure({ simd: true });
    const small = await everySet['GPV-Matrix-128-24'].generateKeyPair();
    const signature = small.privateKey.sign('hello');
    const copy = signature.slice();
    const fractions = [];
    let turns = 0;
    const timer = setInterval(() => turns++);
    const onProgress = ({ loaded, total }) => fractions.push(loaded / total);
    await large.generateKeyPair({ onProgress }).finally(() => clearInterval(timer));
    expect(turns).toBeGreaterThan(0);
    expect(fractions.length).toBeGreaterThan(2);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
    expect(signature).toEqual(copy);
    expect(small.publicKey.verify(signature, 'hello')).toBe(true);
  });

  it('is wiped when it is aborted', async () => {
    const controller = new AbortController();
    const onProgress = ({ loaded }) => loaded > 0 && controller.abort();
    const { signal } = controller;
    expect(await failure(() => large.generateKeyPair({ signal, onProgress }))).toBe(signal.reason);
    expect(privateRegion(watcher.instances.at(-1)).every((byte) => byte === 0)).toBe(true);
  });
});
