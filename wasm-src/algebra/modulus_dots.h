// modulus.h by 16-bit dot products, which every backend has at full width. (With no 32-bit high
// product, Montgomery's and Shoup's methods take half as many instructions again.)
//
// The set gives ALPHA, which is chosen so that it and BETA = ALPHA·2^16 mod Q both fit 16 bits.
// Read a lane as two signed limbs, x = x0 + 2^16·x1. Then
//
//   fold(x) = ALPHA·x0 + BETA·x1 ≡ ALPHA·x
//
// is small, and takes one dot product. A multiplier w is prepared as a `factor`: four limbs with
//
//   w ≡ near0 + ALPHA·far0    and    2^16·w ≡ near1 + ALPHA·far1,
//
// so that w·x ≡ dot(x, near) + fold(dot(x, far)).

enum {
  BETA = ((int64_t)ALPHA * 65536 + Q / 2) % Q - Q / 2,
  // What factor_of gives.
  NEAR_BOUND = ALPHA,
  FAR_BOUND = REST_BOUND / ALPHA + 1,
  FOLD_SCALE = ALPHA,
  FOLD_SKEW = ALPHA * 32768,
  FACTOR_SHIFT = 65536,
};
_Static_assert(BETA >= INT16_MIN && BETA <= INT16_MAX && FAR_BOUND < 1 << 14, "ALPHA suits Q");
_Static_assert(Q > 2000000, "REST_BOUND needs a modulus over 2,000,000");

#define LIMB_SUM(bound) (32768 + (int64_t)(bound) / 65536 + 1)
#define FOLD_BOUND(bound)                                                                          \
  (32768 * (int64_t)ALPHA + MAX(BETA, -BETA) * ((int64_t)(bound) / 65536 + 1))
#define PRODUCT_BOUND(terms, bound)                                                                \
  ((terms)*LIMB_SUM(bound) * NEAR_BOUND + FOLD_BOUND((terms)*LIMB_SUM(bound) * FAR_BOUND))
#define PARTIAL_BOUND(terms, bound) ((terms)*LIMB_SUM(bound) * FAR_BOUND)

typedef struct {
  vec near, far;
} factor, products;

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
INLINE vec skewed(vec x, modulus m) { return i32_sub(x, m.flip); }

INLINE vec fold(vec x, modulus m) { return i16_dot(skewed_limbs(x, m), m.alpha_beta); }

INLINE products products_of(vec x_limbs, factor w) {
  return (products){i16_dot(x_limbs, w.near), i16_dot(x_limbs, w.far)};
}

INLINE products products_add(products sum, vec x_limbs, factor w) {
  return (products){i32_add(sum.near, i16_dot(x_limbs, w.near)),
                    i32_add(sum.far, i16_dot(x_limbs, w.far))};
}

INLINE vec products_value(products sum, modulus m) { return i32_add(sum.near, fold(sum.far, m)); }

typedef struct {
  divisor by_alpha;
  vec low_half;
} factoring;

INLINE factoring factoring_load(void) {
  return (factoring){divisor_of(ALPHA, REST_BOUND), i32_constant(0xffff)};
}

/*@ requires VEC_BOUNDED(w, REST_BOUND) && VEC_BOUNDED(w_shifted, REST_BOUND);
    ensures FACTOR_BOUNDED(\result); */
INLINE factor factor_of(vec w, vec w_shifted, factoring f) {
  division low = divide_roughly(w, f.by_alpha), high = divide_roughly(w_shifted, f.by_alpha);
  return (factor){vec_or(vec_and(low.remainder, f.low_half), i32_shl(high.remainder, 16)),
                  vec_or(vec_and(low.quotient, f.low_half), i32_shl(high.quotient, 16))};
}
