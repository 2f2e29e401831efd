// GLP, as docs/formats.md has it.
import { apply, applyMod, centred, minus, mod, multiplier, norm, plus } from './algebra.js';
import { join, pack, unpack } from './bits.js';
import { hashesOf, take, uniform } from './hashes.js';

export const GLP_SETS = {
  // n, q, k, b, the bits of t, of z and of a high part, the bytes of c
  'GLP-1024': [1024, 2056193, 2 ** 15, 5, 21, 16, 6, 24],
  'GLP-I': [512, 8383489, 2 ** 14, 4, 23, 15, 9, 20],
  'GLP-II': [1024, 16760833, 2 ** 15, 4, 24, 16, 9, 20],
  'GLP-I-Basic': [512, 8383489, 2 ** 14, 4, 23, 15, 23, 20],
};

export function glpModel(name) {
  const [n, q, k, b, tBits, zBits, highBits, cBytes] = GLP_SETS[name];
  const K = k - 32;
  const basic = name.endsWith('Basic');
  // The basic scheme sends z2 + K in the place of the hints.
  const hintBits = basic ? zBits : 2;
  const hashes = hashesOf(name);
  const A = multiplier(hashes.constant(0, n, q));

  const h = (x) => Math.floor((x + K) / (2 * K + 1));
  const high = (x) => (basic ? mod(x, q) : h(centred(x, q)) + h((q - 1) / 2));
  const highParts = high((q - 1) / 2) + 1;
  const commit = (digest, highs) => hashes.commit(digest, highs, highBits, cBytes);

  function challenge(c) {
    const polynomial = new Float64Array(n);
    unpack(c, b + 1).forEach((value, j) => {
      polynomial[j * 2 ** b + (value % 2 ** b)] = value >> b ? 1 : -1;
    });
    return polynomial;
  }

  /** Visits only the z at which a high part can change: the wrap, and the start of each step. */
  function options(u) {
    const highs = new Set();
    for (let z = -K; z <= K; ) {
      const x = centred(u + z, q);
      highs.add(high(x));
      z += Math.min(2 * K + 1 - mod(x + K, 2 * K + 1), (q + 1) / 2 - x);
    }
    return [...highs];
  }

  function pair(read, width, bound) {
    const values = take(uniform(read, width, 2 * bound + 1), 2 * n).map((value) => value - bound);
    return [values.slice(0, n), values.slice(n)];
  }

  const publicKey = (raw) => ({
    raw,
    hash: hashes.keyHash(raw),
    T: multiplier(unpack(raw, tBits)),
  });

  const secrets = (seed) => pair(hashes.stream(2, seed, 0), 2, 1);

  function keyPair(seed) {
    const [s1, s2] = secrets(seed);
    const t = plus(applyMod(A, s1, q), s2).map((value) => mod(value, q));
    return { seed, S: multiplier(s1), S2: multiplier(s2), ...publicKey(pack(t, tBits)) };
  }

  const residues = (key, c, z) => minus(applyMod(A, z, q), apply(key.T, challenge(c)));
  const encode = ({ c, z, hints }) =>
    join(
      c,
      pack(
        z.map((value) => value + K),
        zBits,
      ),
      pack(hints, hintBits),
    );

  function decode(signature) {
    const hintsAt = cBytes + (n * zBits) / 8;
    const z = unpack(signature.subarray(cBytes, hintsAt), zBits).map((value) => value - K);
    return {
      c: signature.slice(0, cBytes),
      z,
      hints: unpack(signature.subarray(hintsAt), hintBits),
    };
  }

  function sign(key, message, { context, fresh, maskOf } = {}) {
    const digest = hashes.digest(key.hash, message, context);
    const signingKey = hashes.signingKey(key.seed, digest, fresh);
    for (let i = 0; i < 1280; i++) {
      const [y1, y2] = pair(maskOf?.(i) ?? hashes.stream(6, signingKey, i), Math.log2(k) + 6, k);
      const c = commit(digest, plus(applyMod(A, y1, q), y2).map(high));
      const z = plus(apply(key.S, challenge(c)), y1);
      const z2 = plus(apply(key.S2, challenge(c)), y2);
      if (norm(z) > K || norm(z2) > K) continue;
      const hints = residues(key, c, z).map((u, j) =>
        basic ? z2[j] + K : options(u).indexOf(high(u + z2[j])),
      );
      return { signature: encode({ c, z, hints }), attempts: i + 1 };
    }
  }

  function verify(key, signature, message, context) {
    if (signature.length !== cBytes + (n * (zBits + hintBits)) / 8) return false;
    const { c, z, hints } = decode(signature);
    const highs = residues(key, c, z).map((u, j) =>
      basic ? high(u + hints[j] - K) : options(u)[hints[j]],
    );
    if (norm(z) > K || norm(hints) > 2 * K || highs.some(Number.isNaN)) return false;
    return Buffer.compare(c, commit(hashes.digest(key.hash, message, context), highs)) === 0;
  }

  /**
   * Under the public key t = 0, any z with any hints is a signature, but for the range checks. A
   * hint past its list picks the high part that a verifier would reach by counting on.
   */
  function forge(key, message, z, hints = new Float64Array(n)) {
    const highs = applyMod(A, z, q).map((u, j) =>
      basic ? high(u + hints[j] - K) : (high(u - K) + hints[j]) % highParts,
    );
    return encode({ c: commit(hashes.digest(key.hash, message), highs), z, hints });
  }

  return {
    ...{ name, n, q, tBits, zBits, cBytes, bound: K, A, high, options, challenge },
    ...{
      secretMap: (seed) => multiplier(secrets(seed)[0]),
      publicKey,
      keyPair,
      sign,
      verify,
      forge,
      decode,
    },
  };
}
