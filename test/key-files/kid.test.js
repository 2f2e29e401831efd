import { falcon512, importKey, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { expect, it } from 'vitest';
import { failure } from '../support/sets.js';

const [old, next] = [await mlDsa44.generateKeyPair(), await mlDsa44.generateKeyPair()];
const small = await falcon512.generateKeyPair();
const jwkOf = (key, kid) => ({ ...key.export('jwk'), kid });
const ODD = 'CORP\\new key "é"/2';
const jwks = {
  keys: [
    { kty: 'RSA', kid: 'old', n: 'AQAB', e: 'AQAB' },
    null,
    jwkOf(old.publicKey, 'old'),
    jwkOf(next.publicKey, 'o ld'),
    jwkOf(small.publicKey, ODD),
    jwkOf(next.privateKey, ''),
    { kty: 'EC', kid: 'curve' },
    jwkOf(old.publicKey, 'twice'),
    jwkOf(next.publicKey, 'twice'),
  ],
};

it.each([
  ['an object', jwks],
  ['text', JSON.stringify(jwks)],
  [
    'a Windows file',
    Buffer.from(`\ufeff${JSON.stringify(jwks, null, 2)}`.replaceAll('\n', '\r\n'), 'utf16le'),
  ],
])('picks a key from a JWK Set that is %s', async (_, data) => {
  expect(await importKey(data, { kid: 'old' })).toEqual(old.publicKey);
  expect(await mlDsa44.importPublicKey(data, { kid: 'o ld' })).toEqual(next.publicKey);
  expect(await falcon512.importPublicKey(data, { kid: ODD })).toEqual(small.publicKey);
  expect(await mlDsa44.importPrivateKey(data, { kid: '' })).toEqual(next.privateKey);
});

it('takes a single JWK that has the kid', async () => {
  expect(await importKey(jwkOf(old.publicKey, 'a'), { kid: 'a' })).toEqual(old.publicKey);
});

it.each([
  ['no kid', jwks, undefined, /^INVALID_KEY.*9 keys.*option "kid"/],
  ['an unknown kid', jwks, 'hunter2', /^INVALID_KEY: No key here has that "kid"/],
  ['a kid of two keys', jwks, 'twice', /^INVALID_KEY.*2 keys with that "kid"/],
  ['a foreign key', jwks, 'curve', /^WRONG_SCHEME.*elliptic/],
  ["another scheme's key", jwks, ODD, /^WRONG_SCHEME.*Falcon-512/],
  ['a private key', jwks, '', /^WRONG_KEY_TYPE/],
  ['a number', jwks, 1, /^INVALID_ARGUMENT: kid must be a string/],
  ['null', jwks, null, /^INVALID_ARGUMENT/],
  ['a JWK with another', jwkOf(old.publicKey, 'a'), 'b', /^INVALID_KEY: No key/],
  ['a set of one with none', { keys: [jwkOf(old.publicKey)] }, 'a', /^INVALID_KEY: No key/],
  ...['raw', 'der', 'pem'].map((format) => [
    format,
    old.publicKey.export(format),
    'a',
    /^INVALID_ARGUMENT.*no JWK/,
  ]),
])('refuses %s', async (_, data, kid, expected) => {
  const { code, message } = await failure(() => mlDsa44.importPublicKey(data, { kid }));
  expect(`${code}: ${message}`).toMatch(expected);
  expect(message).not.toContain('hunter2');
});

it('is not ignored for a seed or a composite key', async () => {
  const { publicKey } = await compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair();
  for (const action of [
    () => mlDsa44.importPrivateKey(old.privateKey.export('raw'), { kid: 'a' }),
    () => importCompositeKey(publicKey.export('pem'), { kid: 'a' }),
    () => publicKey.scheme.importPublicKey(publicKey.export('raw'), { kid: 'a' }),
  ]) {
    expect((await failure(action)).message).toMatch(/no JWK/);
  }
});
