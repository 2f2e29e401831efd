// Falcon's signer, as its specification prints it: all n values of each polynomial, its LDL, and its
// BerExp in integers. Only the order of the random bytes is ours (docs/formats.md, "Falcon").
import { hashesOf } from '../model/hashes.js';
import {
  compress,
  encodeSignature,
  hashToPoint,
  normSquared,
  Q,
  range,
  SIGMA_MAX,
  squeeze,
} from './model.js';

const add = ([a, b], [c, d]) => [a + c, b + d];
const mul = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const scale = ([a, b], x) => [a * x, b * x];
const sub = (a, b) => add(a, scale(b, -1));
const bar = ([a, b]) => [a, -b];
const div = (a, b) => scale(mul(a, bar(b)), 1 / normSquared(b));
const each = (make, ...polynomials) =>
  polynomials[0].map((_, i) => make(...polynomials.map((values) => values[i])));

/** Value j is at exp(iπ(2j + 1)/n). */
const root = (j, n) => [
  Math.cos((Math.PI * (2 * j + 1)) / n),
  Math.sin((Math.PI * (2 * j + 1)) / n),
];

function split(f) {
  const half = f.length / 2;
  return [
    range(half, (j) => scale(add(f[j], f[j + half]), 0.5)),
    range(half, (j) => scale(mul(sub(f[j], f[j + half]), bar(root(j, f.length))), 0.5)),
  ];
}

const merge = ([f0, f1], half = f0.length) =>
  range(2 * half, (j) => add(f0[j % half], mul(root(j, 2 * half), f1[j % half])));

const fft = (f) =>
  f.length === 1 ? [[f[0], 0]] : merge([0, 1].map((odd) => fft(f.filter((_, i) => i % 2 === odd))));

function inverseFft(f) {
  if (f.length === 1) return [f[0][0]];
  const halves = split(f).map(inverseFft);
  return range(f.length, (i) => halves[i % 2][i >> 1]);
}

/** Algorithms 8 and 9. */
function ffLdl(G00, G10, G11) {
  const value = each(div, G10, G00);
  const D11 = each((g11, l, g00) => sub(g11, mul(mul(l, bar(l)), g00)), G11, value, G00);
  const child = (D) => {
    if (D.length === 2) return D[0][0];
    const [d0, d1] = split(D);
    return ffLdl(d0, d1.map(bar), d0);
  };
  return { value, left: child(G00), right: child(D11) };
}

export function prepare(key) {
  const [f, g, F, G] = [key.f, key.g, key.F, key.G].map(fft);
  const inner = (...rows) => each((a, b, c, d) => add(mul(a, bar(c)), mul(b, bar(d))), ...rows);
  return { f, g, F, G, tree: ffLdl(inner(g, f, g, f), inner(G, F, g, f), inner(G, F, G, F)) };
}

/** The squared lengths of the Gram–Schmidt vectors, each of which stands for two. */
export const leavesOf = (tree) => (tree.value ? [tree.left, tree.right].flatMap(leavesOf) : [tree]);

/** Algorithm 11. */
function ffSampling([t0, t1], tree, samplerZ) {
  if (t0.length === 1) return [t0, t1].map(([[mu]], i) => [[samplerZ(mu, tree, i), 0]]);
  const z1 = merge(ffSampling(split(t1), tree.right, samplerZ));
  const moved = each((t, u, z, l) => add(t, mul(sub(u, z), l)), t0, t1, z1, tree.value);
  return [merge(ffSampling(split(moved), tree.left, samplerZ)), z1];
}

// biome-ignore format: Table 3.1
export const PDT = [
  1697680241746640300030n, 1459943456642912959616n, 928488355018011056515n, 436693944817054414619n,
  151893140790369201013n, 39071441848292237840n, 7432604049020375675n, 1045641569992574730n,
  108788995549429682n, 8370422445201343n, 476288472308334n, 20042553305308n, 623729532807n,
  14354889437n, 244322621n, 3075302n, 28626n, 197n, 1n,
];
export const RCDT = PDT.map((_, i) => PDT.slice(i + 1).reduce((a, b) => a + b, 0n));

