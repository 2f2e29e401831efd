// The faults that are planted for the sweeps, under the name of the proof that must find them.
import type { Fault } from '../../scripts/prove/proof.ts';

const ML_DSA = 'schemes/ml-dsa/rounding.h';

export const FAULTS: Record<string, Fault[]> = {
  'ml-dsa/modulus': [
    {
      name: 'a remainder past its bound',
      file: 'algebra/modulus.h',
      from: 'Q * 55 / 100',
      to: 'Q * 50 / 100',
      finds: /^reduces_roughly/,
    },
    {
      name: 'a limb past its bound',
      file: 'algebra/modulus_dots.h',
      from: 'REST_BOUND / ALPHA + 1',
      to: 'REST_BOUND / ALPHA - 1',
      finds: /^makes_factors/,
    },
    {
      name: 'a wrong constant in the fold',
      file: 'algebra/modulus_dots.h',
      from: 'BETA * 65536 + ALPHA',
      to: '(BETA + 1) * 65536 + ALPHA',
      finds: /^folds/,
    },
  ],
  'ml-dsa/transform': [
    {
      name: 'a table that is not reduced',
      file: 'algebra/ntt.h',
      from: 'reduce_roughly(skewed_limbs(image.values[i], m), by_q)',
      to: 'skewed_limbs(image.values[i], m)',
      finds: /^sets_up/,
    },
    {
      name: 'a wrong twiddle',
      file: 'algebra/ntt.h',
      from: 'public_power(ROOT, 2 * N - 1)',
      to: 'public_power(ROOT, N - 1)',
      finds: /^transforms/,
    },
  ],
  'ml-dsa/reduce': [
    {
      name: 'a missing correction',
      file: 'algebra/divide.h',
      from: 'i32_add(rough.remainder, vec_and(under, d.value))',
      to: 'rough.remainder',
      finds: /^reduce/,
    },
  ],
  'ml-dsa/power2round': [
    {
      name: 'a wrong rounding constant',
      file: ML_DSA,
      from: '(1 << (D - 1)) - 1',
      to: '1 << (D - 1)',
      finds: /^power2round.* at 4096$/,
    },
  ],
  'ML-DSA-44/decompose': [
    {
      name: 'a reciprocal rounded down',
      file: ML_DSA,
      from: 'DIVIDE_UP(1 << 24, bucket >> 9)',
      to: '(1 << 24) / (bucket >> 9)',
      finds: /^decompose/,
    },
  ],
  'ML-DSA-44/make_hint': [
    {
      name: 'a first bucket one value short',
      file: ML_DSA,
      from: 'i32_gt(i32_add(bottom, first), r)',
      to: 'i32_gt(bottom, r)',
      finds: /^make_hint/,
    },
  ],
  'ML-DSA-44/use_hint': [
    {
      name: 'a step the wrong way at zero',
      file: ML_DSA,
      from: 'low[at] > 0',
      to: 'low[at] >= 0',
      finds: /^use_hint.* at 0$/,
    },
  ],
  'glp-1024/hints': [
    {
      name: 'a hint past its list accepted',
      file: 'schemes/glp/rounding.h',
      from: 'i32_splat(Z_BOUND - ROW_START)',
      to: 'i32_splat(Z_BOUND - ROW_START + 1)',
      finds: /^hints: !round_use_hints/,
    },
  ],
  'ring-tesla-i/rounding': [
    {
      name: 'a margin one too narrow',
      file: 'schemes/tesla/rounding.h',
      from: '(1 << (D - 1)) - L - 1',
      to: '(1 << (D - 1)) - L',
      finds: /^stability/,
    },
  ],
};
