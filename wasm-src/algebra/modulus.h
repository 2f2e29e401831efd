// Products modulo Q by 16-bit dot products, which every backend has at full width. (SIMD128 has no
// 32-bit high product, so Montgomery's and Shoup's methods take half as many instructions again.)
//
// The set gives Q and ALPHA. ALPHA is chosen so that it and BETA = ALPHA·2^16 mod Q both fit 16
// bits. Read a lane as two signed limbs, x = x0 + 2^16·x1. Then
//
//   fold(x) = ALPHA·x0 + BETA·x1 ≡ ALPHA·x
//
// is small, and takes one dot product. A multiplier w is prepared as a `factor`: four limbs with
//
//   w ≡ near0 + ALPHA·far0    and    2^16·w ≡ near1 + ALPHA·far1,
//
// so that w·x ≡ dot(x, near) + fold(dot(x, far)).
#ifndef LATTICE_MODULUS_H
#define LATTICE_MODULUS_H

#ifndef SET
#define SET ml_dsa
#endif
#include "../base/set.h"
#include "divide.h"

enum {
  BETA = ((int64_t)ALPHA * 65536 + Q / 2) % Q - Q / 2,
  // What factor_of gives, as its rough division by Q is off by at most Q/20.
  NEAR_BOUND = ALPHA,
  FAR_BOUND = (int64_t)Q * 55 / 100 / ALPHA + 1,
  LAZY_BOUND = INT32_MAX - Q, // all that divide can take
};
_Static_assert(BETA >= INT16_MIN && BETA <= INT16_MAX && FAR_BOUND < 1 << 14, "ALPHA suits Q");
_Static_assert(Q > 2000000, "FAR_BOUND needs a modulus over 2,000,000");

// The largest sum of `terms` products with values of magnitude at most `bound`.
#define LIMB_SUM(bound) (32768 + (int64_t)(bound) / 65536 + 1)
#define FOLD_BOUND(bound)                                                                          \
  (32768 * (int64_t)ALPHA + MAX(BETA, -BETA) * ((int64_t)(bound) / 65536 + 1))
#define PRODUCT_BOUND(terms, bound)                                                                \
  ((terms)*LIMB_SUM(bound) * NEAR_BOUND + FOLD_BOUND((terms)*LIMB_SUM(bound) * FAR_BOUND))

typedef struct {
  vec near, far;
} factor;

typedef struct {
  vec flip, alpha_beta;
} modulus;

INLINE modulus modulus_load(void) {
  return (modulus){i32_constant(0x8000), i32_constant(BETA * 65536 + ALPHA)};
}

// The limbs of x − 2^15: flipping one bit turns the unsigned low half into a signed one. Callers
// either add the 2^15 first, or take off its effect at the end, since it does not depend on x.
INLINE vec skewed_limbs(vec x, modulus m) { return vec_xor(x, m.flip); }
INLINE vec limbs(vec x, modulus m) { return skewed_limbs(i32_add(x, m.flip), m); }

// ALPHA·x − FOLD_SKEW.
enum { FOLD_SKEW = ALPHA * 32768 };
INLINE vec fold(vec x, modulus m) { return i16_dot(skewed_limbs(x, m), m.alpha_beta); }

// w·x − FOLD_SKEW, from the limbs of x.
INLINE vec multiply(vec x_limbs, factor w, modulus m) {
  return i32_add(i16_dot(x_limbs, w.near), fold(i16_dot(x_limbs, w.far), m));
}

typedef struct {
  divisor by_q, by_alpha;
  vec low_half;
} factoring;

INLINE factoring factoring_load(void) {
  return (factoring){divisor_of(Q, LAZY_BOUND), divisor_of(ALPHA, Q / 100 * 55),
                     i32_constant(0xffff)};
}

// From any representatives of w and of 2^16·w.
INLINE factor factor_of(vec w, vec w_shifted, factoring f) {
  division low = divide_roughly(divide_roughly(w, f.by_q).remainder, f.by_alpha);
  division high = divide_roughly(divide_roughly(w_shifted, f.by_q).remainder, f.by_alpha);
  return (factor){vec_or(vec_and(low.remainder, f.low_half), i32_shl(high.remainder, 16)),
                  vec_or(vec_and(low.quotient, f.low_half), i32_shl(high.quotient, 16))};
}

// The rest is for public values only, as tables are built.

INLINE int32_t public_product(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b % Q); }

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
    w[j] = public_product(values[j & (period - 1)], scale);
    shifted[j] = public_product(w[j], 65536);
  }
  *out = factor_of(vec_load(w), vec_load(shifted), factoring_load());
}

#endif
