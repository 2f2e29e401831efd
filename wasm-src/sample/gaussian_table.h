// The narrow Gaussians of private keys, by inversion: every word is compared with the whole table.
//
// A 64-bit word gives a sign (its top bit) and a rank j >= 0 (from the other 63). Each rank above 0
// has its ideal probability rounded down to a multiple of 2^-63, and rank 0 has what is left, so no
// outcome is likelier than it should be by more than a factor 1 + 2^-51.
#ifndef LATTICE_GAUSSIAN_TABLE_H
#define LATTICE_GAUSSIAN_TABLE_H

#include "../simd/real.h"
#include "gaussian_weights.h"

enum { RANK_BATCH = 16 };

typedef struct {
  uint64_t tails[RANK_LIMIT]; // 2^63 times the probability of a rank above j
  size_t wide, size;          // multiples of 4; from the first, tails fit 31 bits, and then are 0
} rank_table;

KERNEL void rank_setup(rank_table *table, uint32_t numerator, uint32_t denominator) {
  bell b;
  bell_setup(&b, RANK_INTEGERS, numerator, denominator);
  precise scale = precise_div(precise_of(0x1p63), b.total);
  uint64_t tail = 0;
  memset(table, 0, sizeof *table);
  for (size_t j = b.ranks - 1; j > 0; j--) {
    table->tails[j - 1] = tail += precise_floor(precise_mul(b.weights[j], scale));
    if (tail && !table->size) table->size = ROUND_UP(j, 4);
    if (tail > INT32_MAX && !table->wide) table->wide = ROUND_UP(j, 4);
  }
}

// Turns the words at bytes + i·stride into j, or ~j = -j - 1 where the sign bit is set.
// `count` is a multiple of RANK_BATCH.
KERNEL void rank_sample(int32_t *out, const uint8_t *bytes, size_t stride, size_t count,
                        const rank_table *table) {
  vec low_bits = u64_constant(INT64_MAX), most = u64_constant(INT32_MAX);
  for (size_t i = 0; i < count; i += 4 * LANES64) {
    vec draws[4], ranks[4];
    UNROLL for (size_t v = 0; v < 4; v++) {
      vec words = u64_load_lanes(bytes + (i + v * LANES64) * stride, stride);
      draws[v] = vec_and(words, low_bits);
      ranks[v] = vec_andnot(words, low_bits); // the count leaves the sign where it is
    }
    for (const uint64_t *tail = table->tails; tail < table->tails + table->wide; tail += 4) {
      UNROLL for (size_t j = 0; j < 4; j++) {
        UNROLL for (size_t v = 0; v < 4; v++) {
          ranks[v] = u64_sub(ranks[v], i64_gt(u64_splat(tail[j]), draws[v]));
        }
      }
    }
    // The far tails take lanes half as wide, in which a draw that does not fit is above them all.
    vec narrow[2], counts[2];
    UNROLL for (size_t v = 0; v < 2; v++) {
      vec large = i64_gt(draws[2 * v], most), next_large = i64_gt(draws[2 * v + 1], most);
      narrow[v] = u32_shr(i32_evens(large, next_large), 1);
      narrow[v] = vec_or(narrow[v],
                         i32_evens(vec_and(draws[2 * v], most), vec_and(draws[2 * v + 1], most)));
      counts[v] = i32_evens(ranks[2 * v], ranks[2 * v + 1]);
    }
    for (const uint64_t *tail = table->tails + table->wide; tail < table->tails + table->size;
         tail += 4) {
      UNROLL for (size_t j = 0; j < 4; j++) {
        UNROLL for (size_t v = 0; v < 2; v++) {
          counts[v] = i32_sub(counts[v], i32_gt(i32_splat((int32_t)load32(tail + j)), narrow[v]));
        }
      }
    }
    UNROLL for (size_t v = 0; v < 2; v++) {
      vec signs = i32_shr(i32_odds(ranks[2 * v], ranks[2 * v + 1]), 31);
      vec_store(out + i + v * LANES32, vec_xor(counts[v], signs));
    }
  }
}

#endif
