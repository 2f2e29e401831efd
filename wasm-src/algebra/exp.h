// The exponential in constant time, from sums and products alone.
#ifndef LATTICE_EXP_H
#define LATTICE_EXP_H

#include "../simd/real.h"

// Replaces each x, from -700 to 700, by exp(x) to within a factor 1 ± 2^-50. With x = e·ln 2 + r
// and |r| <= (ln 2)/2, that is Taylor's series of exp(r), with e added to its exponent. `count` is
// a multiple of 32.
KERNEL void exponentials(double *values, size_t count) {
  static const double TAYLOR[] = {
      1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720,
      1. / 120,       1. / 24,       1. / 6,       1. / 2,      1,          1,
  };
  ALIGNED double exponents[count];
  // The first part of ln 2 has 32 bits, so its product with e is exact.
  real ln2_high = real_constant(0x1.62e42feep-1), ln2_low = real_constant(0x1.a39ef35793c76p-33);
  real log2_e = real_constant(0x1.71547652b82fep0), rounder = real_constant(ROUNDER);
  for (size_t i = 0; i < count; i += LANES64) {
    real x = real_load(values + i), rounded = x * log2_e + rounder, e = rounded - rounder;
    real_store(values + i, x - e * ln2_high - e * ln2_low);
    vec_store(exponents + i, u64_shl(real_bits(rounded), 52));
  }
  // Each series is one long chain of dependent steps, so eight run side by side.
  for (size_t i = 0; i < count; i += 8 * LANES64) {
    double *r = values + i;
    real y[8];
    UNROLL for (size_t v = 0; v < 8; v++) y[v] = real_splat(TAYLOR[0]);
    for (size_t j = 1; j < COUNT(TAYLOR); j++) {
      UNROLL for (size_t v = 0; v < 8; v++) {
        y[v] = y[v] * real_load(r + v * LANES64) + real_splat(TAYLOR[j]);
      }
    }
    UNROLL for (size_t v = 0; v < 8; v++) {
      vec_store(r + v * LANES64, u64_add(real_bits(y[v]), vec_load(exponents + i + v * LANES64)));
    }
  }
}

// The same in base 2, for a caller who waits for each result. Literals would be slower (see
// i32_constant), so the series is made at setup.
static real series_of_two[13];

KERNEL void power_of_two_setup(void) {
  double term = 1;
  for (size_t i = 0; i < COUNT(series_of_two); i++) {
    series_of_two[i] = real_splat(term);
    term *= 0x1.62e42fefa39efp-1 / (double)(i + 1);
  }
}

// 2^x to within a factor 1 ± 2^-50, for x from -1000 to 1000. Estrin's scheme keeps the chain
// short.
INLINE real power_of_two(real x, real rounder) {
  real rounded = x + rounder, r = x - (rounded - rounder), r2 = r * r, r4 = r2 * r2, y[3];
  const real *c = series_of_two;
  UNROLL for (size_t i = 0; i < 3; i++, c += 4) y[i] = c[0] + c[1] * r + (c[2] + c[3] * r) * r2;
  real sum = y[0] + y[1] * r4 + (y[2] + c[0] * r4) * (r4 * r4);
  return real_from(u64_add(real_bits(sum), u64_shl(real_bits(rounded), 52)));
}

#endif
