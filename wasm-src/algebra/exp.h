// The exponential in constant time, from sums and products alone.
#ifndef LATTICE_EXP_H
#define LATTICE_EXP_H

#include "../simd/real.h"

// Replaces each x, from -5 to 5, by exp(x) to within a factor 1 ± 2^-46. It takes Taylor's series
// of exp(x/16), good to 2^-51 with its roundings, and squares four times. `count` is a multiple
// of 16.
KERNEL void exponentials(double *values, size_t count) {
  static const double TAYLOR[] = {1. / 6227020800,
                                  1. / 479001600,
                                  1. / 39916800,
                                  1. / 3628800,
                                  1. / 362880,
                                  1. / 40320,
                                  1. / 5040,
                                  1. / 720,
                                  1. / 120,
                                  1. / 24,
                                  1. / 6,
                                  1. / 2,
                                  1,
                                  1};
  real sixteenth = real_constant(1. / 16);
  for (double *p = values; p < values + count; p += 4 * LANES64) {
    real x[4], y[4];
    UNROLL for (size_t v = 0; v < 4; v++) {
      x[v] = real_load(p + v * LANES64) * sixteenth, y[v] = real_splat(TAYLOR[0]);
    }
    for (size_t i = 1; i < COUNT(TAYLOR); i++) {
      UNROLL for (size_t v = 0; v < 4; v++) { y[v] = y[v] * x[v] + real_splat(TAYLOR[i]); }
    }
    UNROLL for (size_t v = 0; v < 4; v++) {
      UNROLL for (size_t i = 0; i < 4; i++) y[v] *= y[v];
      real_store(p + v * LANES64, y[v]);
    }
  }
}

#endif
