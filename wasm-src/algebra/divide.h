// Division of 32-bit lanes by a public constant, with no division instruction. Reduction modulo q
// and every scheme's rounding are this.
#ifndef LATTICE_DIVIDE_H
#define LATTICE_DIVIDE_H

#include "../simd/vec.h"

typedef struct {
  vec value, half, reciprocal;
  int32_t drop, scale;
} divisor;

// For dividends of magnitude at most `bound`. The estimate multiplies the dividend's top 16 bits,
// rounded, by a reciprocal in [2^14, 2^15]. So it is off by at most
// 2^(drop-1)/d + (bound/d + 1)·slip before it is rounded, where the reciprocal's slip is under
// 2^-15.
INLINE divisor divisor_of(int32_t d, int32_t bound) {
  int32_t drop = MAX((int32_t)bit_length((uint32_t)bound + (uint32_t)d) - 15, 0);
  int32_t precision = (int32_t)bit_length((uint32_t)d) + 14;
  int64_t reciprocal = MIN((((int64_t)1 << precision) + d / 2) / d, INT16_MAX);
  ASSERT(drop <= 16 && ((int64_t)1 << drop) < d && (int64_t)bound + d <= INT32_MAX);
  double slip = __builtin_fabs((double)(reciprocal * d) / (double)((int64_t)1 << precision) - 1);
  LIMIT((1 << drop) + 2 * slip * ((double)bound + d) < d,
        "a modulus or a rounding step is too small for divide.h: its estimate is off by 1/2");
#ifdef VEC_HAS_HIGH_PRODUCT // it reads all of the dividend, so its estimate is only closer
  int32_t scale = (int32_t)bit_length((uint32_t)d) - 2;
  return (divisor){i32_splat(d), i32_splat(d / 2),
                   i32_splat((int32_t)((((int64_t)1 << (31 + scale)) + d / 2) / d)), 0, scale};
#else
  // When 16 bits are dropped, the dot product can read the upper half where it lies.
  return (divisor){i32_constant(d), i32_constant(d / 2 + (1 << drop) / 2),
                   i32_constant((int32_t)(drop == 16 ? reciprocal << 16 : reciprocal)), drop,
                   precision - drop};
#endif
}

typedef struct {
  vec quotient, remainder;
} division;

// x = quotient·d + remainder, with |remainder| at most d/2 plus d times the error above.
INLINE division divide_roughly(vec x, divisor d) {
  vec top = i32_add(x, d.half);
#ifdef VEC_HAS_HIGH_PRODUCT
  vec quotient = i32_shr(i32_mul_high(top, d.reciprocal), d.scale);
#else
  if (d.drop < 16) top = i32_shr(top, d.drop);
  vec quotient = i32_shr(i16_dot(top, d.reciprocal), d.scale);
#endif
  return (division){quotient, i32_sub(x, i32_mul(quotient, d.value))};
}

// x = quotient·d + remainder, with the remainder in [least, least + d). The error above must be
// under 1/2, for the dividend x − least. `least` is a splat, which compilers keep out of loops.
INLINE division divide_from(vec x, divisor d, vec least) {
  d.half = i32_sub(d.half, least);
  division rough = divide_roughly(x, d);
  vec under = i32_gt(least, rough.remainder);
  return (division){i32_add(rough.quotient, under),
                    i32_add(rough.remainder, vec_and(under, d.value))};
}

INLINE division divide(vec x, divisor d) { return divide_from(x, d, i32_splat(0)); }

#endif
