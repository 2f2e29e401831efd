// GPV (El Bansarkhani and Buchmann, 2013), by the formulas of docs/formats.md.
import { limit, noOthers, powerOfTwo, within } from '../limits.ts';
import type { Scheme } from '../record.ts';

type Parameters = {
  form: 'ring' | 'matrix';
  n: number;
  /** The modulus is 2^k. */
  k: number;
};

const { ceil, floor, log, PI, sqrt } = Math;
const SALT_BYTES = 40;
/** a², as in wasm-src/trapdoor/trapdoor.h. */
const ROUNDING_VARIANCE = 13201 / 4096;

/** The bytes that `count` Gaussian values take in a Rice code, at six deviations over the mean. */
function codeBytes(count: number, variance: number, lowBits: number): number {
  const moments = [0, 0, 0];
  for (let folded = 0; folded < 24 * sqrt(variance); folded++) {
    const weight = Math.exp(-(ceil(folded / 2) ** 2) / 2 / variance);
    for (let power = 0; power < 3; power++) moments[power] += weight * (folded >> lowBits) ** power;
  }
  const [, mean, square] = moments.map((moment) => moment / moments[0]);
  const highBits = count * (1 + mean) + 6 * sqrt(count * (square - mean ** 2));
  return (count * lowBits) / 8 + 8 * ceil(highBits / 64);
}

export const gpv = (parameters: Parameters): Scheme => ({
  source: `gpv/${parameters.form}.c`,
  module: `gpv-${parameters.form}`,
  traits: { hedgedOnly: true, ...(parameters.form === 'matrix' && { ownsInstance: true }) },
  parameters,
  derive() {
    const { form, n, k, ...rest } = parameters;
    noOthers(rest);
    const ring = form === 'ring';
    limit(ring || form === 'matrix', `form must be 'ring' or 'matrix', not ${form}`);
    if (ring) powerOfTwo({ n }, 32, 1024);
    else within({ n }, 96, 1024, 32);
    within({ k }, 16, 29);

    const variance = ceil((1024 * n * (ring ? log(2 * n) : 1)) / (2 * PI));
    const spread = ring ? sqrt(n) * (Math.SQRT2 + sqrt(k) + 1) : sqrt(2 * n) + sqrt(n * k) + 4.7;
    const singularBound = ceil((variance / 1024) * spread ** 2);
    const signatureVariance = 6 * ROUNDING_VARIANCE * (singularBound + 1);
    const normBound = floor(1.1 * sqrt(n * (k + 2) * signatureVariance));
    limit(normBound < 2 ** k / 2, `the norm bound, ${normBound}, must be under 2^k / 2: raise k`);
    const lowBits = Math.round(Math.log2(signatureVariance) / 2);
    const row = {
      ...{ n, k, variance, singular_bound: singularBound, norm_bound: normBound },
      low_bits: lowBits,
      signature_bytes: SALT_BYTES + codeBytes(n * (k + 1), signatureVariance, lowBits),
    };
    // Verifying under a matrix is bound by reading the key, which a batch does once.
    return { constants: { BATCH: ring ? 1 : 8 }, row, acceptance: 1 };
  },
});
