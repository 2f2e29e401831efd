// Doubles in the vector layer: a `real` has LANES64 of them, and takes +, - and *. Every lane is
// rounded as IEEE 754 says, with no contraction, so all backends give the same bits.
//
//   real_splat            one value in every lane
//   real_load_i32         LANES64 integers from memory, converted
//   real_bits, real_from  the same bits, as a vec and back
//   real_lt, i64_gt       all ones where true; for finite lanes other than −0, and lanes below 2^63
//   real_transpose        reads x[0..3] as LANES64 rows of four, and leaves column j in x[j]
//   real_untranspose      undoes that
//   real_unzip, real_zip  every other lane of x[0..1] to x[0], and the rest to x[1]; and back
#ifndef LATTICE_REAL_H
#define LATTICE_REAL_H

#include "vec.h"

_Static_assert(__FLT_EVAL_METHOD__ == 0, "doubles must not carry extra precision");

#if VEC_BYTES == 16 // these backends give the first lanes of two reals, and the second lanes
INLINE void real_transpose(real x[4]) {
  real a = x[0], b = x[1], c = x[2], d = x[3];
  x[0] = real_firsts(a, c), x[1] = real_seconds(a, c);
  x[2] = real_firsts(b, d), x[3] = real_seconds(b, d);
}

INLINE void real_untranspose(real x[4]) {
  real a = x[0], b = x[1], c = x[2], d = x[3];
  x[0] = real_firsts(a, b), x[1] = real_firsts(c, d);
  x[2] = real_seconds(a, b), x[3] = real_seconds(c, d);
}

INLINE void real_zip(real x[2]) {
  real a = x[0], b = x[1];
  x[0] = real_firsts(a, b), x[1] = real_seconds(a, b);
}

INLINE void real_unzip(real x[2]) { real_zip(x); }
#endif

INLINE real real_from(vec bits) {
  real x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

INLINE vec real_bits(real x) {
  vec bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

INLINE real real_load(const double *p) {
  real x;
  memcpy(&x, p, sizeof x);
  return x;
}

INLINE void real_store(double *p, real x) { memcpy(p, &x, sizeof x); }

// A splat to make ahead of a loop, as i32_constant is.
INLINE real real_constant(double x) {
  volatile double stored = x;
  return real_splat(stored);
}

INLINE vec u64_constant(uint64_t x) {
  volatile uint64_t stored = x;
  return u64_splat(stored);
}

// sum + a·b, where nothing is rounded, so that a backend may fuse the two.
#ifndef VEC_HAS_FUSED_PRODUCT
INLINE real real_add_exact(real sum, real a, real b) { return sum + a * b; }
#endif

// 1 if the sign bit of x is set.
INLINE uint32_t sign_bit(double x) { return (uint32_t)(load64(&x) >> 63); }

INLINE double power_of_half(size_t exponent) {
  double x;
  store64(&x, (uint64_t)(1023 - exponent) << 52);
  return x;
}

// Adding this to a double below 2^51 rounds it to an integer, which the sum's low bits then hold.
// Conversion instructions would do the same more slowly, and engines guard them with branches.
#define ROUNDER 0x1.8p52

INLINE double nearest_integer(double x) { return x + ROUNDER - ROUNDER; }

// A whole number below 2^51, modulo 2^32. A cast would branch on its range.
INLINE uint32_t low_word(double x) {
  double sum = x + ROUNDER;
  return (uint32_t)load64(&sum);
}

// The nearest integers to 2·LANES64 doubles below 2^51, modulo 2^32.
INLINE vec i32_round(real a, real b, real rounder) {
  return i32_evens(real_bits(a + rounder), real_bits(b + rounder));
}

// The top `bits` bits of each word as a fraction in [0, 1), for up to 52 bits.
INLINE real word_fractions(vec words, int32_t bits, real one) {
  return real_from(vec_or(u64_shl(u64_shr(words, 64 - bits), 52 - bits), real_bits(one))) - one;
}

#endif