// biome-ignore format: Algorithm 13
const C = [
  0x00000004741183a3n, 0x00000036548cfc06n, 0x0000024fdcbf140an, 0x0000171d939de045n, 0x0000d00cf58f6f84n,
  0x000680681cf796e3n, 0x002d82d8305b0fean, 0x011111110e066fd0n, 0x0555555555070f00n, 0x155555555581ff00n,
  0x400000000002b400n, 0x7fffffffffff4800n, 0x8000000000000000n,
];

/** Algorithm 14's z: about 2^64·ccs·exp(−x). */
export function berExpBound(x, ccs) {
  const s = Math.floor(x / Math.LN2);
  const fixed = (real) => BigInt(Math.floor(2 ** 63 * real));
  const r = fixed(x - s * Math.LN2);
  const y = C.reduce((sum, c) => c - ((r * sum) >> 63n));
  return (2n * ((fixed(ccs) * y) >> 63n) - 1n) >> BigInt(Math.min(s, 63));
}

/** Algorithm 15. `trial()` gives 72 bits `u`, the bit `b`, and whether a draw is `under(bound)`. */
export function samplerZ(mu, sigma, sigmaMin, trial) {
  const r = mu - Math.floor(mu);
  for (;;) {
    const { u, b, under } = trial();
    const z0 = RCDT.filter((tail) => u < tail).length;
    const z = b + (2 * b - 1) * z0;
    const x = (z - r) ** 2 / (2 * sigma ** 2) - z0 ** 2 / (2 * SIGMA_MAX ** 2);
    if (under(berExpBound(x, sigmaMin / sigma))) return z + Math.floor(mu);
  }
}

export const TRIAL_BATCH = 96;
const littleEndian = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

function* trialsFrom(read, counts) {
  for (;;) {
    const batch = read(11 * TRIAL_BATCH);
    for (let i = 0; i < TRIAL_BATCH; i++) {
      const bits = littleEndian(batch.subarray(11 * i, 11 * i + 11));
      const first = (bits & 0xffffn) >> 1n;
      const under = (bound) => {
        if (first !== bound >> 49n) return first < bound >> 49n;
        counts.ties++;
        return ((first << 49n) | (littleEndian(read(88).subarray(0, 11)) >> 39n)) < bound;
      };
      yield { u: bits >> 16n, b: Number(bits & 1n), under };
    }
  }
}

/** Algorithm 10. `counts` gathers its ties and attempts. */
export function sign(set, raw, { f, g, F, G, tree }, salt, message, counts) {
  const { hash, stream } = hashesOf('Falcon', 256);
  const read = stream(6, hash(5, [hash(3, [raw], 32), squeeze(salt, message, 64)], 32), 0);
  const queues = [trialsFrom(read, counts), trialsFrom(read, counts)];
  const sample = (mu, leaf, i) =>
    samplerZ(mu, set.sigma / Math.sqrt(leaf), set.sigmaMin, () => queues[i].next().value);
  const c = fft(hashToPoint(set, salt, message));
  const t = [
    each((a, b) => scale(mul(a, b), -1 / Q), c, F),
    each((a, b) => scale(mul(a, b), 1 / Q), c, f),
  ];
  for (;;) {
    counts.attempts++;
    const [d0, d1] = ffSampling(t, tree, sample).map((z, i) => each(sub, t[i], z));
    const column = (a, b, sign) =>
      inverseFft(each((w, x, y, z) => add(mul(w, x), mul(y, z)), d0, a, d1, b)).map(
        (x) => Math.round(sign * x) + 0,
      );
    const [s1, s2] = [column(g, G, 1), column(f, F, -1)];
    const bits = compress(s2);
    if (
      normSquared([...s1, ...s2]) <= set.bound &&
      bits.length <= 8 * ((set.n === 512 ? 666 : 1280) - 41)
    ) {
      return encodeSignature(set, salt, bits);
    }
  }
}
