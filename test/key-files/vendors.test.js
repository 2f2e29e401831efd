// Files that other people's software writes, where no standard or an older one applies.
import { generateKeyPairSync, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ml_dsa65 } from '@noble/post-quantum/ml-dsa.js';
import { falcon512, importKey, mlDsa44, schemes } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { toPem } from '../../ts/key-files/write.ts';
import { flipped, pairOf, refusal } from '../composite/support.js';
import { describeNeeding, vectors } from '../support/needs.js';
import {
  certificate,
  integer,
  octets,
  oid,
  pattern,
  pkcs8,
  SEED,
  seq,
  spki,
  tlv,
} from './samples.js';

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const derOf = (pem) => Buffer.from(`${pem}`.replace(/-----.*/g, ''), 'base64');

describe.each([
  ['Falcon-512', 1],
  ['Falcon-512', 6],
  ['Falcon-1024', 4],
  ['Falcon-1024', 9],
])('%s under the older identifier .%i', async (name, arc) => {
  const { privateKey, publicKey } = await pairOf(schemes[name]);
  const [secret, raw] = [privateKey.export('raw'), publicKey.export('raw')];
  const algorithm = seq(oid(`1.3.9999.3.${arc}`));

  it("opens, and is written with today's", async () => {
    for (const [file, key] of [
      [spki(raw, algorithm), publicKey],
      [certificate(spki(raw, algorithm)), publicKey],
      [pkcs8(octets(joined(secret, raw)), { algorithm }), privateKey],
    ]) {
      expect((await importKey(file)).export('pem')).toBe(key.export('pem'));
    }
    expect((await schemes[name].importPublicKey(spki(raw, algorithm))).equals(publicKey)).toBe(
      true,
    );
  });

  it("opens in Bouncy Castle's first forms", async () => {
    const h = raw.subarray(1);
    const end = 1 + (secret.length - 1 - (h.length * 8) / 14) / 2;
    const parts = [[1, end], [end, 2 * end - 1], [2 * end - 1]].map((at) =>
      octets(secret.slice(...at)),
    );
    const withKey = (h) =>
      pkcs8(seq(integer(1), ...parts), { version: 1, algorithm, after: [tlv(0x81, [0], h)] });
    expect((await importKey(spki(seq(octets(h)), algorithm))).equals(publicKey)).toBe(true);
    expect((await importKey(withKey(h))).export('raw')).toEqual(secret);
    expect(await refusal(() => importKey(withKey(flipped(h, 9))))).toMatch(/inconsistent/);
    expect(await refusal(() => importKey(spki(h, algorithm)))).toMatch(/header byte/);
  });
});

it.each([2, 3, 5, 7, 10])("refuses Open Quantum Safe's hybrid 1.3.9999.3.%i", async (arc) => {
  const file = spki(pattern(897), seq(oid(`1.3.9999.3.${arc}`)));
  expect(await refusal(() => importKey(file))).toMatch(/^WRONG_SCHEME/);
});

it("says that every Bouncy Castle leaves out a raw Falcon key's header byte", async () => {
  const raw = (await pairOf(falcon512)).publicKey.export('raw');
  expect(await refusal(() => falcon512.importPublicKey(raw.subarray(1)))).toMatch(
    /0x09\. Bouncy Castle/,
  );
});

it('says how to get a Falcon key from a seed', async () => {
  const seed = pattern(48);
  const advice = 'derive the key with @noble/post-quantum.* import';
  expect(await refusal(() => falcon512.generateKeyPair({ seed }))).toMatch(
    new RegExp(`^UNSUPPORTED.*${advice}`),
  );
  expect(await refusal(() => falcon512.importPrivateKey(seed))).toMatch(
    new RegExp(`^INVALID_KEY.*${advice}`),
  );
});

describe("OpenSSL's TRUSTED CERTIFICATE", async () => {
  const { publicKey } = await pairOf(mlDsa44);
  const leaf = certificate(publicKey.export('der'), 'leaf', 'root');
  const root = certificate(spki(pattern(1312)), 'root');
  const trusted = (...parts) => toPem('TRUSTED CERTIFICATE', joined(...parts));
  const [code, server, any] = ['1.3.6.1.5.5.7.3.3', '1.3.6.1.5.5.7.3.1', '2.5.29.37.0'].map(oid);

  it.each([
    ['no settings', trusted(leaf)],
    ['an alias', trusted(leaf, seq(tlv(0x0c, Buffer.from('ours'))))],
    ['a trusted use and a rejected one', trusted(leaf, seq(seq(code), tlv(0xa0, server)))],
    ['its leaf', trusted(root, seq(seq(any))) + toPem('CERTIFICATE', leaf)],
  ])('opens with %s', async (_, file) => {
    expect((await importKey(file)).equals(publicKey)).toBe(true);
  });

  it.each([
    ['rejected uses alone', trusted(leaf, seq(tlv(0xa0, code))), /marked as rejected/],
    ['every use rejected', trusted(leaf, seq(seq(code), tlv(0xa0, any))), /marked as rejected/],
    ['other bytes after it', trusted(leaf, octets(SEED)), /damaged/],
    ['a second certificate after it', trusted(leaf, seq(), root), /damaged/],
    ['its end missing', trusted(leaf.subarray(0, -9)), /damaged/],
    ['a private key', trusted(pkcs8(tlv(0x80, SEED))), /holds a private key/],
    ['another label', toPem('UNTRUSTED CERTIFICATE', leaf), /labelled UNTRUSTED/],
  ])('is refused with %s', async (_, file, message) => {
    expect(await refusal(() => importKey(file))).toMatch(message);
  });
});

