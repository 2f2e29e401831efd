// Sums and norms of vectors of 32-bit coefficients. Every count is a multiple of 8, the most lanes
// that any backend has.
#ifndef LATTICE_VECTOR_H
#define LATTICE_VECTOR_H

#include "divide.h"

#define EACH_VEC(i, count) for (size_t i = 0; i < (count); i += LANES32)

KERNEL void vector_widen(int32_t *out, const int16_t *values, size_t count) {
  EACH_VEC(i, count) vec_store(out + i, i32_load_i16(values + i));
}

// Whether every value lies in [low, high]. Takes the same time whichever do not.
KERNEL bool vector_within(const int32_t *values, size_t count, int32_t low, int32_t high) {
  enum { VECS = 8 / LANES32 };
  vec least[VECS], most[VECS], lows = i32_splat(low), highs = i32_splat(high), room = i32_splat(0);
  UNROLL for (size_t v = 0; v < VECS; v++) least[v] = most[v] = lows;
  for (const int32_t *end = values + count; values != end; values += 8) {
    UNROLL for (size_t v = 0; v < VECS; v++) {
      least[v] = i32_min(least[v], vec_load(values + v * LANES32));
      most[v] = i32_max(most[v], vec_load(values + v * LANES32));
    }
  }
  UNROLL for (size_t v = 0; v < VECS; v++) {
    room = vec_or(room, vec_or(i32_gt(lows, least[v]), i32_gt(most[v], highs)));
  }
  return i32_signs(room) == 0;
}

// The sum of squares, for magnitudes up to 2^14. One of 2^27 or more may be given as less, but not
// as under 2^27. `count` is a multiple of 16.
KERNEL int32_t vector_norm_squared(const int32_t *values, size_t count) {
  ASSERT_BOUND(values, count, 1 << 14);
  vec sums = i32_splat(0), most = i32_constant(1 << 27);
  for (size_t i = 0; i < count; i += LANES16) {
    vec x = i16_narrow(vec_load(values + i), vec_load(values + i + LANES32));
    sums = i32_min(i32_add(sums, i16_dot(x, x)), most);
  }
  return i32_total(sums);
}

// out = offset + sign·values.
KERNEL void vector_offset(int32_t *out, const int32_t *values, size_t count, int32_t offset,
                          int32_t sign) {
  vec offsets = i32_splat(offset), signs = i32_splat(sign);
  EACH_VEC(i, count) vec_store(out + i, i32_add(offsets, i32_mul(signs, vec_load(values + i))));
}

KERNEL void vector_add(int32_t *sum, const int32_t *a, const int32_t *b, size_t count) {
  EACH_VEC(i, count) vec_store(sum + i, i32_add(vec_load(a + i), vec_load(b + i)));
}

// out = (values + shift) mod d + lowest, for magnitudes of values + shift up to `bound`.
INLINE void vector_remainders(int32_t *out, const int32_t *values, size_t count, int32_t d,
                              int32_t bound, int32_t shift, int32_t lowest) {
  divisor by_d = divisor_of(d, bound);
  vec least = i32_constant(-shift), lift = i32_constant(shift + lowest);
  EACH_VEC(i, count) {
    vec remainder = divide_from(vec_load(values + i), by_d, least).remainder;
    vec_store(out + i, shift + lowest != 0 ? i32_add(remainder, lift) : remainder);
  }
}

// The same modulo q, for values that have been left to grow.
INLINE void vector_reduce(int32_t *out, const int32_t *values, size_t count, int32_t q,
                          int32_t shift, int32_t lowest) {
  ASSERT_BOUND(values, count, INT32_MAX - q - MAX(shift, -shift));
  vector_remainders(out, values, count, q, INT32_MAX - q, shift, lowest);
}

#endif
