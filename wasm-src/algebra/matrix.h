// Exact matrix–vector products by 16-bit dot products. Entries of the matrix and of the vector are
// each cut into two signed limbs, and the caller weighs the four sums of limb products.
//
// A matrix is stored in panels of PANEL_ROWS rows. A panel stays in cache while several vectors go
// by, so one pass over the matrix serves them all.
#ifndef LATTICE_MATRIX_H
#define LATTICE_MATRIX_H

#include "../simd/vec.h"

enum { PANEL_ROWS = 8, PANEL_VECS = PANEL_ROWS / LANES32 };

// Two neighbouring columns of a panel. One dot product with two of the vector's limbs, the same in
// every lane, advances a row in each lane.
typedef struct {
  int16_t limbs[2][PANEL_ROWS][2];
} column_pair;

// x = low + 2^bits·high, with low in [−2^(bits−1), 2^(bits−1)).
INLINE vec high_limb(vec x, int32_t bits) {
  return i32_shr(i32_add(x, i32_splat(1 << (bits - 1))), bits);
}
INLINE vec low_limb(vec x, int32_t bits) { return i32_shr(i32_shl(x, 32 - bits), 32 - bits); }

// `count` is a multiple of LANES16.
INLINE void matrix_split(int16_t *low, int16_t *high, const int32_t *x, size_t count,
                         int32_t bits) {
  for (size_t i = 0; i < count; i += LANES16) {
    vec a = vec_load(x + i), b = vec_load(x + i + LANES32);
    vec_store(low + i, i16_narrow(low_limb(a, bits), low_limb(b, bits)));
    vec_store(high + i, i16_narrow(high_limb(a, bits), high_limb(b, bits)));
  }
}

INLINE void matrix_set_row(column_pair *panel, size_t row, const int16_t *low, const int16_t *high,
                           size_t pairs) {
  for (size_t p = 0; p < pairs; p++) {
    memcpy(panel[p].limbs[0][row], low + 2 * p, sizeof(int16_t[2]));
    memcpy(panel[p].limbs[1][row], high + 2 * p, sizeof(int16_t[2]));
  }
}

// Sum [i][j][row] is that of the matrix's limb i times the vector's limb j: low + 2^16·carry.
typedef struct {
  int32_t low[2][2][PANEL_ROWS], carry[2][2][PANEL_ROWS];
} panel_sums;

// How many column pairs a 32-bit lane can take between carries, for limbs of these magnitudes.
#define MATRIX_RUN(matrix_limb, vector_limb)                                                       \
  ((INT32_MAX - 65535) / (2 * (matrix_limb) * (vector_limb)))

KERNEL void matrix_panel(panel_sums *out, const column_pair *panel, const int16_t *low,
                         const int16_t *high, size_t pairs, size_t run) {
  enum { SUMS = 4 * PANEL_VECS }; // in the order of panel_sums
  int32_t *lows = (int32_t *)out->low, *carries = (int32_t *)out->carry;
  dot_sum sums[SUMS];
  UNROLL for (size_t k = 0; k < SUMS; k++) {
    sums[k] = dot_sum_of(i32_splat(0));
    vec_store(carries + k * LANES32, i32_splat(0));
  }
  size_t p = 0;
  do {
    size_t end = MIN(p + run, pairs);
    do {
      vec x[2] = {i32_splat((int32_t)load32(low + 2 * p)),
                  i32_splat((int32_t)load32(high + 2 * p))};
      const column_pair *columns = panel + p;
      PREFETCH(columns);
      UNROLL for (size_t k = 0; k < SUMS; k++) {
        vec entries = vec_load(columns->limbs[k / PANEL_VECS / 2][k % PANEL_VECS * LANES32]);
        sums[k] = dot_sum_add(sums[k], entries, x[k / PANEL_VECS % 2]);
      }
    } while (++p != end);
    UNROLL for (size_t k = 0; k < SUMS; k++) {
      int32_t *carry = carries + k * LANES32;
      vec sum = dot_sum_value(sums[k]);
      vec_store(carry, i32_add(vec_load(carry), i32_shr(sum, 16)));
      sums[k] = dot_sum_of(vec_and(sum, i32_splat(0xffff)));
    }
  } while (p != pairs);
  UNROLL for (size_t k = 0; k < SUMS; k++) vec_store(lows + k * LANES32, dot_sum_value(sums[k]));
}

#endif
