// The papers' ⌊v⌋_d, and the signer's test that it will survive the error E·c.
#ifndef LATTICE_TESLA_ROUNDING_H
#define LATTICE_TESLA_ROUNDING_H

#include "params.h"

#include "../../algebra/vector.h"

enum {
  TOP = (Q / 2 + (1 << (D - 1)) - 1) >> D, // high parts run from −TOP to TOP
  HIGH_BITS = 32 - __builtin_clz(2 * TOP),
  HIGH_BYTES = PACKED_BYTES(M, HIGH_BITS),
};

KERNEL void round_centre(int32_t *values, size_t count) {
  vector_reduce(values, values, count, Q, Q / 2, -(Q / 2));
}

// ⌊v⌋_d + TOP, for centred v.
KERNEL void round_high_parts(residues high, const residues v) {
  vec shift = i32_constant((TOP << D) + (1 << (D - 1)) - 1);
  EACH_VEC(i, M) vec_store(high + i, i32_shr(i32_add(vec_load(v + i), shift), D));
}

// Whether adding any E·c to w leaves its high parts as they are: it is more than L from every
// rounding boundary and, which the papers leave out, from ±Q/2. A w that E·c has carried past ±Q/2
// fails as it is, just as it would once reduced.
INLINE bool round_is_stable(const int32_t *w, size_t count) {
  vec largest = i32_splat(0), largest_low = largest;
  EACH_VEC(i, count) {
    vec x = vec_load(w + i);
    largest = i32_max(largest, i32_abs(x));
    largest_low = i32_max(largest_low, i32_abs(i32_shr(i32_shl(x, 32 - D), 32 - D)));
  }
  vec room = i32_sub(i32_splat(Q / 2 - L - 1), largest);
  return i32_signs(vec_or(room, i32_sub(i32_splat((1 << (D - 1)) - L - 1), largest_low))) == 0;
}

// What is hashed of v. Centres v.
KERNEL void round_and_pack(uint8_t packed_high[HIGH_BYTES], residues v) {
  ALIGNED residues high;
  round_centre(v, M);
  round_high_parts(high, v);
  pack_inline(packed_high, high, M, HIGH_BITS);
}

#endif
