// Dot products of the rows of two matrices, modulo 2^32, a tile at a time. Lanes wrap, so the
// results are exact modulo any smaller power of two.
#ifndef LATTICE_DOTS_H
#define LATTICE_DOTS_H

#include "../simd/real.h"

// A tile is TILE_ROWS rows of x, against one or two rows of y.
enum { TILE_ROWS = 4 };

typedef struct {
  size_t x_bytes;  // of an entry: 1 or 2 against a 16-bit y, or 4 against a 32-bit y
  size_t y_rows;   // 1 or 2, end to end
  size_t x_stride; // in entries, like the others
  size_t length, out_stride;
} tile;

// out[i·out_stride + j] += row i of x times row j of y. The length is a multiple of LANES16.
INLINE void dots_add(int32_t *out, const void *x, const void *y, tile t) {
  size_t y_bytes = MAX(t.x_bytes, 2);
  dot_sum sums[TILE_ROWS][2];
  vec wide[TILE_ROWS][2]; // takes their place for 32-bit entries
  UNROLL for (size_t i = 0; i < TILE_ROWS; i++) {
    wide[i][0] = wide[i][1] = i32_splat(0);
    sums[i][0] = sums[i][1] = dot_sum_of(i32_splat(0));
  }
  const uint8_t *xs = x, *ys = y, *end = ys + t.length * y_bytes;
  for (; ys < end; ys += VEC_BYTES, xs += VEC_BYTES * t.x_bytes / y_bytes) {
    vec right[2];
    UNROLL for (size_t j = 0; j < t.y_rows; j++) right[j] = vec_load(ys + j * t.length * y_bytes);
    UNROLL for (size_t i = 0; i < TILE_ROWS; i++) {
      const uint8_t *row = xs + i * t.x_stride * t.x_bytes;
      PREFETCH(row);
      vec left = t.x_bytes == 1 ? i16_load_i8(row) : vec_load(row);
      UNROLL for (size_t j = 0; j < t.y_rows; j++) {
        if (t.x_bytes == 4)
          wide[i][j] = i32_add(wide[i][j], i32_mul(left, right[j]));
        else
          sums[i][j] = dot_sum_add(sums[i][j], left, right[j]);
      }
    }
  }
  UNROLL for (size_t i = 0; i < TILE_ROWS; i++) {
    UNROLL for (size_t j = 0; j < t.y_rows; j++) {
      vec sum = t.x_bytes == 4 ? wide[i][j] : dot_sum_value(sums[i][j]);
      ((uint32_t *)out)[i * t.out_stride + j] += (uint32_t)i32_total(sum);
    }
  }
}

#endif
