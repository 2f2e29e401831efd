// Inverses and inverse square roots of secret doubles.
#ifndef LATTICE_INVERSE_H
#define LATTICE_INVERSE_H

#include "../simd/real.h"

// 1/√x to within 2^-51, for a positive x. Newton's method needs only products, where ÷ and √ take
// a time that depends on the operands. The first guess, from halving the exponent, is within 4%.
KERNEL real inverse_roots(real x) {
  real y = real_from(u64_sub(u64_splat(0x5fe6eb50c7b537a9), u64_shr(real_bits(x), 1)));
  real half = real_splat(0.5);
  for (size_t i = 0; i < 4; i++) y += y * (half - half * x * y * y);
  return y;
}

INLINE double inverse_root(double x) {
  double lanes[LANES64];
  real_store(lanes, inverse_roots(real_splat(x)));
  return lanes[0];
}

// 1/x to within 2^-52, for a positive x.
INLINE real inverses(real x) {
  real root = inverse_roots(x), y = root * root;
  return y + y * (real_splat(1) - x * y);
}

#endif
