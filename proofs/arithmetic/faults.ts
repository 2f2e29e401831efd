// The faults that are planted in the arithmetic, under the name of the proof that must find them.
import type { Fault } from '../../scripts/prove/proof.ts';

const NTT = 'algebra/ntt.h';
const PRODUCT = 'schemes/ml-dsa/product.h';
const SECRET_PRODUCTS = 'schemes/ml-dsa/secret_products.h';

export const FAULTS: Record<string, Fault[]> = {
  'ml-dsa/ntt': [
    {
      name: 'a product that is not folded',
      file: 'algebra/modulus_dots.h',
      from: 'i32_add(sum.near, fold(sum.far, m))',
      to: 'i32_add(sum.near, i32_mul(sum.far, i32_splat(ALPHA)))',
      finds: /signed overflow/,
    },
    {
      name: 'a bound that the result passes',
      file: NTT,
      from: '(2 * Q + LAYERS * PRODUCT_BOUND(1, INT32_MAX / 2 + Q))',
      to: '(2 * Q + LAYERS * PRODUCT_BOUND(1, Q))',
      finds: /function ntt: postcondition/,
    },
  ],
  'ml-dsa/ntt_inverse': [
    {
      name: 'a bound one too wide',
      file: NTT,
      from: 'SUM_BOUND (INT32_MAX / 4)',
      to: 'SUM_BOUND (INT32_MAX / 4 + 1)',
      finds: /signed overflow/,
    },
    {
      name: 'a missing reduction',
      file: NTT,
      from: 'way, layer_folds(layer), m);',
      to: 'way, false, m);',
      finds: /signed overflow/,
    },
  ],
  'ml-dsa/ntt_prepare': [
    {
      name: 'a factor of what is not reduced',
      file: NTT,
      from: '= reduce_roughly(x, by_q);',
      to: '= x;',
      finds: /function factor_of: precondition/,
    },
  ],
  'ML-DSA-44/matrix_factors': [
    {
      name: 'an entry that is not prepared',
      file: PRODUCT,
      from: 'i < set.k * (set.l + 1u); i++',
      to: 'i < set.k * (set.l + 1u) - 1; i++',
      finds: /function matrix_factors: postcondition/,
    },
  ],
  'ML-DSA-44/matrix_multiply': [
    {
      name: 'factors read as plain values',
      file: PRODUCT,
      from: 'prepared ? y_hat.plain : &public_key.matrix[row]',
      to: 'y_hat.plain',
      finds: /function ntt_dot: precondition/,
    },
  ],
  'ML-DSA-65/sparse_add_cs1': [
    {
      name: 'one term too many for 8 bits',
      file: SECRET_PRODUCTS,
      from: 'INT8_MAX / set.eta',
      to: 'INT8_MAX / set.eta + 1',
      finds: /signed downcast.*127/,
    },
  ],
  'ML-DSA-44/sparse_ct0': [
    {
      name: 'one term too many for 16 bits',
      file: SECRET_PRODUCTS,
      from: 'INT16_MAX >> (D - 1)',
      to: '(INT16_MAX >> (D - 1)) + 1',
      finds: /signed downcast.*32767/,
    },
  ],
  'falcon/norm': [
    {
      name: 'a sum that can wrap',
      file: 'algebra/vector.h',
      from: 'i32_min(i32_add(sums, i16_dot(x, x)), most)',
      to: 'i32_add(sums, i16_dot(x, x))',
      finds: /MIN\(true_sums|sums.i32\[j\] ==/,
    },
  ],
};
