// Key files built by hand, in the forms that the package reads but does not write.
import { createCipheriv, pbkdf2Sync, scryptSync } from 'node:crypto';
import { DER } from '@noble/curves/abstract/der.js';
import { element, join } from '../../ts/key-files/der.ts';
import { toPem, writeKeyFile } from '../../ts/key-files/write.ts';

export const PASSPHRASE = 'correct hörse';

export const pattern = (length, step = 7) => Uint8Array.from({ length }, (_, i) => 1 + i * step);
export const tlv = (tag, ...content) => join(element(tag, ...content));
export const seq = (...members) => tlv(0x30, ...members);
export const octets = (bytes) => tlv(0x04, bytes);
export const integer = (value) => tlv(0x02, Buffer.from(DER._int.encode(BigInt(value)), 'hex'));

const base128 = (arc, more = 0) => [
  ...(arc > 127 ? base128(arc >> 7, 128) : []),
  (arc & 127) | more,
];

export function oid(dotted) {
  const [root, second, ...rest] = dotted.split('.').map(Number);
  return tlv(0x06, ...[40 * root + second, ...rest].map((arc) => base128(arc)));
}

export const ML_DSA_44 = oid('2.16.840.1.101.3.4.3.17');

export const spki = (key, algorithm = seq(ML_DSA_44)) => seq(algorithm, tlv(0x03, [0], key));

export const pkcs8 = (form, { version = 0, algorithm = seq(ML_DSA_44), after = [] } = {}) =>
  seq(integer(version), algorithm, octets(form), ...after);

/** An element of indefinite length, as BER allows. */
export const indefinite = (tag, ...content) =>
  Uint8Array.from([tag, 0x80, ...content.flatMap((part) => [...part]), 0, 0]);

export function certificate(publicKeyInfo, subject = '', issuer = subject) {
  const [algorithm, validity] = [seq(ML_DSA_44), seq()];
  const name = (text) => seq(tlv(0x31, seq(oid('2.5.4.3'), tlv(0x0c, Buffer.from(text)))));
  const fields = [
    tlv(0xa0, integer(2)),
    integer(1),
    algorithm,
    name(issuer),
    validity,
    name(subject),
  ];
  return seq(seq(...fields, publicKeyInfo), algorithm, tlv(0x03, [0, 1]));
}

const SALT = pattern(8);

/** `stated` is the cost that the file claims, so that a test need not pay it. */
export const pbkdf2 = (stated = 2) => ({
  key: pbkdf2Sync(PASSPHRASE, SALT, 2, 32, 'sha256'),
  algorithm: seq(
    oid('1.2.840.113549.1.5.12'),
    seq(octets(SALT), integer(stated), seq(oid('1.2.840.113549.2.9'), tlv(0x05))),
  ),
});

export const scrypt = (stated = [2, 1, 1]) => ({
  key: scryptSync(PASSPHRASE, SALT, 32, { N: 2, r: 1, p: 1 }),
  algorithm: seq(oid('1.3.6.1.4.1.11591.4.11'), seq(octets(SALT), ...stated.map(integer))),
});

export function encrypted(plain, { key, algorithm } = pbkdf2()) {
  const iv = pattern(16);
  const cipher = createCipheriv('aes-256-cbc', key, iv);
  const aes = seq(oid('2.16.840.1.101.3.4.1.42'), octets(iv));
  const data = Buffer.concat([cipher.update(plain), cipher.final()]);
  return seq(seq(oid('1.2.840.113549.1.5.13'), seq(algorithm, aes)), octets(data));
}

export const SEED = pattern(32, 11);

/** One small file of every form. The reader does not know a set's lengths, so the keys are short. */
export function corpus() {
  const [publicKey, expanded] = [pattern(140), pattern(130, 3)];
  const seedForm = tlv(0x80, SEED);
  const uuidArc = seq(tlv(0x06, [0x69, ...Array(18).fill(0xd5), 0x4b, 1, 1]));
  const segments = indefinite(0x24, octets(seedForm.slice(0, 9)), octets(seedForm.slice(9)));
  const binary = [
    ['PUBLIC KEY', spki(publicKey)],
    ['PUBLIC KEY', spki(publicKey, uuidArc)],
    ['CERTIFICATE', certificate(spki(publicKey))],
    ['PRIVATE KEY', pkcs8(seedForm)],
    ['PRIVATE KEY', pkcs8(octets(expanded))],
    ['PRIVATE KEY', pkcs8(seq(octets(SEED), octets(expanded)))],
    ['PRIVATE KEY', pkcs8(seedForm, { version: 1, after: [tlv(0xa0), tlv(0x81, [0], publicKey)] })],
    ['ENCRYPTED PRIVATE KEY', encrypted(pkcs8(seedForm))],
    ['ENCRYPTED PRIVATE KEY', encrypted(pkcs8(seedForm), scrypt())],
    ['PRIVATE KEY', indefinite(0x30, integer(0), seq(ML_DSA_44), segments)],
  ];
  const pems = binary.map(([label, der]) => toPem(label, der));
  const jwk = writeKeyFile('jwk', { name: 'ML-DSA-44', publicKey, privateKey: SEED });
  const texts = [
    ...pems,
    pems[2] + pems[3],
    toPem('CERTIFICATE', certificate(spki(publicKey), 'leaf', '')) + pems[2],
    JSON.stringify(pems[3]),
    Buffer.from(binary[3][1]).toString('base64'),
    JSON.stringify(jwk, null, 1),
    JSON.stringify({ keys: [{ ...jwk, priv: undefined, use: 'sig' }] }),
  ];
  return [
    ...binary.map(([, der]) => Buffer.from(der)),
    ...texts.map((text) => Buffer.from(text)),
    Buffer.from(`\ufeff${pems[3]}`, 'utf16le'),
  ];
}
