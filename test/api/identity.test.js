import { createHash } from 'node:crypto';
import { glp1024, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { everySet, failure, sampleSets, seedOf } from '../support/sets.js';

const publicKeyOf = async (scheme, byte) =>
  (await scheme.generateKeyPair({ seed: seedOf(byte) })).publicKey;

it.each(sampleSets)('$name tells its public keys apart', async (scheme) => {
  const [key, other] = [await publicKeyOf(scheme, 1), await publicKeyOf(scheme, 2)];
  const copy = await scheme.importPublicKey(key.export('raw'));
  expect([key, copy, other].map((each) => key.equals(each))).toEqual([true, true, false]);
  const hash = createHash('sha256').update(key.export('der')).digest('hex');
  expect(await copy.fingerprint()).toBe(hash);
});

it('tells apart the same bytes in two sets, and a composite key from its half', async () => {
  const key = await publicKeyOf(everySet['GLP-I'], 1);
  const twin = await everySet['GLP-I-Basic'].importPublicKey(key.export('raw'));
  expect(key.equals(twin)).toBe(false);
  expect(await key.fingerprint()).not.toBe(await twin.fingerprint());

  const { publicKey } = await compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair();
  const half = await mlDsa44.importPublicKey(publicKey.export('raw').subarray(0, 1312));
  expect([publicKey.equals(half), half.equals(publicKey)]).toEqual([false, false]);
});

it('refuses what is no live public key, and an option', async () => {
  const { privateKey, publicKey } = await glp1024.generateKeyPair();
  const gone = await publicKeyOf(glp1024, 1);
  const begun = gone.fingerprint();
  gone.dispose();
  expect(await begun).toMatch(/^[\da-f]{64}$/);
  for (const [action, code] of [
    [() => publicKey.equals(publicKey.export('raw')), 'INVALID_ARGUMENT'],
    [() => publicKey.equals(), 'INVALID_ARGUMENT'],
    [() => publicKey.equals(publicKey, publicKey), 'INVALID_ARGUMENT'],
    [() => publicKey.equals(privateKey), 'WRONG_KEY_TYPE'],
    [() => publicKey.equals(gone), 'KEY_DISPOSED'],
    [() => gone.fingerprint(), 'KEY_DISPOSED'],
    [() => publicKey.fingerprint('sha512'), 'INVALID_ARGUMENT'],
  ]) {
    expect((await failure(action)).code, `${action}`).toBe(code);
  }
});

it('says that a fingerprint needs crypto.subtle', async () => {
  const key = await publicKeyOf(glp1024, 1);
  vi.stubGlobal('crypto', {});
  onTestFinished(vi.unstubAllGlobals);
  expect((await failure(() => key.fingerprint())).message).toMatch(/^Fingerprints need.*HTTPS/);
});
