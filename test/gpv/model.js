// GPV from docs/formats.md alone: slow, plain, and sharing nothing with the C.
import { hashesOf } from '../model/hashes.js';
import { gaussianParts, gaussianSamples } from '../samplers/model.js';

// Each set's name, then b and the signature's bytes, in the order of its module.
// biome-ignore format: a table
const LENGTHS = [
  ['Ring-128-24', 12, 5712], ['Ring-128-27', 12, 6416],
  ['Ring-256-24', 13, 12224], ['Ring-256-27', 13, 13736],
  ['Ring-512-24', 14, 26096], ['Ring-512-27', 14, 29344], ['Ring-512-29', 14, 31512],
  ['Ring-1024-27', 15, 62464], ['Ring-1024-29', 15, 67096],
  ['Ring-Stat-512-24', 12, 28360], ['Ring-Stat-1024-24', 12, 60688],
  ['Matrix-128-24', 11, 5168], ['Matrix-128-27', 11, 5808],
  ['Matrix-256-24', 12, 11056], ['Matrix-256-27', 12, 12424],
  ['Matrix-512-24', 13, 23616], ['Matrix-512-27', 13, 26536], ['Matrix-512-29', 13, 28488],
  ['Matrix-1024-27', 14, 56520], ['Matrix-1024-29', 14, 60680],
  ['Matrix-384-24', 12, 17240], ['Matrix-384-29', 12, 20856],
  ['Matrix-512-30', 13, 29464], ['Matrix-1024-30', 14, 62760],
  ['Matrix-Stat-256-24', 11, 13584],
];

export const ROUNDING_VARIANCE = [13201, 4096];

/** `units` is 1024σ² and `singular` is S². They and w follow from the name unless they are given. */
export function defineSet(title, b, size, { w, units, singular } = {}) {
  const { sqrt, ceil, log, log2, PI } = Math;
  const [n, k] = title.match(/\d+/g).map(Number);
  const ring = title.startsWith('Ring');
  const statistical = title.includes('Stat');
  w ??= statistical ? (ring ? log2(n) : 9) : 2;
  units ??= ceil((1024 * (statistical ? 81 : n * (ring ? log(2 * n) : 1))) / (2 * PI));
  const spread = ring ? sqrt(n) * (sqrt(w) + sqrt(k) + 1) : sqrt(w * n) + sqrt(n * k) + 4.7;
  singular ??= ceil((units / 1024) * spread ** 2);
  const variance = ((6 * ROUNDING_VARIANCE[0]) / ROUNDING_VARIANCE[1]) * (singular + 1);
  const m = n * (k + w);
  const bound = Math.floor(1.1 * sqrt(m * variance));
  const d = ring ? 1 : n;
  return { name: `GPV-${title}`, ring, n, k, w, m, d, b, size, units, singular, variance, bound };
}

export const sets = LENGTHS.map((row) => defineSet(...row));

/** A set's place in its module. */
export const indexOf = (set) => sets.filter(({ ring }) => ring === set.ring).indexOf(set);
export const setNamed = (name) => sets.find((set) => set.name === name);
export const range = (length, each) => Array.from({ length }, (_, i) => each(i));

const stream = (set, purpose, key, nonce, length) =>
  hashesOf(set.name).stream(purpose, key, nonce)(length);

const residues = (set, count, ...from) =>
  new Int32Array(stream(set, ...from, 4 * count).buffer).map((word) => word & (2 ** set.k - 1));

const uniformLine = (set, rho, j) => residues(set, (set.w - 1) * set.n, 1, rho, j);

// By bit position and a byte at a time, since the largest key has 31 million fields.
function field(bytes, bit, width) {
  let value = 0;
  for (let at = (bit + width - 1) >> 3; at >= bit >> 3; at--) value = 256 * value + bytes[at];
  return ((value / (1 << (bit & 7))) >>> 0) & ((1 << width) - 1);
}

function putField(bytes, bit, width, value) {
  for (let i = 0; i < width; i++) bytes[(bit + i) >> 3] |= ((value >> i) & 1) << ((bit + i) & 7);
}

/** Row i of the blocks that `lines` stand for. */
export function rowOf({ ring, n }, lines, i) {
  if (!ring) return lines[i];
  const [f] = lines;
  const row = new Int32Array(f.length);
  for (let at = 0; at < f.length; at += n) {
    for (let j = 0; j < n; j++) row[at + j] = i >= j ? f[at + i - j] : -f[at + n + i - j];
  }
  return row;
}

/** Those blocks times x, modulo 2^32. */
export function product(set, lines, x) {
  return Int32Array.from({ length: set.n }, (_, i) => {
    const row = rowOf(set, lines, i);
    let sum = 0;
    for (let j = 0; j < row.length; j++) sum = (sum + Math.imul(row[j], x[j])) | 0;
    return sum;
  });
}

