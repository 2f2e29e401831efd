// Products and quotients in Z_q[x]/(x^n + 1). They go through the FFT that signing needs anyway:
// for these sizes its products are exact (see fft.h), and a page is spared a second transform.
#ifndef LATTICE_FALCON_RING_H
#define LATTICE_FALCON_RING_H

#include "params.h"

#include "../../algebra/vector.h"

// out = c + a·b mod q, between -q/2 and q/2. Takes the values of a and b, and overwrites a's.
KERNEL void add_product(int32_t *out, const int32_t *c, double *a, const double *b) {
  size_t n = falcon.set.n;
  fft_multiply(a, a, b, n);
  fft_inverse_unscaled(a, n);
  real scale = real_splat(2 / (double)n);
  real rounder = real_constant(ROUNDER), q = real_constant(Q), over_q = real_constant(1.0 / Q);
  EACH_VEC(i, n) {
    real x[2];
    UNROLL for (size_t v = 0; v < 2; v++) {
      x[v] = real_load(a + i + v * LANES64) * scale + real_load_i32(c + i + v * LANES64);
      x[v] -= (x[v] * over_q + rounder - rounder) * q;
    }
    vec_store(out + i, i32_round(x[0], x[1], rounder));
  }
}

// out = a·b mod q, for the values of b. `out` may be `a`.
KERNEL void multiply_mod_q(int32_t *out, const int32_t *a, const double *b) {
  size_t n = falcon.set.n;
  ALIGNED double values[n];
  fft(values, a, n);
  memset(out, 0, n * sizeof *out);
  add_product(out, out, values, b);
}

INLINE double product_mod_q(double a, double b) {
  return a * b - nearest_integer(a * b * (1.0 / Q)) * Q;
}

// h = g / f mod q. False if f has no inverse.
//
// f(x)·f(-x) is a polynomial in x². Multiplying above and below in that way, log n times, leaves
// an integer below.
KERNEL bool divide_mod_q(int32_t *h, const int32_t *g, const int32_t *f) {
  size_t n = falcon.set.n;
  ALIGNED int32_t below[n], reflected[n];
  ALIGNED double values[n];
  for (size_t j = 0; j < n; j++) h[j] = g[j], below[j] = f[j];
  for (size_t bit = 1; bit < n; bit *= 2) {
    for (size_t j = 0; j < n; j++) reflected[j] = j & bit ? -below[j] : below[j];
    fft(values, reflected, n);
    multiply_mod_q(h, h, values), multiply_mod_q(below, below, values);
  }
  double inverse = 1, square = below[0];
  for (uint32_t exponent = Q - 2; exponent > 0; exponent /= 2) {
    if (exponent % 2) inverse = product_mod_q(inverse, square);
    square = product_mod_q(square, square);
  }
  for (size_t j = 0; j < n; j++) values[j] = j < n / 2 ? inverse : 0;
  multiply_mod_q(h, h, values);
  return opaque32((uint32_t)below[0]) != 0;
}

#endif
