// Polynomials modulo x^m + 1 whose coefficients have thousands of bits, for the NTRU solver.
//
// A limb is a whole number in a double, and weighs 2^16 times the one before. Limbs are signed, and
// may grow to 2^53 before they are carried. Sizes are public, and chosen so that nearly every input
// fits. One that does not gives a wrong answer, so the caller must check the result.
#ifndef LATTICE_BIG_H
#define LATTICE_BIG_H

#include "fft.h"

enum { LIMB_BITS = 16, BIG_TILE = 8 * LANES64 };
#define RADIX 0x1p16

// Coefficient j is the `count` limbs at limbs + j·stride.
typedef struct {
  double *limbs;
  size_t m, count, stride;
} big;

// Declares a zero polynomial on the stack.
#define BIG(name, m, count)                                                                        \
  double name##_limbs[(m) * (count)];                                                              \
  memset(name##_limbs, 0, sizeof name##_limbs);                                                    \
  big name = {name##_limbs, m, count, count}

// Adds the top limb into the one below it. That is exact if the value is small enough for it.
INLINE void big_shorten(big *a) {
  a->count--;
  for (double *top = a->limbs + a->count; top < a->limbs + a->m * a->stride + 1; top += a->stride) {
    top[-1] += *top * RADIX;
  }
}

// Leaves `count` limbs, all but the top one of at most 2^15.
KERNEL void big_carry(big *a, size_t count) {
  while (a->count > count) big_shorten(a);
  for (size_t i = 0; i + 1 < count; i++) {
    for (size_t j = 0; j < a->m; j++) {
      double *limb = a->limbs + j * a->stride + i, carry = nearest_integer(*limb * (1 / RADIX));
      limb[0] -= carry * RADIX, limb[1] += carry;
    }
  }
}

// Each coefficient, over the weight of the top limb, goes to out[j·spacing]. Limbs that cancel do
// so exactly, so the result has a double's precision unless the top 11 limbs all do.
KERNEL void big_approximate(double *out, size_t spacing, const big *a) {
  size_t count = MIN(a->count, 18);
  for (size_t j = 0; j < a->m; j++) {
    const double *limbs = a->limbs + j * a->stride + a->count - count;
    double sum = 0;
    for (size_t i = count; i-- > 0;) sum = sum * RADIX + limbs[i];
    out[j * spacing] = sum * power_of_half(LIMB_BITS * (count - 1));
  }
}

// A factor is -b and then b, with no gaps, so that x^j·b is a run of its limbs.
#define FACTOR_SIZE(b) (2 * (b)->m * (b)->count + BIG_TILE)

// Makes a factor of sign·b(turn·x), where each of those is ±1.
KERNEL big big_factor(double *room, const big *b, double sign, double turn) {
  size_t size = b->m * b->count;
  for (size_t j = 0; j < b->m; j++, sign *= turn) {
    double *out = room + j * b->count;
    for (size_t i = 0; i < b->count; i++)
      out[i] = -(out[size + i] = sign * b->limbs[j * b->stride + i]);
  }
  memset(room + 2 * size, 0, BIG_TILE * sizeof *room);
  return (big){room + size, b->m, b->count, b->count};
}

// product = k(x^spacing)·factor, where k's coefficients are the limbs at k[j·k_stride]. It writes
// whole tiles.
KERNEL void big_schoolbook(double *product, const double *k, size_t k_stride, size_t spacing,
                           const big *factor) {
  size_t count = factor->count, size = factor->m * count;
  for (size_t at = 0; at < size; at += BIG_TILE) {
    real tile[8] = {0};
    const double *term = k, *run = factor->limbs + at;
    for (size_t j = 0; j < factor->m; j += spacing, term += k_stride, run -= spacing * count) {
      real x = real_splat(*term);
      UNROLL for (size_t v = 0; v < 8; v++) {
        tile[v] = real_add_exact(tile[v], x, real_load(run + v * LANES64));
      }
    }
    UNROLL for (size_t v = 0; v < 8; v++) real_store(product + at + v * LANES64, tile[v]);
  }
}

// The same by the FFT, for one limb of the factor at a time. See fft.h for when that is exact.
KERNEL void big_fft_product(double *product, const double *k, size_t k_stride, size_t spacing,
                            const big *factor) {
  size_t m = factor->m, count = factor->count;
  ALIGNED double k_values[m], values[m];
  memset(k_values, 0, sizeof k_values);
  for (size_t j = 0; j < m; j += spacing, k += k_stride) k_values[j] = *k * (2 / (double)m);
  fft_of_reals(k_values, m);
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < m; j++) values[j] = factor->limbs[j * count + i];
    fft_of_reals(values, m);
    fft_multiply(values, values, k_values, m);
    fft_inverse_unscaled(values, m);
    for (size_t j = 0; j < m; j++) product[j * count + i] = nearest_integer(values[j]);
  }
}

// sum += 2^(16·shift)·k(x^spacing)·factor. The FFT is the faster from 128 coefficients.
KERNEL void big_add_product(big *sum, size_t shift, const double *k, size_t k_stride,
                            size_t spacing, const big *factor) {
  size_t count = factor->count;
  ALIGNED double product[factor->m * count + BIG_TILE];
  if (factor->m >= 128) {
    big_fft_product(product, k, k_stride, spacing, factor);
  } else {
    big_schoolbook(product, k, k_stride, spacing, factor);
  }
  for (size_t j = 0; j < factor->m; j++) {
    double *out = sum->limbs + j * sum->stride + shift, *in = product + j * count;
    size_t i = 0;
    for (; i + LANES64 <= count; i += LANES64)
      real_store(out + i, real_load(out + i) + real_load(in + i));
    for (; i < count; i++) out[i] += in[i];
  }
}

// sum += a(x^spacing)·factor, where a has m/spacing coefficients.
INLINE void big_add_long_product(big *sum, const big *a, size_t spacing, const big *factor) {
  for (size_t i = 0; i < a->count; i++) {
    big_add_product(sum, i, a->limbs + i, a->stride, spacing, factor);
  }
}

#endif
