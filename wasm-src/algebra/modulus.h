// Products modulo the set's Q. There are two methods, and each gives these:
//
//   limbs(x)                   x, as a product reads it
//   skewed(x), skewed_limbs(x) x less a constant, the skew; and the limbs of that, more cheaply
//   factor_of(w, shifted)      w, ready to multiply by, from any representatives up to REST_BOUND
//                              of w and of FACTOR_SHIFT·w
//   products_of, _add, _value  a sum of products of limbs(x) and w, ≡ Σ w·x − FOLD_SKEW
//   fold(x)                    ≡ FOLD_SCALE·x − FOLD_SKEW, and small
//
// For values of magnitude at most `bound`, FOLD_BOUND is the largest fold, PRODUCT_BOUND the
// largest sum of `terms` products, and PARTIAL_BOUND the most that a lane must hold on the way to
// that.
#ifndef LATTICE_MODULUS_H
#define LATTICE_MODULUS_H

#ifndef SET
#define SET ml_dsa
#endif
#include "../base/set.h"
#include "divide.h"

enum {
  LAZY_BOUND = INT32_MAX - Q,         // all that divide can take
  REST_BOUND = (int64_t)Q * 55 / 100, // a rough division by Q is off by at most Q/20
};

#ifdef VEC_HAS_HIGH_PRODUCT
#include "modulus_high.h"
#else
#include "modulus_dots.h"
#endif

INLINE vec multiply(vec x_limbs, factor w, modulus m) {
  return products_value(products_of(x_limbs, w), m);
}

typedef struct {
  divisor by_q;
} reducing;

INLINE reducing reducing_load(void) { return (reducing){divisor_of(Q, LAZY_BOUND)}; }

/*@ requires VEC_BOUNDED(x, LAZY_BOUND);
    ensures VEC_BOUNDED(\result, REST_BOUND); */
INLINE vec reduce_roughly(vec x, reducing r) { return divide_roughly(x, r.by_q).remainder; }

// The rest is for public values only, as tables are built.

INLINE int32_t public_product(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b % Q); }

INLINE int32_t public_centred(int32_t a) { return (a + Q + Q / 2) % Q - Q / 2; }

KERNEL int32_t public_power(int32_t base, uint32_t exponent) {
  int32_t power = 1;
  for (; exponent > 0; exponent /= 2, base = public_product(base, base)) {
    if (exponent % 2) power = public_product(power, base);
  }
  return power;
}

// Lane j multiplies by scale·values[j mod period].
KERNEL void public_factor(factor *out, const int32_t *values, size_t period, int32_t scale) {
  int32_t w[LANES32], shifted[LANES32];
  for (size_t j = 0; j < LANES32; j++) {
    w[j] = public_centred(public_product(values[j & (period - 1)], scale));
    shifted[j] = public_centred(public_product(w[j], FACTOR_SHIFT));
  }
  *out = factor_of(vec_load(w), vec_load(shifted), factoring_load());
}

#endif
