// GLP's high parts (§3.3), and the two-bit hint that stands in for the paper's malleable z2'
// (docs/formats.md, "GLP").
#ifndef LATTICE_GLP_ROUNDING_H
#define LATTICE_GLP_ROUNDING_H

#include "params.h"

#include "../../algebra/vector.h"

enum {
  // The high parts, numbered from 0, cut the centred residues into buckets. The first and the last
  // bucket each reach OVERHANG past the residues' end.
  BUCKET = 2 * Z_BOUND + 1,
  BUCKETS = 2 * ((Q / 2 + Z_BOUND) / BUCKET) + 1,
  OVERHANG = (BUCKETS * BUCKET - Q) / 2,
  HIGH_BITS = 32 - __builtin_clz(BUCKETS - 1),
  HINT_BITS = 2,
};

// The row of buckets starts this far below zero.
enum { ROW_START = -(Q / 2 + OVERHANG) };

// high = w⁽¹⁾.
KERNEL void round_high_parts(int32_t high[N], const int32_t w[N]) {
  divisor by_bucket = divisor_of(BUCKET, Q + OVERHANG);
  vec start = i32_constant(ROW_START);
  vector_reduce(high, w, N, Q, Q / 2, -(Q / 2));
  EACH_VEC(i, N) vec_store(high + i, divide_from(vec_load(high + i), by_bucket, start).quotient);
}

// With u = a·z1 − t·c, the values u − Z_BOUND ... u + Z_BOUND run through neighbouring buckets,
// from the last back to the first if they wrap. A hint counts the steps to the bucket of
// w = u + z2.
KERNEL void round_make_hints(int32_t hints[N], const int32_t w[N], const int32_t z2[N]) {
  ALIGNED int32_t first[N]; // the bucket of u − Z_BOUND
  vector_offset(first, z2, N, -Z_BOUND, -1);
  vector_add(first, first, w, N);
  round_high_parts(first, first);
  round_high_parts(hints, w);
  vec buckets = i32_constant(BUCKETS);
  EACH_VEC(i, N) {
    vec steps = i32_sub(vec_load(hints + i), vec_load(first + i));
    vec_store(hints + i, i32_add(steps, vec_and(i32_shr(steps, 31), buckets)));
  }
}

// The high parts that the hints pick. False if one leads to a bucket that starts past u + Z_BOUND.
KERNEL bool round_use_hints(int32_t high[N], const int32_t hints[N], const int32_t u[N]) {
  divisor by_bucket = divisor_of(BUCKET, Q + OVERHANG);
  vector_reduce(high, u, N, Q, Q / 2 - Z_BOUND, Z_BOUND - Q / 2); // u − Z_BOUND is then centred
  vec start = i32_constant(ROW_START + Z_BOUND), least_room = start;
  vec buckets = i32_constant(BUCKETS), last = i32_constant(BUCKETS - 1);
  vec overhang = i32_constant(OVERHANG);
  EACH_VEC(i, N) {
    vec x = vec_load(high + i);
    vec bucket = i32_add(divide_from(x, by_bucket, start).quotient, vec_load(hints + i));
    vec room = i32_sub(x, i32_mul(bucket, by_bucket.value)), wraps = i32_gt(bucket, last);
    // A wrap skips the last bucket's overhang, and then the first's. It is rare, and public.
    if (__builtin_expect(i32_signs(wraps) != 0, false)) {
      room = i32_add(room, vec_and(wraps, overhang));
      room = i32_add(room, vec_and(i32_gt(bucket, buckets), overhang));
      bucket = i32_sub(bucket, vec_and(wraps, buckets));
    }
    least_room = i32_min(least_room, room);
    vec_store(high + i, bucket);
  }
  return i32_signs(i32_add(least_room, i32_splat(Z_BOUND - ROW_START))) == 0;
}

#endif
