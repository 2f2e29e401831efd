import { createHash } from 'node:crypto';
import { inspect, isDeepStrictEqual } from 'node:util';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { transform } from 'esbuild';
import { falcon512, glp1024, mlDsa44, mlDsa65, mlDsa87 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { createPool } from 'lattice-signatures/pool';
import { install } from 'lattice-signatures/webcrypto';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { everySet, failure, sampleSets, seedOf } from '../support/sets.js';
import { hideNativeMlDsa } from '../webcrypto/without-native.js';

const hybrid = compositeSchemes['MLDSA44-Ed25519-SHA512'];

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

  const { publicKey } = await hybrid.generateKeyPair();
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

describe('deep comparison', () => {
  function expectAlike(a, b, alike) {
    expect(isDeepStrictEqual(a, b)).toBe(alike);
    (alike ? expect(a) : expect(a).not).toEqual(b);
    (alike ? expect(a) : expect(a).not).toStrictEqual(b);
  }

  it.each([...sampleSets, falcon512, hybrid])('goes by the key, in $name', async (scheme) => {
    const [pair, other] = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
    const privateKey = await scheme.importPrivateKey(pair.privateKey.export('pem'));
    const publicKey = await scheme.importPublicKey(pair.publicKey.export('der'));
    await privateKey.signStream(new Blob(['use changes nothing']));
    expectAlike(pair, { privateKey, publicKey }, true);
    expectAlike(pair.publicKey, other.publicKey, false);
    expectAlike(pair.privateKey, other.privateKey, false);
    for (const each of [pair, other]) each.publicKey.dispose();
    expectAlike(pair.publicKey, other.publicKey, false);
    expectAlike(pair.privateKey, other.privateKey, false);
  });

  it('sees each half of a composite key', async () => {
    const rawKey = async () => (await hybrid.generateKeyPair()).publicKey.export('raw');
    const [a, b] = [await rawKey(), await rawKey()];
    const mixed = Buffer.concat([a.subarray(0, 1312), b.subarray(1312)]);
    for (const raw of [a, b]) {
      expectAlike(await hybrid.importPublicKey(raw), await hybrid.importPublicKey(mixed), false);
    }
  });

  it("goes by the key and its attributes, for WebCrypto's", async () => {
    hideNativeMlDsa();
    install();
    const from = (format, bytes, extractable, usage) =>
      crypto.subtle.importKey(format, bytes, 'ML-DSA-44', extractable, [usage]);
    const key = await from('raw-seed', seedOf(1), true, 'sign');
    const raw = (await publicKeyOf(mlDsa44, 1)).export('raw');
    expectAlike(key, await from('raw-seed', seedOf(1), true, 'sign'), true);
    expectAlike(key, await from('raw-seed', seedOf(2), true, 'sign'), false);
    expectAlike(key, await from('raw-seed', seedOf(1), false, 'sign'), false);
    expectAlike(key, await from('raw-public', raw, true, 'verify'), false);
    expect(JSON.stringify(key)).toBe('{}');
  });

  it('adds nothing to JSON, and one word to what is printed', async () => {
    const pair = await mlDsa44.generateKeyPair();
    expect(Object.keys(JSON.parse(JSON.stringify(pair.publicKey)))).toEqual([
      'scheme',
      'type',
      'backend',
    ]);
    expect(inspect(pair.publicKey)).toMatch(/identity\)\]?: \[Getter\]/);
    expect(inspect(pair)).not.toMatch(/dispose/);
  });
});

describe("export('expanded')", () => {
  it.each([
    [mlDsa44, ml_dsa44],
    [mlDsa65, ml_dsa65],
    [mlDsa87, ml_dsa87],
  ])("gives noble's key, from a seed and from itself", async (scheme, peer) => {
    const { privateKey } = await scheme.generateKeyPair({ seed: seedOf(3) });
    const { secretKey } = peer.keygen(seedOf(3));
    const again = await scheme.importPrivateKey(secretKey);
    privateKey.export('expanded').fill(0);
    expect([privateKey.export('expanded'), again.export('expanded')]).toEqual([
      secretKey,
      secretKey,
    ]);
  });

  it('is refused for other schemes, public keys and a passphrase', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    for (const [key, options, code] of [
      [(await glp1024.generateKeyPair()).privateKey, undefined, 'UNSUPPORTED'],
      [(await falcon512.generateKeyPair()).privateKey, undefined, 'UNSUPPORTED'],
      [publicKey, undefined, 'INVALID_ARGUMENT'],
      [privateKey, { passphrase: 'secret' }, 'INVALID_ARGUMENT'],
    ]) {
      expect((await failure(() => key.export('expanded', options))).code).toBe(code);
    }
  });
});

describe('using', () => {
  /** Node 20 has the symbols, but not the syntax. */
  async function compiled(source) {
    const { code } = await transform(`globalThis.result = ${source}`, { target: 'es2022' });
    return new Function('globalThis', `${code}; return globalThis.result`)({});
  }

  it.each([mlDsa44, hybrid])('disposes of both keys of a pair of $name', async (scheme) => {
    const use = await compiled(`async (scheme) => {
      using pair = await scheme.generateKeyPair();
      pair.privateKey.export('raw');
      return pair;
    }`);
    for (const key of Object.values(await use(scheme))) {
      expect((await failure(() => key.export('raw'))).code).toBe('KEY_DISPOSED');
    }
  });

  it('closes a pool, once it has answered', async () => {
    const use = await compiled(`async (createPool, scheme, events) => {
      await using pool = await createPool({ size: 1 });
      pool.generateKeyPair(scheme).then((pair) => events.push(typeof pair[Symbol.dispose]));
      return pool;
    }`);
    const events = [];
    const pool = await use(createPool, mlDsa44, events);
    expect(events).toEqual(['function']);
    expect((await failure(() => pool.generateKeyPair(mlDsa44))).code).toBe('POOL_CLOSED');
  });
});