/** The lines of each of R's w layers of blocks. */
export function drawTrapdoor(set, seed, attempt) {
  const parts = gaussianParts(set.units);
  const lines = range(set.w * set.d, (j) =>
    gaussianSamples(parts, stream(set, 2, seed, 2 ** 32 * attempt + j, 16 * set.n * set.k)).map(
      (x) => (set.ring ? x : Math.max(-128, Math.min(127, x))),
    ),
  );
  return range(set.w, (h) => lines.slice(h * set.d, (h + 1) * set.d));
}

export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export const rowsOf = (set, layers) =>
  layers.flatMap((lines) => range(set.n, (i) => rowOf(set, lines, i)));

/** R's rows, R·Rᵀ, and its top eigenvalue and eigenvector by power iteration. For a small n. */
export function spectrum(set, layers) {
  const rows = rowsOf(set, layers);
  const gram = rows.map((a) => Float64Array.from(rows, (b) => dot(a, b)));
  let vector = Float64Array.from(rows, (_, i) => Math.cos(i * i));
  let value;
  for (let round = 0; round < 600; round++) {
    const image = Float64Array.from(gram, (row) => dot(row, vector));
    value = Math.sqrt(dot(image, image));
    vector = image.map((x) => x / value);
  }
  return { rows, gram, value, vector };
}

export function findTrapdoor(set, seed) {
  for (let attempt = 0; ; attempt++) {
    const layers = drawTrapdoor(set, seed, attempt);
    const found = spectrum(set, layers);
    if (found.value < set.singular) return { attempt, layers, ...found };
  }
}

/** The encoded public key of a seed and its trapdoor. */
export function derivePublicKey(set, seed, [top, ...others]) {
  const { n, k, d } = set;
  const bytes = new Uint8Array(32 + (d * n * k * k) / 8);
  const rho = stream(set, 16, seed, 0, 32);
  bytes.set(rho);
  const uniform = range(d, (j) => uniformLine(set, rho, j));
  // A column of B at a time. A polynomial is the first column of its block.
  for (let at = 0; at < n * k; at += set.ring ? n : 1) {
    const column = (lines) =>
      set.ring ? lines[0].subarray(at, at + n) : Int32Array.from(lines, (line) => line[at]);
    const first = column(top);
    const rest = Int32Array.from(others.flatMap((lines) => [...column(lines)]));
    product(set, uniform, rest).forEach((second, i) => {
      const g = i === at % n ? 2 ** Math.floor(at / n) : 0;
      putField(bytes, 256 + k * (at + i * (set.ring ? 1 : n * k)), k, g - first[i] - second);
    });
  }
  return bytes;
}

/** The key's hash, and the lines of [Ā | B]. */
export function readPublicKey(set, bytes) {
  const { n, k, w, m } = set;
  const lines = range(set.d, (j) => {
    const line = new Int32Array(m - n);
    line.set(uniformLine(set, bytes.subarray(0, 32), j));
    const fields = bytes.subarray(32 + (j * n * k * k) / 8);
    for (let i = 0; i < n * k; i++) line[(w - 1) * n + i] = field(fields, i * k, k);
    return line;
  });
  return { set, lines, keyHash: hashesOf(set.name).keyHash(bytes) };
}

export function target({ set, keyHash }, salt, message, context) {
  const { hash, digest } = hashesOf(set.name);
  return residues(set, set.n, 18, hash(17, [digest(keyHash, message, context), salt], 32), 0);
}

/** Undefined if the coordinates do not fit. */
export function encode({ b, size }, salt, sent) {
  const bytes = new Uint8Array(size);
  bytes.set(salt);
  let bit = 320 + sent.length * b;
  sent.forEach((x, i) => {
    const folded = x >= 0 ? 2 * x : -2 * x - 1;
    putField(bytes, 320 + i * b, b, folded);
    bit += folded >>> b;
    putField(bytes, bit++, 1, 1);
  });
  return bit <= 8 * size ? bytes : undefined;
}

export function decode({ n, m, b, size }, bytes) {
  if (bytes.length !== size) return undefined;
  const sent = [];
  for (let bit = 320 + (m - n) * b, high = 0; bit < 8 * size; bit++, high++) {
    if (!field(bytes, bit, 1)) continue;
    const folded = high * 2 ** b + field(bytes, 320 + sent.length * b, b);
    sent.push(folded % 2 ? -(folded + 1) / 2 : folded / 2);
    high = -1;
  }
  return sent.length === m - n ? Int32Array.from(sent) : undefined;
}

/** All m coordinates of a well-formed signature. */
export function solve(key, signature, message, context) {
  const { set } = key;
  const sent = decode(set, signature);
  if (!sent) return undefined;
  const u = target(key, signature.subarray(0, 40), message, context);
  const spare = 32 - set.k;
  const x = new Int32Array(set.m);
  x.set(product(set, key.lines, sent).map((sum, i) => ((u[i] - sum) << spare) >> spare));
  x.set(sent, set.n);
  return x;
}

export const squaredNorm = (x) => x.reduce((sum, value) => sum + BigInt(value) ** 2n, 0n);

export function verify(key, signature, message, context) {
  const x = solve(key, signature, message, context);
  return !!x && squaredNorm(x) <= BigInt(key.set.bound) ** 2n;
}