describe.each([
  ['MLDSA65-ECDSA-P256-SHA512', 45, 'P-256'],
  ['MLDSA65-ECDSA-P384-SHA512', 46, 'P-384'],
  ['MLDSA65-ECDSA-brainpoolP256r1-SHA512', 47, 'brainpoolP256r1'],
  ['MLDSA87-ECDSA-P521-SHA512', 54, 'P-521'],
])('%s', (name, arc, namedCurve) => {
  const scheme = compositeSchemes[name];
  const algorithm = seq(oid(`1.3.6.1.5.5.7.6.${arc}`));
  const sec1 = generateKeyPairSync('ec', { namedCurve }).privateKey.export({
    type: 'sec1',
    format: 'der',
  });
  const [version, scalar, curve, field] = parseDer(sec1).members.map(({ tag, content }) =>
    tlv(tag, content),
  );
  const point = parseDer(field).members[0].content.subarray(1);
  const compressed = joined([2 + (point.at(-1) & 1)], point.subarray(1, (point.length + 1) / 2));
  const withPoint = (point) => tlv(0xa1, tlv(3, [0], point));
  const rawWith = (...fields) => joined(SEED, seq(version, scalar, ...fields));
  const open = (...fields) => importCompositeKey(pkcs8(rawWith(...fields), { algorithm }));

  it('opens an ECPrivateKey with its point, or without its curve, and writes the RFC’s', async () => {
    for (const key of [
      await open(curve, field),
      await open(field),
      await open(),
      await scheme.importPrivateKey(rawWith(curve, field)),
    ]) {
      expect(Buffer.from(key.export('raw'))).toEqual(rawWith(curve));
      expect(await key.publicKey.verifyAsync(await key.signAsync('a'), 'a')).toBe(true);
    }
  });

  it('refuses a wrong point, and fields that do not belong', async () => {
    expect(await refusal(() => open(curve, withPoint(flipped(point, -1))))).toMatch(
      /^INVALID_KEY.*point that does not follow/,
    );
    for (const fields of [
      [field, curve],
      [curve, field, field],
      [tlv(0xa0, oid('1.3.132.0.10'))],
      [curve, tlv(0xa1)],
    ]) {
      expect(await refusal(() => open(...fields))).toMatch(/^INVALID_KEY.*not an ECPrivateKey/);
    }
  });

  it('refuses a compressed point by that name', async () => {
    const raw = joined(pattern(scheme.sizes.publicKey - point.length), compressed);
    for (const action of [
      () => scheme.importPublicKey(raw),
      () => importCompositeKey(spki(raw, algorithm)),
      () => importCompositeKey(certificate(spki(raw, algorithm))),
      () => open(curve, withPoint(compressed)),
    ]) {
      expect(await refusal(action)).toMatch(/^INVALID_KEY.* compressed point/);
    }
  });
});

it.each([
  ['MLDSA65-ECDSA-P256-SHA512', 45],
  ['MLDSA65-Ed25519-SHA512', 48],
  ['MLDSA65-RSA4096-PSS-SHA512', 43],
])('%s refuses an expanded ML-DSA half by that name', async (name, arc) => {
  const scheme = compositeSchemes[name];
  const classical = (await pairOf(scheme)).privateKey.export('raw').subarray(32);
  const { secretKey } = ml_dsa65.keygen(SEED);
  const algorithm = seq(oid(`1.3.6.1.5.5.7.6.${arc}`));
  for (const half of [secretKey, seq(octets(SEED), octets(secretKey))]) {
    const raw = joined(half, classical);
    for (const data of [raw, pkcs8(raw, { algorithm })]) {
      expect(await refusal(() => scheme.importPrivateKey(data))).toMatch(
        /^INVALID_KEY.*expanded ML-DSA/,
      );
    }
  }
});

// Both formats can hold ML-DSA, so nothing is said about the key's algorithm.
it.each([
  ['OpenSSH', toPem('OPENSSH PRIVATE KEY', joined('openssh-key-v1\0', pattern(99)))],
  ['OpenSSH', 'ssh-mldsa44-ed25519@openssh.com AAAAH3Nz me@host'],
  ['OpenPGP', toPem('PGP PRIVATE KEY BLOCK', pattern(99))],
  ['OpenPGP', toPem('PGP PUBLIC KEY BLOCK', pattern(99))],
])("says only that %s's format is not read", async (format, file) => {
  const text = await refusal(() => importKey(file));
  expect(text).toContain(`does not read ${format}'s format`);
  expect(text).not.toMatch(/lattice signature/);
});

const outside = vectors('../key-files');
describeNeeding([outside], "vendors' files", () => {
  const read = (name) => readFileSync(join(outside.path, name));

  it('falcon-older-oid.pem opens', async () => {
    const file = read('falcon-older-oid.pem');
    const key = await importKey(file);
    expect([key.scheme, Buffer.from(key.export('raw'))]).toEqual([
      falcon512,
      derOf(file).subarray(-897),
    ]);
  });

  it('trusted-certificate.pem gives its key', async () => {
    const file = read('trusted-certificate.pem');
    const wanted = await importKey(new X509Certificate(file).raw);
    expect((await importKey(file)).equals(wanted)).toBe(true);
  });

  it('composite-with-point.pem opens, and is written without its point', async () => {
    const file = read('composite-with-point.pem');
    const key = await importCompositeKey(file);
    expect(Buffer.from(key.publicKey.export('raw').subarray(-65))).toEqual(
      derOf(file).subarray(-65),
    );
    expect(key.export('raw')).toHaveLength(83);
  });
});
