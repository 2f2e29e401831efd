// The Falcon tree (Algorithms 8 and 9), and fast Fourier sampling with it (Algorithm 11).
//
// Polynomials are held by their values, as in fft_split.h. A tree for degree n is an array of
// doubles: its value ℓ, which takes n of them, then its left child, then its right child. For n = 1
// it is a `leaf`.
#ifndef LATTICE_FALCON_TREE_H
#define LATTICE_FALCON_TREE_H

#include "../algebra/fft_split.h"
#include "../sample/sampler_z.h"

// In doubles: n for each level, and n leaves.
#define TREE_SIZE(n) ((n) * ((size_t)__builtin_ctz((uint32_t)(n)) + sizeof(leaf) / sizeof(double)))

// A Gram matrix is self-adjoint, so G01 = G10*, and G00, G11 and the determinant have only real
// parts. The determinant is held in place of G11: see ldl.
typedef struct {
  double *G00, *G10, *determinant;
} gram;

typedef struct {
  double inverse_variance, sigma_min; // the set's 1/σ², and its σmin
  uint64_t out_of_range;              // has its top bit set once a σ′ is outside [σmin, σmax]
} leaf_maker;

// Positive doubles are in the order of their bits, and any other double is above them all.
INLINE uint64_t outside(double x, double low, double high) {
  return (load64(&x) - load64(&low)) | (load64(&high) - load64(&x)) | load64(&x);
}

// Line 7 of Algorithm 4: σ′ = σ/√d. The sampler takes 1/σ′² = d/σ², which needs no division.
INLINE void make_leaf(double *tree, double d, leaf_maker *maker) {
  double x = d * maker->inverse_variance, sigma_min = maker->sigma_min;
  maker->out_of_range |= outside(x, 1 / (SIGMA_MAX * SIGMA_MAX), 1 / (sigma_min * sigma_min));
  *(leaf *)tree = leaf_of(x, sigma_min);
}

// LDL* (Algorithm 8), but for line 1: D00 is G00.
//
// Line 3 is D11 = G11 - L10·L10*·G00 = (G00·G11 - G10·G10*) / G00, the determinant over G00. The
// first form subtracts nearly equal numbers, and the last loses no precision.
INLINE void ldl(double *L10, double *D11, const gram *G, size_t n) {
  for (size_t j = 0; j < n / 2; j += LANES64) {
    real inverse = inverses(real_load(G->G00 + j));
    complex_store(L10 + j, n, complex_scale(complex_load(G->G10 + j, fft_span(n)), inverse)); // 2
    real_store(D11 + j, real_load(G->determinant + j) * inverse);                             // 3
  }
}

// Lines 8 to 10 of Algorithm 9: (d0, d1) = splitfft(D), and G has the rows (d0, d1) and (d1*, d0).
//
// D is real: say a at the root w, and b at -w. At w², Algorithm 1 gives d0 = (a + b)/2 and
// d1 = (a - b)/2w. As |w| = 1, G10 = d1* = w·(a - b)/2, and the determinant is d0² - |d1|² = a·b.
KERNEL void split_into_gram(const gram *G, const double *D, size_t n) {
  for (size_t j = 0; j < n / 4; j += LANES64) {
    real siblings[2], half = real_splat(0.5);
    load_siblings(siblings, D + 2 * j, n);
    real a = siblings[0], b = siblings[1];
    real_store(G->G00 + j, (a + b) * half);
    complex_store(G->G10 + j, fft_span(n / 2), complex_scale(split_root(n, j), (a - b) * half));
    real_store(G->determinant + j, a * b);
  }
}

// ffLDL* (Algorithm 9). Whole vectors spill past a short ℓ, so it is written before the children.
KERNEL void ff_ldl(double *tree, const gram *G, size_t n, leaf_maker *leaves) {
  double *left = tree + n, *right = left + TREE_SIZE(n / 2), *D00 = G->G00;
  ALIGNED double D11[fft_span(n) / 2];
  ldl(tree, D11, G, n); // 1 and 2
  if (n == 2) {
    make_leaf(left, D00[0], leaves);  // 4
    make_leaf(right, D11[0], leaves); // 5
    return;
  }
  size_t span = fft_span(n / 2);
  ALIGNED double values[2 * span];
  gram child = {.G00 = values, .determinant = values + span / 2, .G10 = values + span};
  split_into_gram(&child, D00, n);      // 8 and 10
  ff_ldl(left, &child, n / 2, leaves);  // 11
  split_into_gram(&child, D11, n);      // 9 and 10
  ff_ldl(right, &child, n / 2, leaves); // 12
}

// Lines 2 to 5 of Algorithm 11, which are its case n = 1, with the split before and the merge
// after. A polynomial t0 + t1·x of degree 2 has the one value t0 + t1·i, so those two steps do
// nothing.
KERNEL void sample_leaf(sampler *s, double *z, const double *t, const double *tree) {
  UNROLL for (size_t i = 0; i < 2; i++) {
    double sample = sampler_z(s, &s->queues[i], t[i * LANES64], *(const leaf *)tree);
    real_store(z + i * LANES64, real_splat(sample));
  }
}

// Line 10 of Algorithm 11: t0′ = t0 + (t1 - z1)·ℓ.
INLINE void move_target(double *moved, const double *t0, const double *t1, const double *z1,
                        const double *l, size_t n) {
  size_t span = fft_span(n);
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex error = complex_sub(complex_load(t1 + j, span), complex_load(z1 + j, span));
    complex shift = complex_mul(error, complex_load(l + j, n));
    complex_store(moved + j, span, complex_add(complex_load(t0 + j, span), shift));
  }
}

// ffSampling (Algorithm 11). t is t0 and then t1, and z likewise.
KERNEL void ff_sampling(sampler *s, double *z, const double *t, const double *tree, size_t n) {
  size_t span = fft_span(n);
  const double *t0 = t, *t1 = t + span;
  double *z0 = z, *z1 = z + span, *moved = z0;                      // t0′ waits where z0 will be
  const double *l = tree, *T0 = l + n, *T1 = T0 + TREE_SIZE(n / 2); // 6
  if (n == 2) {
    sample_leaf(s, z1, t1, T1);           // 7 to 9
    move_target(moved, t0, t1, z1, l, 2); // 10
    sample_leaf(s, z0, moved, T0);        // 11 to 13
    return;
  }
  ALIGNED double t_halves[2 * fft_span(n / 2)], z_halves[2 * fft_span(n / 2)];
  fft_split(t_halves, t1, n);                    // 7
  ff_sampling(s, z_halves, t_halves, T1, n / 2); // 8
  fft_merge(z1, z_halves, n);                    // 9
  move_target(moved, t0, t1, z1, l, n);          // 10
  fft_split(t_halves, moved, n);                 // 11
  ff_sampling(s, z_halves, t_halves, T0, n / 2); // 12
  fft_merge(z0, z_halves, n);                    // 13
}

#endif
