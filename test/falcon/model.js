// Falcon's encodings and verification, as its specification prints them. It shares no code with the
// product.
import { shake256 } from '@noble/hashes/sha3.js';
import { join } from '../model/bits.js';

export const Q = 12289;
export const SIGMA_MAX = 1.8205;

const LEVELS = {
  512: { n: 512, logN: 9, fgBits: 6, sigma: 165.736617183, sigmaMin: 1.277833697, bound: 34034726 },
  1024: {
    n: 1024,
    logN: 10,
    fgBits: 5,
    sigma: 168.388571447,
    sigmaMin: 1.298280334,
    bound: 70265242,
  },
};

export const SETS = [
  { name: 'Falcon-512', size: 752, ...LEVELS[512] },
  { name: 'Falcon-1024', size: 1462, ...LEVELS[1024] },
  { name: 'Falcon-padded-512', size: 666, padded: true, ...LEVELS[512] },
  { name: 'Falcon-padded-1024', size: 1280, padded: true, ...LEVELS[1024] },
];

export const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const modQ = (x) => ((x % Q) + Q) % Q;
export const centred = (x) => modQ(x + (Q - 1) / 2) - (Q - 1) / 2;
export const normSquared = (values) => values.reduce((sum, x) => sum + x * x, 0);

/** Modulo x^n + 1. */
export function multiply(a, b) {
  const n = a.length;
  const [factor, full] = [Float64Array.from(b), new Float64Array(2 * n)];
  for (let i = 0; i < n; i++) for (let j = 0, x = a[i]; j < n; j++) full[i + j] += x * factor[j];
  return range(n, (i) => full[i] - full[n + i]);
}

const field = (value, width) => (value & (2 ** width - 1)).toString(2).padStart(width, '0');
const toBits = (bytes) => Array.from(bytes, (byte) => field(byte, 8)).join('');
export const toBytes = (bits) =>
  Uint8Array.from(bits.match(/.{1,8}/g), (byte) => parseInt(byte.padEnd(8, '0'), 2));
const fields = (values, width) => values.map((value) => field(value, width)).join('');

export const encodePublic = ({ logN }, h) => toBytes(field(logN, 8) + fields(h, 14));
export const decodePublic = (bytes) =>
  toBits(bytes.subarray(1))
    .match(/.{14}/g)
    .map((bits) => parseInt(bits, 2));

export const encodePrivate = ({ logN, fgBits }, { f, g, F }) =>
  toBytes(field(0x50 + logN, 8) + fields([...f, ...g], fgBits) + fields(F, 8));

/** With G = F·h mod q. */
export function decodePrivate({ n, fgBits }, bytes, publicKey) {
  const bits = toBits(bytes);
  let at = 8;
  const signed = (width) => {
    at += width;
    return (parseInt(bits.slice(at - width, at), 2) << (32 - width)) >> (32 - width);
  };
  const [f, g, F] = [fgBits, fgBits, 8].map((width) => range(n, () => signed(width)));
  const h = decodePublic(publicKey);
  return { f, g, F, h, G: multiply(F, h).map(centred) };
}

/** Algorithm 17, as a string of bits with no padding. It writes −0 as such. */
export const compress = (s) =>
  s
    .map(
      (x) =>
        `${+(x < 0 || Object.is(x, -0))}${field(Math.abs(x), 7)}${'0'.repeat(Math.abs(x) >> 7)}1`,
    )
    .join('');

export function encodeSignature({ logN, padded, size }, salt, bits) {
  const bytes = join(Uint8Array.of(0x30 + logN), salt, toBytes(bits));
  return padded ? join(bytes, new Uint8Array(size - bytes.length)) : bytes;
}

/** For a signature that is well formed. */
export function decodeSignature({ n }, bytes) {
  const codes = [...toBits(bytes.subarray(41)).matchAll(/(.)(.{7})(0*)1/gy)].slice(0, n);
  const s2 = codes.map(
    ([, sign, low, high]) => (1 - 2 * sign) * (parseInt(low, 2) + 128 * high.length),
  );
  return { salt: bytes.subarray(1, 41), s2 };
}

export const squeeze = (salt, message, dkLen) =>
  shake256(join(salt, Buffer.from(message)), { dkLen });

/** Algorithm 3. */
export function hashToPoint({ n }, salt, message) {
  const bytes = Buffer.from(squeeze(salt, message, 3 * n));
  const kept = range(1.5 * n, (i) => bytes.readUInt16BE(2 * i)).filter((t) => t < 5 * Q);
  return kept.slice(0, n).map(modQ);
}

/** The short vector of a signature, s1 and then s2. */
export function solve(set, h, signature, message) {
  const { salt, s2 } = decodeSignature(set, signature);
  const c = hashToPoint(set, salt, message);
  return [...multiply(s2, h).map((x, i) => centred(c[i] - x)), ...s2];
}
