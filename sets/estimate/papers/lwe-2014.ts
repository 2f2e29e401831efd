// The attacks on LWE of Dagdelen et al. (2014), §4.1 and Appendix A. Each gives log₂δ, or bits.
import type { Lwe } from '../attacks.ts';
import { logGaussianHeuristic, logWithin, range } from '../numbers.ts';

const { log2, min, sqrt } = Math;
const TAU = 0.4;
/** Of the machine on which BKZ was timed. */
const LOG_OPERATIONS_PER_SECOND = log2(2.3e9);

/** (2): the operations that BKZ takes to reach δ. */
export const bitsFor = (logDelta: number) => 0.009 / logDelta ** 2 - 27 + LOG_OPERATIONS_PER_SECOND;

/** (1): the δ at which a vector of this length is found. */
const uniqueSvp = (d: number, logVolume: number, length: number) =>
  (logGaussianHeuristic(d, logVolume) - log2(length * TAU)) / d;

/** "Embedding [2]", which finds (e, 1). */
export const standardEmbedding = ({ n, m, q, sigma }: Lwe) =>
  uniqueSvp(m + 1, (m + 1 - n) * log2(q), sqrt(m) * sigma);

/** "Embedding [6]", which finds (s, e, −1). */
export const orthogonalEmbedding = ({ n, m, q, sigma }: Lwe) =>
  uniqueSvp(n + m + 1, m * log2(q), sqrt(m + n) * sigma);

/** Lindner and Peikert's nearest planes after BKZ has reached δ, repeated until it succeeds. */
function decodingAt({ n, m, q, sigma }: Lwe, logDelta: number): number {
  // The geometric series assumption gives the Gram–Schmidt lengths.
  const logFirst = m * logDelta + ((m - n) / m) * log2(q);
  const lengths = range(0, m - 1).map((i) => 2 ** (logFirst - (2 * m * logDelta * i) / (m - 1)));
  const planes = lengths.map(() => 1);
  const logHit = (i: number, count: number) => logWithin((count * lengths[i]) / (2 * sigma));
  /** What one more plane adds to the chance, for what it adds to the time. */
  const worth = (i: number) =>
    (logHit(i, planes[i] + 1) - logHit(i, planes[i])) / log2(1 + 1 / planes[i]);
  const worths = lengths.map((_, i) => worth(i));

  const reduction = bitsFor(logDelta);
  let search = LOG_OPERATIONS_PER_SECOND - 16; // one nearest plane takes 2^-16 seconds
  let logSuccess = lengths.reduce((sum, _, i) => sum + logHit(i, 1), 0);
  let best = Infinity;
  while (search < reduction + 8) {
    best = min(best, log2(2 ** reduction + 2 ** search) - logSuccess);
    if (logSuccess > -0.01) break; // more planes would only take time
    const i = worths.indexOf(Math.max(...worths));
    const slower = log2(1 + 1 / planes[i]);
    search += slower;
    logSuccess += worths[i] * slower;
    planes[i]++;
    worths[i] = worth(i);
  }
  return best;
}

/** "Decoding [26]", in bits, at the best of the δ from 1.003 to 1.007. */
export const decoding = (lwe: Lwe) =>
  min(...range(300, 700, 4).map((step) => decodingAt(lwe, log2(1 + step / 1e5))));
