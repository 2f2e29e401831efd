// FIPS 204 §7.4, high and low bits, and the hints of §7.1.
#ifndef LATTICE_ML_DSA_ROUNDING_H
#define LATTICE_ML_DSA_ROUNDING_H

#include "params.h"

#include "../../algebra/modulus.h"
#include "../../algebra/vector.h"

// out = (w + shift) mod q.
KERNEL void round_reduce(int32_t *out, const int32_t *w, size_t count, int32_t shift) {
  vector_reduce(out, w, count, Q, shift, 0);
}

// Power2Round (Algorithm 35), for t in [0, q). Leaves t1 in t.
KERNEL void round_power2(int32_t *t, int32_t *t0, size_t count) {
  vec almost_half = i32_constant((1 << (D - 1)) - 1);
  EACH_VEC(i, count) {
    vec r = vec_load(t + i), r1 = i32_shr(i32_add(r, almost_half), D);
    vec_store(t + i, r1);
    vec_store(t0 + i, i32_sub(r, i32_shl(r1, D)));
  }
}

// Decompose (Algorithm 36), for values not yet reduced. They start in `low`.
KERNEL void round_decompose(int32_t *high, int32_t *low, size_t count) {
  // Shifted before it is reduced, the top half-bucket lands in bucket 0, all but one value.
  round_reduce(low, low, count, set.gamma2 - 1);
  // 2^9 divides each 2γ2. For the 14 bits above those, a reciprocal of 24 bits is exact.
  const int32_t bucket = 2 * set.gamma2;
  vec size = i32_splat(bucket), reciprocal = i32_splat(DIVIDE_UP(1 << 24, bucket >> 9));
  vec shift = i32_splat(set.gamma2 - 1), buckets = i32_splat((Q - 1) / bucket);
  EACH_VEC(i, count) {
    vec r = vec_load(low + i), r1 = i32_shr(i32_mul(i32_shr(r, 9), reciprocal), 24);
    vec left_over = i32_eq(r1, buckets);
    vec_store(high + i, vec_andnot(r1, left_over));
    vec_store(low + i, i32_add(i32_sub(i32_sub(r, shift), i32_mul(r1, size)), left_over));
  }
}

// MakeHint (Algorithm 39). The high bits w1 change when r0 + c·t0 leaves their bucket; bucket 0 is
// one value longer. Writes −1 for each hint and 0 elsewhere, and returns their number.
KERNEL int32_t round_make_hints(int32_t *h, const int32_t *r0, const int32_t *ct0,
                                const int32_t *w1, size_t count) {
  vec top = i32_splat(set.gamma2), bottom = i32_splat(1 - set.gamma2);
  vec zero = i32_splat(0), sums = zero;
  EACH_VEC(i, count) {
    vec r = i32_add(vec_load(r0 + i), vec_load(ct0 + i)), first = i32_eq(vec_load(w1 + i), zero);
    vec hint = vec_or(i32_gt(r, top), i32_gt(i32_add(bottom, first), r));
    vec_store(h + i, hint);
    sums = i32_sub(sums, hint);
  }
  return i32_total(sums);
}

// HintBitPack (Algorithm 20), for public hints, at most ω of them.
KERNEL void pack_hints(uint8_t *out, const int32_t *hints) {
  size_t index = 0;
  memset(out, 0, set.omega);
  for (size_t row = 0; row < set.k; row++) {
    EACH_VEC(i, N) {
      for (uint32_t bits = i32_signs(vec_load(hints + row * N + i)); bits; bits &= bits - 1) {
        out[index++] = (uint8_t)(i + (size_t)__builtin_ctz(bits));
      }
    }
    out[set.omega + row] = (uint8_t)index;
  }
}

// The checks of HintBitUnpack (Algorithm 21): whether the hints are in their one encoding.
KERNEL bool hints_decode(const uint8_t *encoded) {
  size_t index = 0;
  for (size_t row = 0; row < set.k; row++) {
    size_t first = index, end = encoded[set.omega + row];
    if (end < first || end > set.omega) return false;
    for (; index < end; index++) {
      if (index > first && encoded[index - 1] >= encoded[index]) return false;
    }
  }
  for (; index < set.omega; index++) {
    if (encoded[index] != 0) return false;
  }
  return true;
}

// UseHint (Algorithm 40), on the output of round_decompose. False unless the hints decode.
KERNEL bool round_use_hints(int32_t *high, const int32_t *low, const uint8_t *encoded) {
  if (!hints_decode(encoded)) return false;
  int32_t buckets = (Q - 1) / (2 * set.gamma2);
  for (size_t row = 0, index = 0; row < set.k; row++) {
    for (; index < encoded[set.omega + row]; index++) {
      size_t at = row * N + encoded[index];
      high[at] = (high[at] + (low[at] > 0 ? 1 : buckets - 1)) % buckets;
    }
  }
  return true;
}

#endif
