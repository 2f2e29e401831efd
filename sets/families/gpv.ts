// GPV (El Bansarkhani and Buchmann, 2013), by the formulas of docs/formats.md.
import { dual, euclideanForgery, primal } from '../estimate/attacks.ts';
import { limit, noOthers, powerOfTwo, within } from '../limits.ts';
import type { Scheme } from '../record.ts';

type Parameters = {
  form: 'ring' | 'matrix';
  n: number;
  /** The modulus is 2^k. */
  k: number;
  /** The statistical form's number of upper blocks. The computational form has two. */
  w?: number;
};

const { ceil, floor, log, log2, PI, sqrt } = Math;
const SALT_BYTES = 40;
/** a², as in wasm-src/trapdoor/trapdoor.h. */
const ROUNDING_VARIANCE = 13201 / 4096;
/** 1024σ² of a statistical trapdoor, whose Gaussian parameter is 9. */
const STATISTICAL_VARIANCE = 13201;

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

/** `variance` is 1024σ² of the trapdoor, and `singularBound` is S². */
function widthsOf({ form, n, k, w = 2 }: Parameters) {
  const [ring, statistical] = [form === 'ring', w > 2];
  const variance = statistical
    ? STATISTICAL_VARIANCE
    : ceil((1024 * n * (ring ? log(2 * n) : 1)) / (2 * PI));
  const spread = ring ? sqrt(n) * (sqrt(w) + sqrt(k) + 1) : sqrt(w * n) + sqrt(n * k) + 4.7;
  const singularBound = ceil((variance / 1024) * spread ** 2);
  const signatureVariance = 6 * ROUNDING_VARIANCE * (singularBound + 1);
  const normBound = floor(1.1 * sqrt(n * (k + w) * signatureVariance));
  return { variance, singularBound, signatureVariance, normBound };
}

export const gpv = (parameters: Parameters): Scheme => ({
  source: `gpv/${parameters.form}.c`,
  module: `gpv-${parameters.form}`,
  lacks: ['deterministic'],
  traits: parameters.form === 'matrix' ? { ownsInstance: true } : {},
  parameters,
  derive() {
    const { form, n, k, w = 2, ...rest } = parameters;
    noOthers(rest);
    const ring = form === 'ring';
    const statistical = parameters.w !== undefined;
    limit(ring || form === 'matrix', `form must be 'ring' or 'matrix', not ${form}`);
    if (ring) powerOfTwo({ n }, 32, 1024);
    else within({ n }, 96, 1024, 32);
    // A ring's residues are two limbs of at most 2^14.
    within({ k }, 16, ring ? 29 : 30);
    if (statistical) {
      within({ w }, 3, 10);
      const room = n * (w * log2(9) - k);
      limit(
        room >= 256,
        'the public key is far from uniform unless (2^k / 9^w)^n < 2^-256: raise w',
      );
    }
    // R·Rᵀ is made in strips, and the rounding errors of its root grow with its order.
    if (!ring) within({ w·n: w * n }, 192, 2304, 64);

    const { variance, singularBound, signatureVariance, normBound } = widthsOf(parameters);
    limit(normBound < 2 ** k / 2, `the norm bound, ${normBound}, must be under 2^k / 2: raise k`);
    const lowBits = Math.round(log2(signatureVariance) / 2);
    const row = {
      ...{ n, k, w, variance, singular_bound: singularBound, norm_bound: normBound },
      low_bits: lowBits,
      signature_bytes: SALT_BYTES + codeBytes(n * (k + w - 1), signatureVariance, lowBits),
    };
    const sizes = {
      publicKey: 32 + ((ring ? 1 : n) * n * k * k) / 8,
      signature: row.signature_bytes,
    };
    // Verifying under a matrix is bound by reading the key, which a batch does once.
    return { constants: { BATCH: ring ? 1 : 8 }, row, acceptance: 1, sizes };
  },
  attacks() {
    const { n, k, w = 2 } = parameters;
    const { variance, normBound } = widthsOf(parameters);
    const q = 2 ** k;
    // The difference of two signatures for one target, which is what the scheme's proof extracts.
    const forgery = euclideanForgery({ rows: n, columns: n * (k + w), q, bound: 2 * normBound });
    // A statistical public key is close to uniform, and is no instance of LWE.
    if (w > 2) return [forgery];
    const column = { n, m: n, q, sigma: sqrt(variance / 1024) };
    return [primal(column), dual(column), forgery];
  },
});
