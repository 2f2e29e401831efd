// Lattice attacks, priced by core-SVP. Lengths, volumes and costs are held as base-2 logarithms.
//
// [ADPS] Alkim, Ducas, Pöppelmann and Schwabe, "Post-quantum key exchange – a new hope", §6.
// [Dilithium] Bai et al., the specification of CRYSTALS-Dilithium, round 3, Appendix C.
// [MR] Micciancio and Regev, "Lattice-based cryptography", §3.
import { logWithin } from './numbers.ts';

const { E, LN2, log2, max, min, PI, round, sqrt } = Math;

export interface Attack {
  name: 'primal' | 'dual' | 'forgery';
  /** How often BKZ must run with blocks of size b: 0 for once, Infinity if that never succeeds. */
  logRuns(b: number): number;
  /** The designers of a standard leave it out of their figure, and so do we. */
  uncounted?: true;
}

export interface Cost {
  bits: number;
  blockSize: number;
}

/** A sieve in dimension b takes 2^(0.292·b) steps, and leaves 2^(0.2075·b) short vectors. */
export const SIEVE_STEPS = 0.292;
const SIEVE_VECTORS = 0.2075;
/** Chen's formula does not hold for smaller blocks. */
export const LEAST_BLOCK = 40;
const MOST_BLOCK = 4096;

/** Chen's formula: BKZ-b finds a vector δ^(d − 1) times the d-th root of the volume. */
export const logDelta = (b: number) =>
  log2((b / (2 * PI * E)) * (PI * b) ** (1 / b)) / (2 * (b - 1));

/** One run costs one sieve. Bits are given to a tenth. */
export function cheapest({ logRuns }: Attack): Cost {
  let best = { bits: Infinity, blockSize: Infinity };
  for (let b = LEAST_BLOCK; b <= MOST_BLOCK && SIEVE_STEPS * b < best.bits; b++) {
    const bits = SIEVE_STEPS * b + logRuns(b);
    if (bits < best.bits) best = { bits, blockSize: b };
  }
  return { ...best, bits: round(10 * best.bits) / 10 };
}

export const onceIf = (succeeds: boolean) => (succeeds ? 0 : Infinity);

/** [MR]: δ^d·volume^(1/d) is least at this d. An attacker leaves out the other coordinates. */
const bestDimension = (logVolume: number, b: number, most: number) =>
  min(most, round(sqrt(logVolume / logDelta(b))));

const logShortest = (logVolume: number, b: number, d: number) =>
  (d - 1) * logDelta(b) + logVolume / d;

/** Find s from A·s + e mod q, where A is m × n, and s and e have the standard deviation σ. */
export type Lwe = Record<'n' | 'm' | 'q' | 'sigma', number>;

/** [ADPS] §6.3: (s, e, 1) shows once its projection is shorter than the last block's first vector. */
export const primal = ({ n, m, q, sigma }: Lwe): Attack => ({
  name: 'primal',
  logRuns(b) {
    const d = bestDimension((n + 1) * log2(q), b, n + m + 1);
    const samples = d - n - 1;
    return onceIf(log2(sigma * sqrt(b)) <= (2 * b - d) * logDelta(b) + (samples / d) * log2(q));
  },
});

/**
 * [ADPS] §6.4: a dual vector of length ℓ tells LWE from uniform with an advantage ε, and it takes
 * 1/ε² vectors. ε is exp(−2π²τ²), as for [Dilithium], without the factor 4 of [ADPS]'s upper bound.
 */
export const dual = ({ n, m, q, sigma }: Lwe): Attack => ({
  name: 'dual',
  logRuns(b) {
    const d = bestDimension(n * log2(q), b, n + m);
    const tau = (2 ** logShortest(n * log2(q), b, d) * sigma) / q;
    const logEpsilon = (-2 * PI ** 2 * tau ** 2) / LN2;
    return max(0, -2 * logEpsilon - SIEVE_VECTORS * b);
  },
});

/** [MR]: solve `rows` equations modulo q in `columns` unknowns, with a Euclidean norm of `bound`. */
export const euclideanForgery = (
  sis: Record<'rows' | 'columns' | 'q' | 'bound', number>,
): Attack => ({
  name: 'forgery',
  logRuns(b) {
    const logVolume = sis.rows * log2(sis.q);
    const d = bestDimension(logVolume, b, sis.columns);
    // q times a unit vector is a solution too.
    return onceIf(min(logShortest(logVolume, b, d), log2(sis.q)) <= log2(sis.bound));
  },
});

/** So many unknowns, each at most `bound` in magnitude. */
type Unknowns = Record<'count' | 'bound', number>;

/**
 * [Dilithium] C.3: the same with a bound on each unknown. The sieve's vectors are taken for
 * Gaussians, and one of them must keep every bound. We scale the unknowns so that each bound is 1.
 */
export const boundedForgery = (rows: number, q: number, unknowns: [Unknowns, Unknowns]): Attack => {
  const [tight, loose] = unknowns.toSorted((x, y) => x.bound - y.bound);
  const logLucky = min(0, log2((2 * loose.bound + 1) / q));

  /** An equation can be dropped with one unknown, which is then uniform modulo q. */
  function logSuccess(b: number, dropped: number): number {
    const logVolume = (rows - dropped) * log2(q);
    const d = bestDimension(logVolume, b, tight.count + loose.count - dropped);
    const looseUsed = min(d, loose.count - dropped);
    const logScale = looseUsed * log2(loose.bound) + (d - looseUsed) * log2(tight.bound);
    const deviation = 2 ** logShortest(logVolume - logScale, b, d) / sqrt(d);
    return d * logWithin(1 / deviation) + dropped * logLucky;
  }

  return {
    name: 'forgery',
    logRuns(b) {
      let best = logSuccess(b, 0);
      // Past this many, luck alone would cost more than the sieve's vectors make up for.
      const most = min(rows - 1, loose.count, (SIEVE_VECTORS * b) / Math.abs(logLucky));
      for (let dropped = 1; dropped <= most; dropped++) best = max(best, logSuccess(b, dropped));
      return max(0, -best - SIEVE_VECTORS * b);
    },
  };
};
