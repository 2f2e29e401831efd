import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { looksLikeFile } from '../../ts/key-files/sniff.ts';
import { toPem } from '../../ts/key-files/write.ts';
import { everySet, pairFrom } from '../support/sets.js';
import { certificate, encrypted, pkcs8, SEED, spki, tlv } from './samples.js';

const noise = (outputLength, seed = 0) =>
  createHash('shake128', { outputLength }).update(`${seed}`).digest();

function padded(file, filler, length = 4896) {
  const bytes = Buffer.from(file);
  return Buffer.concat([bytes, Buffer.alloc(length - bytes.length, filler)]);
}

const seedDer = pkcs8(tlv(0x80, SEED));
const seedPem = toPem('PRIVATE KEY', seedDer);
const publicDer = spki(noise(1312));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const algorithm = (oid) => tlv(0x30, tlv(6, Buffer.from(oid, 'hex')));
const title = 'Ключ для подписи выпусков, 署名鍵。'.repeat(8);

describe('a file with the length of a raw key', () => {
  it.each(
    Object.entries({
      'a public PEM': toPem('PUBLIC KEY', publicDer),
      'a private PEM': seedPem,
      'bare base64': Buffer.from(seedDer).toString('base64'),
      'UTF-16': utf16(seedPem),
      'UTF-16 below a title': utf16(title + seedPem),
      'big-endian UTF-16 below a title': utf16(title + seedPem).swap16(),
      'PEM below a UTF-8 title': title + seedPem,
      'PEM below a title in a code page': Buffer.from('Êëþ÷'.repeat(99) + seedPem, 'latin1'),
      'PEM below a coloured title': `\x1b[1mKey\x1b[0m\r\n${seedPem}\x1a`,
      'PEM after NULs': '\0'.repeat(1800) + seedPem,
      'public DER': publicDer,
      'private DER': seedDer,
      'encrypted DER': encrypted(seedDer),
      'composite DER': tlv(0x30, [2, 1, 0], algorithm('2b0601050507062d'), tlv(4, SEED)),
      "Falcon's DER": tlv(0x30, algorithm('2bce0f030b'), tlv(3, [0], noise(897))),
      'a certificate': certificate(publicDer),
    }),
  )('is seen in %s', (_, file) => {
    for (const filler of ' \n\0') expect(looksLikeFile(padded(file, filler))).toBe(true);
  });

  it('is seen in DER that needs no padding', () => {
    expect(looksLikeFile(spki(noise(1952 - 22)))).toBe(true);
  });
});

it.each(Object.keys(everySet).filter((name) => !/Matrix-(?!128)/.test(name)))(
  'tells the files of %s from its raw keys',
  async (name) => {
    const { privateKey, publicKey } = await pairFrom(everySet[name], SEED);
    expect(looksLikeFile(publicKey.export('raw'))).toBe(false);
    expect(looksLikeFile(padded(privateKey.export('der'), 0))).toBe(true);
    expect(looksLikeFile(publicKey.export('der'))).toBe(true);
    expect(looksLikeFile(Buffer.from(JSON.stringify(publicKey.export('jwk'))))).toBe(true);
  },
);

describe('a raw key stays raw', () => {
  it.each([
    ['by chance', []],
    ['as DER', [0x30, 0x82, 0x05, 0x1c, 0x30, 0x0b, 0x06, 0x09]],
    ['as UTF-16', [0xff, 0xfe]],
    ['as text', Buffer.from('-----BEGIN PUBLIC KEY-----\nMIIFM')],
  ])('when it begins %s', (_, start) => {
    for (let seed = 0; seed < 2000; seed++) {
      const key = noise(seed % 2 ? 1312 : 4896, seed);
      key.set(start);
      expect(looksLikeFile(key)).toBe(false);
    }
  });

  it('when it is a test key of zeros or ones, whatever its first 32 bytes', () => {
    for (const start of ['', 'a'.repeat(32), noise(32)]) {
      for (const filler of [0, 1, 0xff]) expect(looksLikeFile(padded(start, filler))).toBe(false);
    }
  });

  it('when it is a seed', () => {
    expect(looksLikeFile(seedDer.subarray(0, 32))).toBe(false);
  });

  it('and only its start is read', () => {
    const read = [];
    const get = (key, name) => {
      if (name !== 'length') read.push(Number(name));
      return key[name];
    };
    looksLikeFile(new Proxy(noise(1_000_000), { get }));
    expect(Math.max(...read)).toBeLessThanOrEqual(128);
  });
});
