// The Falcon tree (Algorithms 8 and 9), and fast Fourier sampling with it (Algorithm 11).
//
// A tree lies in the order in which sampling reads it: the right child, the value ℓ, the left
// child. Each leaf is a `width`.
#ifndef LATTICE_FALCON_TREE_H
#define LATTICE_FALCON_TREE_H

#include "../algebra/fft_split.h"
#include "../sample/sampler_z.h"

enum { LEAF_SIZE = sizeof(width) / sizeof(double) };

// In doubles: n for each level, and n leaves. Vectors may read and write a little past a short ℓ.
#define TREE_SIZE(n) ((n) * ((size_t)__builtin_ctz(n) + LEAF_SIZE) + LANES64)

typedef struct {
  double *next;
  double precision, sigma_min; // 1/σ², and σmin
  uint64_t strays;             // has its top bit set if a leaf is outside [σmin, σmax]
} tree_writer;

// Positive doubles are in the order of their bits, and any other double is above them all.
INLINE uint64_t outside(double x, double low, double high) {
  return (load64(&x) - load64(&low)) | (load64(&high) - load64(&x)) | load64(&x);
}

// The tree of the Gram matrix that a self-adjoint D splits into. D has only real parts.
//
// If D is a at w and b at -w, then D00 = (a + b)/2 and G10 = w·(a - b)/2. So D11 = a·b / D00,
// which unlike the specification's difference loses no precision.
KERNEL void ff_ldl(tree_writer *tree, const double *D, size_t n) {
  if (n == 2) {
    double precision = D[0] * tree->precision, least = tree->sigma_min;
    tree->strays |= outside(precision, 1 / (SIGMA_MAX * SIGMA_MAX), 1 / (least * least));
    *(width *)tree->next = width_of(precision, least);
    tree->next += LEAF_SIZE;
    return;
  }
  size_t span = fft_span(n / 2);
  ALIGNED double D00[2 * span];
  double *D11 = D00 + span / 2, *L10 = D00 + span;
  for (size_t j = 0; j < n / 4; j += LANES64) {
    real x[2], half = real_splat(0.5);
    load_siblings(x, D + 2 * j, n);
    real mean = (x[0] + x[1]) * half, inverse = inverses(mean);
    real_store(D00 + j, mean), real_store(D11 + j, x[0] * x[1] * inverse);
    complex_store(L10 + j, span, complex_scale(split_root(n, j), (x[0] - mean) * inverse));
  }
  ff_ldl(tree, D11, n / 2);
  for (size_t j = 0; j < n / 4; j += LANES64) {
    complex_store(tree->next + j, n / 2, complex_load(L10 + j, span));
  }
  tree->next += n / 2;
  ff_ldl(tree, D00, n / 2);
}

// For n = 2, the value's two parts are the two coefficients.
KERNEL void sample_leaf(sampler *s, double *z, const double *t, const width *sigma) {
  UNROLL for (size_t i = 0; i < 2; i++) {
    real_store(z + i * LANES64, real_splat(sampler_z(s, s->queues + i, t[i * LANES64], *sigma)));
  }
}

// The doubles that ff_sampling works in.
#define SAMPLING_ROOM(n) (6 * (n) + 16 * LANES64)

// `room` holds t0 and t1, and gets z0 in place of t0, and z1 after t1. Returns the tree's end.
KERNEL const double *ff_sampling(sampler *s, double *room, const double *tree, size_t n) {
  size_t span = fft_span(n), half_span = fft_span(n / 2);
  double *t0 = room, *t1 = t0 + span, *z1 = t1 + span, *halves = z1 + span;
  for (double *t = t1, *z = z1;; t = z = t0) {
    if (n == 2) {
      sample_leaf(s, z, t, (const width *)tree);
      tree += LEAF_SIZE;
    } else {
      fft_split(halves, halves + half_span, t, n, real_splat(0.5));
      tree = ff_sampling(s, halves, tree, n / 2);
      fft_merge(z, halves, halves + 2 * half_span, n);
    }
    if (t == t0) return tree;
    size_t j = 0;
    do {
      complex miss = complex_sub(complex_load(t1 + j, span), complex_load(z1 + j, span));
      complex shift = complex_mul(miss, complex_load(tree + j, n));
      complex_store(t0 + j, span, complex_add(complex_load(t0 + j, span), shift));
    } while ((j += LANES64) < n / 2);
    tree += n;
  }
}

#endif
