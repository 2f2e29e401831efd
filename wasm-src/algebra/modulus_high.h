// modulus.h by Barrett's method, for a backend with a high product. A lane is its own one limb, and
// nothing is skewed or scaled. For a small r ≡ 2^31·w, a factor holds w and the integer
//
//   ratio = (2^31·w − r) / Q,   so that   w·x − Q·round(x·ratio / 2^31) = x·r / 2^31 ± Q/2.
//
// That fits a lane, so the products on its left may wrap.

enum {
  FOLD_SCALE = 1,
  FOLD_SKEW = 0,
  FACTOR_SHIFT = ((int64_t)1 << 31) % Q,
};

#define PRODUCT_BOUND(terms, bound) ((terms) * (((int64_t)(bound)*REST_BOUND >> 31) + Q / 2 + 2))
#define FOLD_BOUND(bound) PRODUCT_BOUND(1, bound)
#define PARTIAL_BOUND(terms, bound) 0

typedef struct {
  vec value, ratio;
} factor;

typedef struct {
  vec low, quotient;
} products;

typedef struct {
  vec q, ratio_of_one;
} modulus;

INLINE modulus modulus_load(void) {
  return (modulus){i32_splat(Q), i32_splat((int32_t)((((int64_t)1 << 31) + Q / 2) / Q))};
}

INLINE vec limbs(vec x, modulus m) { return (void)m, x; }
INLINE vec skewed_limbs(vec x, modulus m) { return (void)m, x; }
INLINE vec skewed(vec x, modulus m) { return (void)m, x; }

INLINE products products_of(vec x, factor w) {
  return (products){i32_mul(x, w.value), i32_mul_high(x, w.ratio)};
}

INLINE products products_add(products sum, vec x, factor w) {
  return (products){i32_add(sum.low, i32_mul(x, w.value)),
                    i32_add(sum.quotient, i32_mul_high(x, w.ratio))};
}

INLINE vec products_value(products sum, modulus m) {
  return i32_less_product(sum.low, sum.quotient, m.q);
}

INLINE vec fold(vec x, modulus m) {
  return products_value((products){x, i32_mul_high(x, m.ratio_of_one)}, m);
}

typedef struct {
  vec q_inverse; // modulo 2^32
} factoring;

INLINE factoring factoring_load(void) {
  uint32_t inverse = Q; // right to 3 bits, and each of Newton's steps doubles that
  UNROLL for (size_t step = 0; step < 4; step++) inverse *= 2 - Q * inverse;
  return (factoring){i32_splat((int32_t)inverse)};
}

// The division by Q is exact, so a product with Q's inverse does it.
INLINE factor factor_of(vec w, vec r, factoring f) {
  return (factor){w, i32_mul(i32_sub(i32_shl(w, 31), r), f.q_inverse)};
}
