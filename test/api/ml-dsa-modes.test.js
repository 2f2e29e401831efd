import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { sha512 } from '@noble/hashes/sha2.js';
import { ml_dsa65 as peer } from '@noble/post-quantum/ml-dsa.js';
import {
  computeMu,
  computeMuStream,
  glp1024,
  importKey,
  mlDsa65,
  signMu,
  signPrehashed,
  verifyMu,
  verifyPrehashed,
} from 'lattice-signatures';
import { expect, it } from 'vitest';
import { failure, seedOf } from '../support/sets.js';

const { privateKey, publicKey } = await mlDsa65.generateKeyPair({ seed: seedOf(9) });
const { secretKey: expanded } = peer.keygen(seedOf(9));
const [message, context] = [Buffer.from('hello'), Buffer.from('context')];
const options = { context, deterministic: true };
const digest = createHash('sha512').update(message).digest();

it('signs a digest as HashML-DSA, apart from messages and from other hashes', () => {
  const signature = signPrehashed(privateKey, digest, { hash: 'SHA-512', ...options });
  expect(signature).toEqual(
    peer.prehash(sha512).sign(message, expanded, { context, extraEntropy: false }),
  );
  expect(verifyPrehashed(publicKey, signature, digest, { hash: 'SHA-512', context })).toBe(true);
  expect(verifyPrehashed(publicKey, signature, digest, { hash: 'SHA3-512', context })).toBe(false);
  expect(publicKey.verify(signature, digest, { context })).toBe(false);
});

it('signs μ as it signs the message', async () => {
  const mu = computeMu(publicKey, message, { context });
  await mlDsa65.generateKeyPair();
  const signature = signMu(privateKey, mu, { deterministic: true });
  expect(signature).toEqual(privateKey.sign(message, options));
  await mlDsa65.generateKeyPair();
  expect(verifyMu(publicKey, signature, mu)).toBe(true);
  expect(verifyMu(publicKey, signature, computeMu(publicKey, message))).toBe(false);
});

it('refuses a wrong digest, hash or key', async () => {
  const glp = await glp1024.generateKeyPair();
  for (const [code, call] of [
    ['INVALID_ARGUMENT', () => signPrehashed(privateKey, digest, { hash: 'SHA-256' })],
    ['INVALID_ARGUMENT', () => signPrehashed(privateKey, digest, { hash: 'constructor' })],
    ['INVALID_ARGUMENT', () => signPrehashed(privateKey, digest)],
    ['INVALID_ARGUMENT', () => signMu(privateKey, digest.subarray(1))],
    ['WRONG_KEY_TYPE', () => signMu(publicKey, digest)],
    ['UNSUPPORTED', () => signMu(glp.privateKey, digest)],
  ]) {
    expect((await failure(call)).code).toBe(code);
  }
});

it('takes an expanded key, which has no seed but still goes into DER and PEM', async () => {
  const key = await mlDsa65.importPrivateKey(expanded);
  for (const format of ['raw', 'jwk']) {
    expect((await failure(() => key.export(format))).code).toBe('NO_SEED');
  }
  expect(key.export('der').slice(-expanded.length)).toEqual(expanded);
  for (const same of [key, await importKey(key.export('pem'))]) {
    expect(same.sign(message, options)).toEqual(privateKey.sign(message, options));
  }
});

it.each([
  ['tr', 70, /tr is not/],
  ['s1', 128, /out of range/],
  ['t0', 4000, /t0 does not/],
])('refuses an expanded key with a wrong %s at import', async (_, at, cause) => {
  const damaged = expanded.slice();
  damaged[at] = damaged[at] === 255 ? 254 : 255;
  const error = await failure(() => mlDsa65.importPrivateKey(damaged));
  expect(error).toMatchObject({ code: 'INVALID_KEY', message: expect.stringMatching(cause) });
  expect(publicKey.verify(privateKey.sign(message), message)).toBe(true);
});

it('computes μ of a stream as of the whole, while other calls come between its pieces', async () => {
  const other = await mlDsa65.generateKeyPair();
  const long = Buffer.alloc(3e6, 'abc');
  const loaded = [];
  function onProgress(progress) {
    loaded.push(progress.loaded);
    other.privateKey.sign('between');
  }
  const mu = await computeMuStream(publicKey, new Blob([long]), { context, onProgress });
  expect([mu, loaded.at(-1)]).toEqual([computeMu(publicKey, long, { context }), long.length]);
  expect(peer.verify(signMu(privateKey, mu), long, publicKey.export('raw'), { context })).toBe(
    true,
  );
  expect(await computeMuStream(publicKey, new Blob([]))).toEqual(computeMu(publicKey, ''));
});

it('refuses to compute μ of a stream with a wrong key or option, and ends the stream', async () => {
  const glp = await glp1024.generateKeyPair();
  for (const [key, options, expected] of [
    [privateKey, undefined, 'WRONG_KEY_TYPE'],
    [glp.publicKey, undefined, 'UNSUPPORTED'],
    [publicKey, { deterministic: true }, 'INVALID_ARGUMENT'],
    [publicKey, { signal: AbortSignal.abort({ code: 'stop' }) }, 'stop'],
  ]) {
    const stream = Readable.from(['a']);
    const { code } = await failure(() => computeMuStream(key, stream, options));
    expect([code, stream.destroyed]).toEqual([expected, true]);
  }
});
