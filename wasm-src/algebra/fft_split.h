// Splitting f(x) = f0(x²) + x·f1(x²), and merging, on the values of the FFT (Falcon §3.6).
//
// Polynomials here go down to n = 2. One that has fewer values than a vector has lanes still takes
// whole vectors: fft_span(n) doubles. The spare lanes are copies, or turned copies, of the others.
#ifndef LATTICE_FFT_SPLIT_H
#define LATTICE_FFT_SPLIT_H

#define FFT_IN_ORDER true
#include "fft.h"

// Node t's children are X^L ∓ w. The nodes from n/4 have the values of a polynomial as children.
static double split_roots[FFT_LIMIT];

INLINE complex split_root(size_t n, size_t j) {
  return complex_load(split_roots + n / 4 + j, FFT_LIMIT);
}

// Comes after fft_setup.
KERNEL void fft_split_setup(void) {
  double *re = split_roots, *im = split_roots + FFT_LIMIT / 2;
  re[1] = fft_roots[1].re[1], im[1] = fft_roots[1].im[1];
  for (size_t t = 1; t < FFT_LIMIT / 4; t++) {
    im[2 * t + 1] = re[2 * t] = fft_roots[0].re[t];
    re[2 * t + 1] = -(im[2 * t] = fft_roots[0].im[t]);
  }
}

INLINE size_t fft_span(size_t n) { return MAX(n, 2 * LANES64); }

// How far the second of two vectors of values is from the first. There may be only one.
INLINE size_t second_vector(size_t n) { return n > 2 * LANES64 ? LANES64 : 0; }

// The real or the imaginary parts at w and at -w.
INLINE void load_siblings(real x[2], const double *p, size_t n) {
  x[0] = real_load(p), x[1] = real_load(p + second_vector(n));
  real_unzip(x);
}

INLINE void store_siblings(double *p, size_t n, real at_w, real at_minus_w) {
  real x[2] = {at_w, at_minus_w};
  real_zip(x);
  real_store(p + second_vector(n), x[1]), real_store(p, x[0]);
}

// splitfft (Algorithm 1). `halves` is f0 and then f1. At w², they are (f(w) + f(-w))/2 and
// (f(w) - f(-w))/2w. As |w| = 1, to divide by w is to multiply by its conjugate.
INLINE void fft_split(double *halves, const double *f, size_t n) {
  ASSERT(n / 4 > 0);
  size_t span = fft_span(n / 2);
  double *f0 = halves, *f1 = halves + span;
  real half = real_splat(0.5);
  for (size_t j = 0; j < n / 4; j += LANES64) {
    real re[2], im[2];
    load_siblings(re, f + 2 * j, n), load_siblings(im, f + 2 * j + fft_span(n) / 2, n);
    complex a = {re[0], im[0]}, b = {re[1], im[1]}, w = complex_scale(split_root(n, j), half);
    complex_store(f0 + j, span, complex_scale(complex_add(a, b), half));
    complex_store(f1 + j, span, complex_mul_bar(complex_sub(a, b), w));
  }
}

// mergefft (Algorithm 2): f(±w) = f0(w²) ± w·f1(w²).
INLINE void fft_merge(double *f, const double *halves, size_t n) {
  size_t span = fft_span(n / 2);
  const double *f0 = halves, *f1 = halves + span;
  for (size_t j = 0; j < n / 4; j += LANES64) {
    complex a = complex_load(f0 + j, span);
    complex b = complex_mul(complex_load(f1 + j, span), split_root(n, j));
    store_siblings(f + 2 * j, n, a.re + b.re, a.re - b.re);
    store_siblings(f + 2 * j + fft_span(n) / 2, n, a.im + b.im, a.im - b.im);
  }
}

#endif
