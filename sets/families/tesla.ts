// Bai–Galbraith (Dagdelen et al., 2014) and ring-TESLA (Akleylek et al., 2016).
import { type Attack, boundedForgery, dual, primal } from '../estimate/attacks.ts';
import { logFactorial } from '../estimate/numbers.ts';
import { attemptsFor, limit, noOthers, oneOf, powerOfTwo, within } from '../limits.ts';
import type { Derived, Scheme } from '../record.ts';
import { nttConstants } from './ntt.ts';

type Parameters = {
  n: number;
  /** The standard deviation of the entries of S and E. */
  sigma: number;
  /** The weight of a challenge. */
  omega: number;
  /** The most that an entry of E·c may be, and of S·c. */
  L: number;
  U: number;
  /** The coefficients of y are uniform on [−B, B]. */
  B: number;
  /** The bits that rounding drops. */
  d: number;
  q: number;
};

const TRIALS = 1000;

/** Seeded trials of the sum of the `omega` largest of `n` Gaussian magnitudes, in rising order. */
export function largestSums(n: number, sigma: number, omega: number): Int32Array {
  let state = 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const magnitude = () =>
    Math.round(sigma * Math.sqrt(-2 * Math.log(uniform())) * Math.cos((Math.PI / 2) * uniform()));
  const row = new Int16Array(n);
  const sums = new Int32Array(TRIALS).map(() => {
    const largest = row.map(magnitude).sort().subarray(-omega);
    return largest.reduce((sum, x) => sum + x);
  });
  return sums.sort();
}

/** log₂ of 2^ω·C(n, ω). */
export const logChallenges = (n: number, omega: number) =>
  omega + logFactorial(n) - logFactorial(omega) - logFactorial(n - omega);

/** For a map from Z^n to Z_q^m. */
function deriveShared(parameters: Parameters, m: number, mostB: number): Derived {
  const { n, sigma, omega, L, U, B, d, q, ...rest } = parameters;
  noOthers(rest);
  within({ sigma }, 4, 62);
  within({ omega }, 1, Math.min(64, n / 8));
  powerOfTwo({ 'B + 1': B + 1 }, 2 ** 16, mostB + 1);
  const least = largestSums(n, sigma, omega)[TRIALS / 10];
  limit(
    Math.min(L, U) >= least,
    `L and U must be at least ${least}, so that a tenth of the rows of a key pass`,
  );
  within({ L, U }, least, 32767); // the products are summed in 16-bit lanes
  within({ d }, Math.ceil(Math.log2(L + 1)) + 1, Math.floor(Math.log2(q)) - 1);
  // An entry of w must keep clear of ±q/2, and of each odd multiple of 2^(d − 1) between them.
  const boundaries = 2 * Math.round(q / 2 ** (d + 1));
  const stable = 1 - (boundaries * (2 * L + 1) + 2 * L + 2) / q;
  const acceptance = (1 - (2 * U) / (2 * B + 1)) ** n * stable ** m;
  const constants = {
    ...{ N: n, M: m, Q: q, SIGMA: sigma, OMEGA: omega, L, U, D: d },
    Y_BITS: Math.log2(B + 1) + 1,
    MAX_ATTEMPTS: attemptsFor(acceptance, 1024, 'raise B or d'),
  };
  return { constants, acceptance, challengeBits: logChallenges(n, omega) };
}

/** The public key is `columns` vectors of m residues. A signature is a 32-byte hash and z. */
const sizesOf = ({ n, B, q }: Parameters, m: number, columns: number) => ({
  publicKey: (m * columns * Math.ceil(Math.log2(q))) / 8,
  signature: 32 + Math.ceil((n * Math.log2(2 * B + 2)) / 8),
});

function attacksOn({ n, sigma, U, B, d, q }: Parameters, m: number): Attack[] {
  const key = { n, m, q, sigma };
  // A forger fixes the high parts, and needs a short z for which A·z − T·c has them.
  const z = { count: n, bound: B - U };
  const lowParts = { count: m, bound: 2 ** (d - 1) };
  return [primal(key), dual(key), boundedForgery(m, q, [z, lowParts])];
}

export const baiGalbraith = (parameters: Parameters & { m: number }): Scheme => ({
  source: 'tesla/matrix.c',
  parameters,
  derive() {
    const { m, ...shared } = parameters;
    const { n, q } = shared;
    within({ n }, 128, 1024, 4);
    within({ m }, 128, 2048, 8);
    oneOf({ q }, 2 ** 29 - 3);
    const { constants, ...derived } = deriveShared(shared, m, 2 ** 21 - 1);
    // A pass that serves two attempts wastes half an attempt a signature. That pays only where A is
    // too large for the cache.
    const ATTEMPTS_PER_PASS = 4 * m * n > 2 ** 21 ? 2 : 1;
    const shape = { T_COLUMNS: n, BATCH: 8, ATTEMPTS_PER_PASS, PIECE: Math.max(m, n) };
    return { constants: { ...constants, ...shape }, ...derived, sizes: sizesOf(shared, m, n) };
  },
  attacks: () => attacksOn(parameters, parameters.m),
});

export const ringTesla = (parameters: Parameters): Scheme => ({
  source: 'tesla/ring.c',
  traits: { lazyKeys: 'public' },
  parameters,
  derive() {
    const { n, q } = parameters;
    const ring = nttConstants(n, q);
    const mostB = 2 ** Math.min(24, Math.floor(Math.log2(q / 2))) - 1;
    const { constants, ...derived } = deriveShared(parameters, 2 * n, mostB);
    const shape = { T_COLUMNS: 1, BATCH: 1, ATTEMPTS_PER_PASS: 1, PIECE: 256 };
    const sizes = sizesOf(parameters, 2 * n, 1);
    return { constants: { ...constants, ...ring, ...shape }, ...derived, sizes };
  },
  attacks: () => attacksOn(parameters, 2 * parameters.n),
});
