// The GPV signer, plainly, from the three steps of docs/gpv.md. From the same fresh bytes it
// makes the same signature as the C, unless a draw falls within rounding error of an edge.
import { hashesOf } from '../model/hashes.js';
import { dot, encode, product, range, rowOf, target } from './model.js';
import { A2, digit, R2, round, variancesOf, wide } from './samplers.js';

const SAMPLER_VERSION = 1;

/** Multiplication by Cholesky's factor of diagonal·I − weight·R·Rᵀ. */
function matrixRoot(rows, diagonal, weight) {
  const root = [];
  for (const [i, row] of rows.entries()) {
    root.push(new Float64Array(i + 1));
    for (let j = 0; j <= i; j++) {
      const known = dot(root[j].subarray(0, j), root[i]);
      const rest = (i === j ? diagonal : 0) - weight * dot(row, rows[j]) - known;
      root[i][j] = i === j ? Math.sqrt(rest) : rest / root[j][j];
    }
  }
  return (g) => root.map((row) => dot(row, g));
}

// Complex numbers are pairs.
const times = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const bar = ([a, b]) => [a, -b];
const sum = (terms) => terms.reduce(([a, b], [c, d]) => [a + c, b + d], [0, 0]);
const inner = (x, y) => sum(x.map((entry, i) => times(entry, bar(y[i]))));

/** The same for a ring, where each root ζ of X^n + 1 has a w×w factor of its own. */
function ringRoot({ n }, lines, diagonal, weight) {
  const factors = range(n / 2, (t) => {
    const angles = range(n, (i) => (Math.PI * (((2 * t + 1) * i) % (2 * n))) / n);
    const powers = [Math.cos, Math.sin].map((part) => Float64Array.from(angles, part));
    const valuesOf = (line) =>
      range(line.length / n, (i) => powers.map((part) => dot(part, line.subarray(i * n))));
    const rows = lines.map(valuesOf);
    const root = rows.map(() => []);
    rows.forEach((row, i) => {
      for (let j = 0; j <= i; j++) {
        const [gram, known] = [inner(row, rows[j]), inner(root[j].slice(0, j), root[i])];
        const rest = [
          (i === j ? diagonal : 0) - weight * gram[0] - known[0],
          known[1] - weight * gram[1],
        ];
        root[i][j] = i === j ? [Math.sqrt(rest[0]), 0] : rest.map((x) => x / root[j][j][0]);
      }
    });
    return { powers, valuesOf, root };
  });
  return (g) => {
    const out = new Float64Array(g.length);
    for (const { powers, valuesOf, root } of factors) {
      const values = valuesOf(Int32Array.from(g));
      root.forEach((row, i) => {
        const [re, im] = sum(row.map((entry, j) => times(entry, values[j])));
        for (let j = 0; j < n; j++)
          out[i * n + j] += ((re * powers[0][j] + im * powers[1][j]) * 2) / n;
      });
    }
    return out;
  };
}

/** `key` is the public key as the model reads it, and `layers` are R's. Signs at the first attempt. */
export function signerOf(key, seed, layers) {
  const { set } = key;
  const { n, k, w } = set;
  const { t2, s2 } = variancesOf(set);
  const shape = [(s2 - A2 - t2 / 4) / t2, (R2 * s2) / t2 / t2];
  const timesL = (set.ring ? (...rest) => ringRoot(set, ...rest) : matrixRoot)(
    layers.flat(),
    ...shape,
  );
  const timesR = (x) => layers.flatMap((lines) => range(n, (i) => dot(rowOf(set, lines, i), x)));

  return (message, fresh) => {
    const { stream, signingKey, digest } = hashesOf(set.name);
    const streamKey = signingKey(seed, digest(key.keyHash, message), fresh);
    const read = stream(19, streamKey, 2 ** 32 * SAMPLER_VERSION);
    const salt = read(40);

    const samples = Int32Array.from(wide(read, set.m, t2));
    const [p2, g] = [samples.subarray(0, n * k), samples.subarray(n * k)];
    const spread = timesL(g);
    const rounded = timesR(p2).map((x, i) => round(read, (-R2 / t2) * x + spread[i]));
    const p = Int32Array.from([...wide(read, w * n, t2 / 4).map((y, i) => rounded[i] + y), ...p2]);

    // G·z = u − A·p, a bit at a time.
    const image = product(set, key.lines, p.subarray(n));
    const v = Array.from(target(key, salt, message), (u, i) => u - p[i] - image[i]);
    const z = Int32Array.from({ length: n * k }, (_, at) => {
      const next = digit(read, v[at % n] & 1);
      v[at % n] = (v[at % n] - next) / 2;
      return next;
    });

    const x = [...timesR(z), ...z].map((lift, i) => p[i] + lift);
    return encode(set, salt, x.slice(n));
  };
}
