// Products with a sparse challenge of ±1s: sums of a few shifted copies, or of a few columns, in
// the narrowest lanes that hold them. The challenge is public, so it may choose addresses.
#ifndef LATTICE_SPARSE_H
#define LATTICE_SPARSE_H

#include "../simd/vec.h"

enum { MAX_WEIGHT = 64, SPARSE_VECS = 8 };

typedef struct {
  size_t weight;
  uint16_t position[MAX_WEIGHT];
  bool negative[MAX_WEIGHT];
} challenge;

INLINE void challenge_append(challenge *c, uint32_t position, bool negative) {
  c->position[c->weight] = (uint16_t)position;
  c->negative[c->weight++] = negative;
}

INLINE void challenge_coefficients(int32_t *out, size_t n, const challenge *c) {
  memset(out, 0, n * sizeof *out);
  for (size_t t = 0; t < c->weight; t++) out[c->position[t]] = 1 - 2 * c->negative[t];
}

// A polynomial s is kept as −s, s, −s, in lanes of `size` bytes. Then ±x^p·s modulo x^n + 1 is the
// n lanes from rotation(). With `negated`, these are the rotations of −c.
enum { ROTATABLE = 3 };

INLINE void sparse_rotations(uint32_t *starts, const challenge *c, size_t n, bool negated) {
  for (size_t t = 0; t < c->weight; t++) {
    starts[t] = (uint32_t)(n + n * (c->negative[t] ^ negated) - c->position[t]);
  }
}

INLINE void sparse_keep(void *kept, const int32_t *s, size_t n, size_t size) {
  vec zero = i32_splat(0);
  for (size_t i = 0; i < n; i += VEC_BYTES / size) {
    const int32_t *from = s + i;
    vec x = i16_narrow(vec_load(from), vec_load(from + LANES32));
    if (size == 1) {
      x = i8_narrow(x, i16_narrow(vec_load(from + 2 * LANES32), vec_load(from + 3 * LANES32)));
    }
    vec minus = size == 1 ? i8_sub(zero, x) : i16_sub(zero, x);
    UNROLL for (size_t copy = 0; copy < ROTATABLE; copy++) {
      vec_store((uint8_t *)kept + (copy * n + i) * size, copy == 1 ? x : minus);
    }
  }
}

INLINE void add_widened(int32_t *out, const int32_t *in, vec x, size_t size, bool subtract) {
  vec halves[2] = {x, x};
  if (size == 1) halves[0] = i8_widen_low(x), halves[1] = i8_widen_high(x);
  UNROLL for (size_t k = 0; k < 4 / size; k++) {
    vec wide = size == 4 ? x : k % 2 ? i16_widen_high(halves[k / 2]) : i16_widen_low(halves[k / 2]);
    vec base = vec_load(in + k * LANES32);
    vec_store(out + k * LANES32, subtract ? i32_sub(base, wide) : i32_add(base, wide));
  }
}

// out[i] = in[i] ± Σ lanes[starts[t] + i] for i < length, over lanes of `size` bytes that the sum
// must fit. `length` lanes are a multiple of SPARSE_VECS vectors.
INLINE void sparse_sum(int32_t *out, const int32_t *in, size_t length, const void *lanes,
                       size_t size, const uint32_t *starts, size_t terms, bool subtract) {
  const size_t per_vec = VEC_BYTES / size;
  ASSERT(length % (SPARSE_VECS * per_vec) == 0);
  for (size_t i = 0; i < length; i += SPARSE_VECS * per_vec) {
    vec sums[SPARSE_VECS];
    UNROLL for (size_t v = 0; v < SPARSE_VECS; v++) sums[v] = i32_splat(0);
    for (size_t t = 0; t < terms; t++) {
      const uint8_t *term = (const uint8_t *)lanes + (starts[t] + i) * size;
      UNROLL for (size_t v = 0; v < SPARSE_VECS; v++) {
        vec x = vec_load(term + v * VEC_BYTES);
        sums[v] = size == 1   ? i8_add(sums[v], x)
                  : size == 2 ? i16_add(sums[v], x)
                              : i32_add(sums[v], x);
      }
    }
    UNROLL for (size_t v = 0; v < SPARSE_VECS; v++) {
      add_widened(out + i + v * per_vec, in + i + v * per_vec, sums[v], size, subtract);
    }
  }
}

#endif
