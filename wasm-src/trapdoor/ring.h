// The ring form's linear algebra (§3.2, Constructions 1 and 2). Keys are kept as FFT values.
//
// Products are exact by the bound in fft.h. A public polynomial is two limbs of at most 2^14, so 40
// of them have norm under 2^22, and x is under 2^23. Each row of R is within S < 2^14, and no wide
// sample reaches 12t < 2^20, so p₂ is under 2^28.
#ifndef LATTICE_TRAPDOOR_RING_H
#define LATTICE_TRAPDOOR_RING_H

#include "../algebra/cholesky.h"
#include "../algebra/fft.h"
#include "trapdoor.h"

enum { LIMBS = 2, LIMB_BITS = 15 };

// A matrix of polynomials, column by column.
typedef struct {
  double *values;
  size_t rows;
} ring_matrix;

static struct {
  ring_matrix limbs;  // a column for each block of [Ā | B]: its low and its high limb
  ring_matrix secret; // R
  ring_matrix root;   // L
} ring;

INLINE double *entry(ring_matrix m, size_t row, size_t column) {
  return m.values + (column * m.rows + row) * trapdoor.n;
}

INLINE void to_coefficients(double *values, size_t rows) {
  for (size_t i = 0; i < rows; i++) fft_inverse(values + i * trapdoor.n, trapdoor.n);
}

// The first `columns` columns of m, times x, as coefficients.
KERNEL void ring_product(double *sums, const ring_matrix *m, const int32_t *x, size_t columns) {
  size_t n = trapdoor.n;
  ALIGNED double values[n];
  memset(sums, 0, m->rows * n * sizeof *sums);
  for (size_t j = 0; j < columns; j++) {
    fft(values, x + j * n, n);
    fft_accumulate(sums, entry(*m, 0, j), m->rows, values, n);
  }
  to_coefficients(sums, m->rows);
}

KERNEL void join_limbs(int32_t *out, const double *limbs) {
  vec mask = i32_splat(trapdoor.mask);
  EACH_VEC(i, trapdoor.n) {
    vec high = i32_shl(load_rounded(limbs + trapdoor.n + i), LIMB_BITS);
    vec_store(out + i, vec_and(i32_add(load_rounded(limbs + i), high), mask));
  }
}

KERNEL void store_public(size_t row, size_t block, const int32_t *entries) {
  size_t n = trapdoor.n;
  ALIGNED int32_t low[n], high[n];
  EACH_VEC(i, n) store_limbs(low + i, high + i, vec_load(entries + i), LIMB_BITS);
  fft(entry(ring.limbs, 0, row + block), low, n), fft(entry(ring.limbs, 1, row + block), high, n);
}

KERNEL void load_public(size_t row, size_t block, int32_t *entries) {
  size_t n = trapdoor.n;
  ALIGNED double limbs[LIMBS * n];
  memcpy(limbs, entry(ring.limbs, 0, row + block), sizeof limbs);
  to_coefficients(limbs, LIMBS);
  join_limbs(entries, limbs);
}

KERNEL void store_secret(size_t row, size_t block, const int16_t *entries) {
  ALIGNED int32_t widened[trapdoor.n];
  vector_widen(widened, entries, trapdoor.n);
  fft(entry(ring.secret, row, block), widened, trapdoor.n);
}

KERNEL void public_product(int32_t *out, const int32_t *x, size_t blocks, size_t count) {
  ALIGNED double limbs[LIMBS * trapdoor.n];
  for (; count > 0; count--, out += trapdoor.n, x += blocks * trapdoor.n) {
    ring_product(limbs, &ring.limbs, x, blocks);
    join_limbs(out, limbs);
  }
}

KERNEL void secret_product(double *out, const int32_t *x, bool narrow) {
  (void)narrow;
  ring_product(out, &ring.secret, x, trapdoor.k);
  real rounder = real_constant(ROUNDER);
  for (size_t i = 0; i < trapdoor.upper; i += LANES64)
    real_store(out + i, real_load(out + i) + rounder - rounder);
}

KERNEL void root_product(double *out, const int32_t *g) {
  ring_product(out, &ring.root, g, trapdoor.w);
}

