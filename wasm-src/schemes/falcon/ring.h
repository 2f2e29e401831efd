// Products and quotients in Z_q[x]/(x^n + 1). They go through the FFT that signing needs anyway:
// for these sizes its products are exact (see fft.h), and a page is spared a second transform.
#ifndef LATTICE_FALCON_RING_H
#define LATTICE_FALCON_RING_H

#include "params.h"

#include "../../algebra/vector.h"

// out = c + a·b mod q, between -q/2 and q/2. Takes the values of a and b, and overwrites a's.
KERNEL void add_product(int32_t *out, const int32_t *c, double *a, const double *b, size_t n) {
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
KERNEL void multiply_mod_q(int32_t *out, const int32_t *a, const double *b, size_t n) {
  ALIGNED double values[n];
  fft(values, a, n);
  memset(out, 0, n * sizeof *out);
  add_product(out, out, values, b, n);
}

INLINE double product_mod_q(double a, double b) {
  return a * b - nearest_integer(a * b * (1.0 / Q)) * Q;
}

// a^(q - 2), which is 1/a mod q, or 0 if a is.
INLINE int32_t inverse_mod_q(int32_t a) {
  double inverse = 1, square = a;
  for (uint32_t exponent = Q - 2; exponent > 0; exponent /= 2) {
    if (exponent % 2) inverse = product_mod_q(inverse, square);
    square = product_mod_q(square, square);
  }
  return (int32_t)low_word(inverse);
}

// Replaces f, a polynomial in y = x^gap, by 1/f mod q. False if it has no inverse.
//
// 1/f(y) = f(-y) / (f(y)·f(-y)), and that denominator, the field norm, is a polynomial in y². So it
// is inverted in the ring of half the degree, for as long as the FFT has such a size.
KERNEL bool invert_mod_q(int32_t *f, size_t n, size_t gap) {
  if (gap == n) {
    f[0] = inverse_mod_q(f[0]);
    return opaque32((uint32_t)f[0]) != 0;
  }
  ALIGNED int32_t other[n];
  ALIGNED double reflected[n];
  for (size_t j = 0; j < n; j++) other[j] = j & gap ? -f[j] : f[j];
  fft(reflected, other, n);
  multiply_mod_q(f, f, reflected, n);
  const size_t halved = n > FFT_LEAST;
  for (size_t j = 0; j < n >> halved; j++) other[j] = f[j << halved];
  bool invertible = invert_mod_q(other, n >> halved, 2 * gap >> halved);
  for (size_t j = 0; j < n >> halved; j++) f[j << halved] = other[j];
  multiply_mod_q(f, f, reflected, n);
  return invertible;
}

// h = g / f mod q. False if f has no inverse.
KERNEL bool divide_mod_q(int32_t *h, const int32_t *g, const int32_t *f) {
  size_t n = falcon.set.n;
  ALIGNED double values[n];
  memcpy(h, f, n * sizeof *h);
  bool invertible = invert_mod_q(h, n, 1);
  fft(values, g, n);
  multiply_mod_q(h, h, values, n);
  return invertible;
}

#endif
