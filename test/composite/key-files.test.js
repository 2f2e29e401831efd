import { createHash, generateKeyPairSync } from 'node:crypto';
import { importKey, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { tlv } from '../key-files/samples.js';
import { seedOf } from '../support/sets.js';
import { brainpool, ed448, ed25519, flipped, p256, pairOf, refusal, rsa, sets } from './support.js';

const rawOf = async (scheme, type = 'privateKey') =>
  Buffer.from((await pairOf(scheme))[type].export('raw'));

/** The key's PKCS#8, with other contents. */
async function pkcs8Of(scheme, privateKey, publicKey) {
  const [, algorithm] = parseDer((await pairOf(scheme)).privateKey.export('der')).members;
  return tlv(
    0x30,
    tlv(2, [publicKey ? 1 : 0]),
    tlv(0x30, algorithm.content),
    tlv(4, privateKey),
    publicKey ? tlv(0x81, [0], publicKey) : [],
  );
}

it.each(sets)('$name reads what it writes', async ({ scheme }) => {
  const { privateKey, publicKey } = await pairOf(scheme);
  for (const format of ['raw', 'der', 'pem']) {
    const key = await scheme.importPrivateKey(privateKey.export(format));
    expect(key.export('raw')).toEqual(privateKey.export('raw'));
    expect(key.publicKey.equals(publicKey)).toBe(true);
    const verifier = await scheme.importPublicKey(publicKey.export(format));
    expect(await verifier.verifyAsync(await key.signAsync('a'), 'a')).toBe(true);
  }
  for (const key of [privateKey, publicKey]) {
    const found = await importCompositeKey(`\ufeff${key.export('pem').replaceAll('\n', '\r\n')}`);
    expect([found.scheme, found.type]).toEqual([scheme, key.type]);
  }
  const hash = createHash('sha256').update(publicKey.export('der'));
  expect(await publicKey.fingerprint()).toBe(hash.digest('hex'));
});

it('finds the public point of a private key, whether its y is even or odd', async () => {
  const parities = new Set();
  while (parities.size < 2) {
    const { privateKey, publicKey } = await p256.generateKeyPair();
    const imported = await p256.importPrivateKey(privateKey.export('raw'));
    expect(imported.publicKey.export('raw')).toEqual(publicKey.export('raw'));
    parities.add(publicKey.export('raw').at(-1) & 1);
  }
});

it('takes a raw key of Ed448 as one, though 72 of its 89 bytes are letters', async () => {
  const raw = new Uint8Array(89).fill(0x61).fill(0xff, 0, 17);
  expect((await ed448.importPrivateKey(raw)).export('raw')).toEqual(raw);
});

it('encrypts', async () => {
  const { privateKey, publicKey } = await pairOf(p256);
  const pem = await privateKey.export('pem', { passphrase: 'right' });
  expect((await importCompositeKey(pem, { passphrase: 'right' })).publicKey.equals(publicKey)).toBe(
    true,
  );
  expect(await refusal(() => importCompositeKey(pem))).toMatch(/^PASSPHRASE_REQUIRED/);
  expect(await refusal(() => privateKey.export('pem', { passphrase: undefined }))).toMatch(
    /^INVALID_ARGUMENT: The passphrase/,
  );
});

it('reads a file as a file, though it has the length of a raw key', async () => {
  const file = (await pairOf(ed25519)).privateKey.export('der');
  expect(file.length).toBe((await rawOf(p256)).length);
  expect(await refusal(() => p256.importPrivateKey(file))).toMatch(/^WRONG_SCHEME.*Ed25519/);
  expect(await refusal(() => ed25519.importPrivateKey(file.subarray(0, 64)))).toMatch(/cut short/);
});

it('checks a public key that comes with the private one', async () => {
  const [secret, open] = [await rawOf(p256), await rawOf(p256, 'publicKey')];
  expect((await importCompositeKey(await pkcs8Of(p256, secret, open))).type).toBe('private');
  for (const at of [0, -1]) {
    const file = await pkcs8Of(p256, secret, flipped(open, at));
    expect(await refusal(() => importCompositeKey(file))).toMatch(/^INVALID_KEY.*inconsistent/);
  }
});

describe('a mistake is named:', async () => {
  const { privateKey, publicKey } = await pairOf(p256);
  const plain = await mlDsa44.generateKeyPair();
  const [ec, point] = [await rawOf(p256), await rawOf(p256, 'publicKey')];
  const withSeed = (half) => Buffer.concat([seedOf(1), half]);
  const inFile = async (scheme, half) => importCompositeKey(await pkcs8Of(scheme, withSeed(half)));
  const withScalar = (byte) => p256.importPrivateKey(Buffer.from(ec).fill(byte, 39, 71));
  const jwk = (alg) => ({ ...plain.publicKey.export('jwk'), alg });
  const pkcs1 = (await rawOf(rsa)).subarray(32);
  const rsaPublic = await rawOf(rsa, 'publicKey');
  const opensslKey = (type, options, form) =>
    generateKeyPairSync(type, options).privateKey.export({ type: form, format: 'der' });

  // biome-ignore format: a table
  it.each([
    ['a composite key to importKey', () => importKey(publicKey.export('pem')), /^WRONG_SCHEME.*MLDSA44-ECDSA-P256-SHA256.*importCompositeKey/],
    ['a composite key to ML-DSA', () => mlDsa44.importPrivateKey(privateKey.export('der')), /^WRONG_SCHEME.*importCompositeKey/],
    ['a plain key to importCompositeKey', () => importCompositeKey(plain.publicKey.export('pem')), /^WRONG_SCHEME.*ML-DSA-44.*Use importKey/],
    ['a plain JWK', () => p256.importPublicKey(jwk('ML-DSA-44')), /^WRONG_SCHEME/],
    ['another set', () => ed25519.importPublicKey(publicKey.export('der')), /^WRONG_SCHEME.*P256/],
    ['a public file for a private key', () => p256.importPrivateKey(publicKey.export('pem')), /^WRONG_KEY_TYPE/],
    ['a raw private key for a public one', () => p256.importPublicKey(ec), /^WRONG_KEY_TYPE/],
    ['a raw key to importCompositeKey', () => importCompositeKey(point), /^INVALID_KEY.*own scheme's import/],
    ['a seed alone', () => rsa.importPrivateKey(seedOf(1)), /^INVALID_KEY.*1786 to 1802 bytes long, not 32/],
    ['a seed in hex', () => ed25519.importPrivateKey(Buffer.from('a1'.repeat(32))), /^INVALID_KEY.*64 bytes of text/],
    ['a seed to generate from', () => p256.generateKeyPair({ seed: seedOf(1) }), /^UNSUPPORTED.*seed/],
    ["a JWK by the RFC's name", () => importCompositeKey(jwk(p256.name)), /^UNSUPPORTED.*JWK/],
    ["a JWK by JOSE's name", () => p256.importPublicKey(jwk('ML-DSA-44-ES256')), /^UNSUPPORTED.*JWK/],
    ['a public JWK asked for', () => publicKey.export('jwk'), /^UNSUPPORTED.*JWK/],
    ['a private JWK asked for', () => privateKey.export('jwk'), /^UNSUPPORTED.*JWK/],
    ['the ML-DSA half asked for', () => privateKey.export('expanded'), /^UNSUPPORTED.*half/],
    ['an unknown format', () => publicKey.export('PEM'), /^INVALID_ARGUMENT.*'raw', 'der', 'pem' /],
    ['a point off the curve', () => p256.importPublicKey(flipped(point, -1)), /^INVALID_KEY.*ECDSA P-256 half/],
    ['a point off a Brainpool curve', async () => brainpool.importPublicKey(flipped(await rawOf(brainpool, 'publicKey'), -1)), /^INVALID_KEY.*brainpoolP256r1 half.*not a point/],
    ['an Ed448 point out of range', async () => ed448.importPublicKey((await rawOf(ed448, 'publicKey')).fill(0xff, 2592)), /^INVALID_KEY.*Ed448 half.*not a point/],
    ['a Brainpool scalar past the order', async () => brainpool.importPrivateKey((await rawOf(brainpool)).fill(0xaa, 39, 71)), /^INVALID_KEY.*out of range/],
    ['a short Ed448 key', () => inFile(ed448, seedOf(2)), /^INVALID_KEY.*not 57 bytes/],
    ['a point in hybrid form', () => p256.importPublicKey(Buffer.from(point).fill(6 + (point.at(-1) & 1), 1312, 1313)), /^INVALID_KEY.*uncompressed/],
    ['a scalar of zero', () => withScalar(0), /^INVALID_KEY.*out of range/],
    ['a scalar past the order', () => withScalar(0xff), /^INVALID_KEY.*out of range/],
    ['another curve', () => p256.importPrivateKey(flipped(ec, -1)), /^INVALID_KEY.*with its curve/],
    ['no classical half', () => inFile(p256, Buffer.alloc(0)), /^INVALID_KEY.*ECPrivateKey/],
    ['an Ed25519 key in an OCTET STRING', () => inFile(ed25519, tlv(4, seedOf(2))), /^INVALID_KEY.*not 32 bytes/],
    ['a short modulus', () => inFile(rsa, opensslKey('rsa', { modulusLength: 1024 }, 'pkcs1')), /^INVALID_KEY.*3072 bits/],
    ['an even modulus', () => rsa.importPublicKey(flipped(rsaPublic, -6)), /^INVALID_KEY.*odd modulus/],
    ['another exponent', () => rsa.importPublicKey(flipped(rsaPublic, -2)), /^INVALID_KEY.*65537/],
    ['a damaged modulus', () => inFile(rsa, flipped(pkcs1, 100)), /^INVALID_KEY.*RSA-PSS half/],
    ['another version', () => inFile(rsa, flipped(pkcs1, 6)), /^INVALID_KEY.*version 0/],
    ['a byte after an RSA key', () => inFile(rsa, Buffer.concat([pkcs1, Buffer.alloc(1)])), /^INVALID_KEY.*RSAPrivateKey/],
  ])('%s', async (_, action, expected) => {
    expect(await refusal(action)).toMatch(expected);
  });

  it('a file with less than a seed', async () => {
    for (const scheme of Object.values(compositeSchemes)) {
      const file = await pkcs8Of(scheme, [1, 2, 3]);
      expect(await refusal(() => importCompositeKey(file))).toMatch(/^INVALID_KEY.*holds 3 bytes/);
    }
  });
});