// At each root of unity R·Rᵀ is a Hermitian w×w matrix, and L a lower triangular one. This puts the
// former's lower triangle where L will be.
KERNEL void ring_gram(void) {
  size_t n = trapdoor.n;
  memset(ring.root.values, 0, trapdoor.w * trapdoor.upper * sizeof(double));
  for (size_t block = 0; block < trapdoor.k; block++) {
    for (size_t i = 0; i < trapdoor.w; i++) {
      for (size_t j = 0; j <= i; j++) {
        const double *a = entry(ring.secret, i, block), *b = entry(ring.secret, j, block);
        double *sum = entry(ring.root, i, j);
        for (size_t at = 0; at < n / 2; at += LANES64) {
          complex product = complex_mul_bar(complex_load(a + at, n), complex_load(b + at, n));
          complex_store(sum + at, n, complex_add(complex_load(sum + at, n), product));
        }
      }
    }
  }
}

// Cholesky's factor l of diagonal·I - weight·R·Rᵀ, at one root in each lane. Returns the pivots'
// bits, ORed together.
KERNEL vec factor_at(complex l[MAX_W][MAX_W], size_t at, double diagonal, double weight) {
  real minus_weight = real_splat(-weight), inverse = real_splat(0);
  vec pivots = i32_splat(0);
  for (size_t j = 0; j < trapdoor.w; j++) {
    for (size_t i = j; i < trapdoor.w; i++) {
      complex rest =
          complex_scale(complex_load(entry(ring.root, i, j) + at, trapdoor.n), minus_weight);
      if (i == j) rest.re += real_splat(diagonal);
      for (size_t h = 0; h < j; h++) rest = complex_sub(rest, complex_mul_bar(l[i][h], l[j][h]));
      if (i == j) pivots = vec_or(pivots, real_bits(rest.re)), inverse = inverse_roots(rest.re);
      l[i][j] = complex_scale(rest, inverse);
    }
  }
  return pivots;
}

// Makes R·Rᵀ. Then R is within S just if S²I - R·Rᵀ has a Cholesky factor.
KERNEL bool ring_check(size_t unit) {
  (void)unit;
  complex l[MAX_W][MAX_W];
  vec pivots = i32_splat(0);
  ring_gram();
  for (size_t at = 0; at < trapdoor.n / 2; at += LANES64)
    pivots = vec_or(pivots, factor_at(l, at, trapdoor.singular_bound, 1));
  // A rejected R is thrown away, and every R that is kept gives the same answer.
  return declassified(i32_signs(i32_odds(pivots, pivots))) == 0;
}

KERNEL bool ring_factor(size_t unit) {
  (void)unit;
  complex l[MAX_W][MAX_W];
  for (size_t at = 0; at < trapdoor.n / 2; at += LANES64) {
    factor_at(l, at, trapdoor.diagonal, trapdoor.weight);
    for (size_t i = 0; i < trapdoor.w; i++) {
      for (size_t j = 0; j <= i; j++)
        complex_store(entry(ring.root, i, j) + at, trapdoor.n, l[i][j]);
    }
  }
  return true;
}

// One polynomial of B.
KERNEL bool ring_derive(size_t block) {
  size_t n = trapdoor.n;
  ALIGNED double limbs[LIMBS * n];
  ALIGNED int32_t b[n];
  memcpy(limbs, entry(ring.secret, 0, block), n * sizeof *limbs);
  memset(limbs + n, 0, n * sizeof *limbs);
  for (size_t i = 1; i < trapdoor.w; i++)
    fft_accumulate(limbs, entry(ring.limbs, 0, i - 1), LIMBS, entry(ring.secret, i, block), n);
  to_coefficients(limbs, LIMBS);
  limbs[0] -= 1 << block;
  for (size_t i = 0; i < LIMBS * n; i += LANES64) real_store(limbs + i, -real_load(limbs + i));
  join_limbs(b, limbs);
  DECLASSIFY(b, sizeof b); // the public key
  store_public(0, trapdoor.w - 1 + block, b);
  return true;
}

INLINE form form_setup(void) {
  size_t n = trapdoor.n, k = trapdoor.k, w = trapdoor.w, polynomial = n * sizeof(double);
  fft_setup();
  return (form){
      .rows = 1,
      .public_size = LIMBS * (w - 1 + k) * polynomial,
      .private_size = w * (k + w) * polynomial,
      .stack_depth = (LIMBS + 1) * polynomial,
      .check = {ring_check, 1, w * w * n / 64},
      .factor = {ring_factor, 1, w * w * n / 128},
      .derive = {ring_derive, k, (w + 14) * n / 512},
  };
}

INLINE void form_attach(void *public_part, void *private_part) {
  ring.limbs = (ring_matrix){public_part, LIMBS};
  ring.secret = (ring_matrix){private_part, trapdoor.w};
  ring.root = (ring_matrix){entry(ring.secret, 0, trapdoor.k), trapdoor.w};
}

#endif
