// The ring form's linear algebra (§3.2, Construction 1). Keys are kept as FFT values.
//
// Products are exact by the bound in fft.h. A public polynomial is two limbs of at most 2^14, so 30
// of them have norm under 2^21.5, and x is under 2^23. Each half of R is within S < 2^14.
#ifndef LATTICE_TRAPDOOR_RING_H
#define LATTICE_TRAPDOOR_RING_H

#include "../algebra/cholesky.h"
#include "../algebra/fft.h"
#include "trapdoor.h"

enum { LIMB_BITS = 15 };

// Each is an array of pairs of polynomials.
static struct {
  double *public_pairs; // the low and high limb of each block of [Ā | B]
  double *secret_pairs; // each block of R₁ and R₂
  double *root_pairs;   // the two columns of L
} ring;

INLINE double *pair_at(double *pairs, size_t index) { return pairs + 2 * trapdoor.n * index; }

// The sum of `blocks` pairs, each times its block of x, as coefficients.
KERNEL void pairs_product(double *sums, double *pairs, const int32_t *x, size_t blocks) {
  size_t n = trapdoor.n;
  ALIGNED double values[MAX_N];
  memset(sums, 0, 2 * n * sizeof *sums);
  for (size_t block = 0; block < blocks; block++) {
    fft(values, x + block * n, n);
    fft_accumulate_pair(sums, pair_at(pairs, block), values, n);
  }
  fft_inverse(sums, n), fft_inverse(sums + n, n);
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
  ALIGNED int32_t low[MAX_N], high[MAX_N];
  double *pair = pair_at(ring.public_pairs, row + block);
  EACH_VEC(i, n) store_limbs(low + i, high + i, vec_load(entries + i), LIMB_BITS);
  fft(pair, low, n), fft(pair + n, high, n);
}

KERNEL void load_public(size_t row, size_t block, int32_t *entries) {
  size_t n = trapdoor.n;
  ALIGNED double limbs[2 * MAX_N];
  memcpy(limbs, pair_at(ring.public_pairs, row + block), 2 * n * sizeof *limbs);
  fft_inverse(limbs, n), fft_inverse(limbs + n, n);
  join_limbs(entries, limbs);
}

KERNEL void store_secret(size_t row, size_t block, const int16_t *entries) {
  ALIGNED int32_t widened[MAX_N];
  EACH_VEC(i, trapdoor.n) vec_store(widened + i, i32_load_i16(entries + i));
  fft(pair_at(ring.secret_pairs, block) + row * trapdoor.n, widened, trapdoor.n);
}

KERNEL void public_product(int32_t *out, const int32_t *x, size_t blocks, size_t count) {
  ALIGNED double limbs[2 * MAX_N];
  for (; count > 0; count--, out += trapdoor.n, x += blocks * trapdoor.n) {
    pairs_product(limbs, ring.public_pairs, x, blocks);
    join_limbs(out, limbs);
  }
}

KERNEL void secret_product(double *out, const int32_t *x, bool narrow) {
  (void)narrow;
  pairs_product(out, ring.secret_pairs, x, trapdoor.k);
}

KERNEL void root_product(double *out, const int32_t *w) {
  pairs_product(out, ring.root_pairs, w, 2);
}

// At each root of unity R·Rᵀ is a Hermitian 2×2 matrix, and L a lower triangular one. Either is
// kept as two columns, with the entry above the diagonal and the diagonal's imaginary parts zero.
typedef struct {
  double *first, *below_re, *below_im, *second;
} triangles;

INLINE triangles root_triangles(void) {
  size_t n = trapdoor.n;
  double *columns = ring.root_pairs;
  return (triangles){columns, columns + n, columns + n + n / 2, columns + 3 * n};
}

// Puts R·Rᵀ where L will be, and tests that S²I - R·Rᵀ is positive definite.
KERNEL bool ring_check(size_t unit) {
  (void)unit;
  size_t n = trapdoor.n;
  triangles gram = root_triangles();
  real bound = real_splat(trapdoor.singular_bound);
  vec negative = i32_splat(0);
  memset(ring.root_pairs, 0, 4 * n * sizeof(double));
  for (size_t j = 0; j < n / 2; j += LANES64) {
    real first = real_splat(0), second = first;
    complex below = {first, first};
    for (size_t block = 0; block < trapdoor.k; block++) {
      const double *pair = pair_at(ring.secret_pairs, block) + j;
      complex r1 = complex_load(pair, n), r2 = complex_load(pair + n, n);
      first += complex_mul_bar(r1, r1).re, second += complex_mul_bar(r2, r2).re;
      below = complex_add(below, complex_mul_bar(r2, r1));
    }
    real_store(gram.first + j, first), real_store(gram.second + j, second);
    complex_store(gram.below_re + j, n, below);
    real determinant = (bound - first) * (bound - second) - complex_mul_bar(below, below).re;
    negative = vec_or(negative, vec_or(real_bits(bound - first), real_bits(determinant)));
  }
  // A rejected R is thrown away, and every R that is kept gives the same answer.
  return declassified(i32_signs(i32_odds(negative, negative))) == 0;
}

KERNEL bool ring_factor(size_t unit) {
  (void)unit;
  triangles l = root_triangles();
  for (size_t j = 0; j < trapdoor.n / 2; j++) {
    double pivot = trapdoor.diagonal - trapdoor.weight * l.first[j], inverse = inverse_root(pivot);
    double re = l.below_re[j] *= -trapdoor.weight * inverse;
    double im = l.below_im[j] *= -trapdoor.weight * inverse;
    double rest = trapdoor.diagonal - trapdoor.weight * l.second[j] - (re * re + im * im);
    l.first[j] = pivot * inverse, l.second[j] = rest * inverse_root(rest);
  }
  return true;
}

// One polynomial of B.
KERNEL bool ring_derive(size_t block) {
  size_t n = trapdoor.n;
  const double *r = pair_at(ring.secret_pairs, block);
  ALIGNED double limbs[2 * MAX_N];
  ALIGNED int32_t b[MAX_N];
  memcpy(limbs, r, n * sizeof *limbs);
  memset(limbs + n, 0, n * sizeof *limbs);
  fft_accumulate_pair(limbs, ring.public_pairs, r + n, n);
  fft_inverse(limbs, n), fft_inverse(limbs + n, n);
  limbs[0] -= 1 << block;
  for (size_t i = 0; i < 2 * n; i += LANES64) real_store(limbs + i, -real_load(limbs + i));
  join_limbs(b, limbs);
  DECLASSIFY(b, n * sizeof *b); // the public key
  store_public(0, 1 + block, b);
  return true;
}

INLINE form form_setup(void) {
  size_t n = trapdoor.n, k = trapdoor.k, pair = 2 * n * sizeof(double);
  fft_setup();
  return (form){
      .rows = 1,
      .public_size = (k + 1) * pair,
      .private_size = (k + 2) * pair,
      .stack_depth = 73728,
      .check = {ring_check, 1, n / 16},
      .factor = {ring_factor, 1, n / 16},
      .derive = {ring_derive, k, n / 32},
  };
}

INLINE void form_attach(void *public_part, void *private_part) {
  ring.public_pairs = public_part;
  ring.secret_pairs = private_part;
  ring.root_pairs = pair_at(private_part, trapdoor.k);
}

#endif
