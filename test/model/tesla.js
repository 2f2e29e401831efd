// Bai–Galbraith and ring-TESLA, as docs/formats.md has them.
import { gaussianParts, gaussianSamples } from '../samplers/model.js';
import {
  apply,
  applyMod,
  centred,
  minus,
  mod,
  multiplier,
  norm,
  plus,
  transpose,
} from './algebra.js';
import { join, pack, unpack } from './bits.js';
import { hashesOf, take, uniform } from './hashes.js';

export const TESLA_SETS = {
  // n, m, σ, ω, L, U, B, d, q, the bits of T, of z and of a high part
  'BG-912': [912, 1344, 38, 18, 2052, 2257, 2 ** 21 - 1, 23, 2 ** 29 - 3, 29, 22, 7],
  'BG-532': [532, 840, 43, 18, 2322, 2554, 2 ** 21 - 1, 23, 2 ** 29 - 3, 29, 22, 7],
  'ring-TESLA-1024': [1024, 2048, 20, 21, 1260, 1283, 2 ** 22 - 1, 23, 39960577, 26, 23, 3],
  'ring-TESLA-I': [512, 1024, 30, 11, 814, 993, 2 ** 21 - 1, 21, 8399873, 24, 22, 3],
  'ring-TESLA-II': [512, 1024, 52, 19, 2766, 3173, 2 ** 22 - 1, 23, 39960577, 26, 23, 3],
};

const list = (length, make) => Array.from({ length }, (_, i) => make(i));

export function teslaModel(name) {
  const [n, m, sigma, omega, L, U, B, d, q, tBits, zBits, highBits] = TESLA_SETS[name];
  const ring = name.startsWith('ring');
  const hashes = hashesOf(name);
  const gaussian = gaussianParts(1024 * sigma ** 2);
  const constants = list(ring ? 2 : m, (i) => hashes.constant(i, n, q));
  const toMap = (rows) => (ring ? multiplier(...rows) : transpose(rows));
  const A = toMap(constants);

  const low = (x) => 2 ** (d - 1) - mod(2 ** (d - 1) - x, 2 ** d);
  const h = (x) => (x - low(x)) / 2 ** d;
  const high = (x) => h(centred(x, q)) + h((q - 1) / 2);
  const commit = (digest, v) => hashes.commit(digest, v.map(high), highBits, 32);

  function challenge(c) {
    const vector = new Float64Array(n);
    let entries = 0;
    for (const word of unpack(hashes.stream(8, c, 0)(2 * 1008), 16)) {
      const position = word % (n === 512 ? 512 : 1024);
      if (position >= n || vector[position] !== 0) continue;
      vector[position] = word >> 15 ? -1 : 1;
      if (++entries === omega) return vector;
    }
  }

  function row(seed, i, limit) {
    const read = hashes.stream(2, seed, i);
    for (;;) {
      const samples = gaussianSamples(gaussian, read(16 * n));
      const largest = samples.map(Math.abs).sort().slice(-omega);
      if (largest.reduce((sum, value) => sum + value) <= limit) return Float64Array.from(samples);
    }
  }

  function publicKey(raw) {
    const values = unpack(raw, tBits);
    const parts = (count, size) => list(count, (i) => values.subarray(i * size, (i + 1) * size));
    return { raw, hash: hashes.keyHash(raw), T: ring ? multiplier(...parts(2, n)) : parts(n, m) };
  }

  const width = ring ? 1 : n;
  const secretMap = (seed) => toMap(list(width, (i) => row(seed, i, U)));

  function keyPair(seed) {
    const S = secretMap(seed);
    const E = toMap(list(constants.length, (i) => row(seed, width + i, L)));
    // A ring key is the first column of its matrix.
    const columns = list(width, (j) => plus(apply(A, S[j]), E[j]).map((value) => mod(value, q)));
    return { seed, S, E, ...publicKey(join(...columns.map((column) => pack(column, tBits)))) };
  }

  const encode = ({ c, z }) =>
    join(
      c,
      pack(
        z.map((value) => value + B - U),
        zBits,
      ),
    );
  const decode = (signature) => ({
    c: signature.slice(0, 32),
    z: unpack(signature.subarray(32), zBits).map((value) => value - (B - U)),
  });

  /** How far an attempt stays inside each of the three tests. Under 0, it fails that test. */
  function attempt(key, digest, y) {
    const v = applyMod(A, y, q);
    const c = commit(digest, v);
    const vector = challenge(c);
    const z = plus(y, apply(key.S, vector));
    const w = minus(v, apply(key.E, vector)).map((value) => centred(value, q));
    const margins = {
      z: B - U - norm(z),
      rounding: 2 ** (d - 1) - L - 1 - norm(w.map(low)),
      wrap: (q - 1) / 2 - L - 1 - norm(w),
    };
    return { c, z, margins };
  }

  function sign(key, message, { context, fresh, maskOf } = {}) {
    const digest = hashes.digest(key.hash, message, context);
    const signingKey = hashes.signingKey(key.seed, digest, fresh);
    const trail = [];
    while (trail.length < 1024) {
      const mask = maskOf?.(trail.length) ?? hashes.stream(6, signingKey, trail.length);
      const values = uniform(mask, zBits, 2 * B + 1);
      const tried = attempt(
        key,
        digest,
        take(values, n).map((value) => value - B),
      );
      trail.push(tried.margins);
      if (Math.min(...Object.values(tried.margins)) < 0) continue;
      return { signature: encode(tried), attempts: trail.length, trail };
    }
  }

  function verify(key, signature, message, context) {
    if (signature.length !== 32 + (n * zBits) / 8) return false;
    const { c, z } = decode(signature);
    const vector = challenge(c);
    if (norm(z) > B - U || !vector) return false;
    const w = minus(applyMod(A, z, q), apply(key.T, vector));
    return Buffer.compare(c, commit(hashes.digest(key.hash, message, context), w)) === 0;
  }

  /** Under the public key T = 0, any z is a signature, but for its bound. */
  const forge = (key, message, z) =>
    encode({ c: commit(hashes.digest(key.hash, message), applyMod(A, z, q)), z });

  return {
    ...{ name, n, m, q, d, tBits, zBits, cBytes: 32, bound: B - U, A, constants, challenge },
    ...{ secretMap, publicKey, keyPair, sign, verify, forge, decode },
  };
}
