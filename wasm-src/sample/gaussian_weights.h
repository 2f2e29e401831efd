// The bell ρ(x) = exp(-x²/2v), to about 100 bits, from which every sampler makes its table.
#ifndef LATTICE_GAUSSIAN_WEIGHTS_H
#define LATTICE_GAUSSIAN_WEIGHTS_H

#include "../algebra/precise.h"
#include "../simd/vec.h"

// This is over 12 deviations of the widest table: the weights past it are under 2^-110.
enum { RANK_LIMIT = 160 };

// The points of rank j >= 0 are:
typedef enum {
  RANK_INTEGERS, // ±j
  RANK_HALVES,   // ±(j + 1/2)
} rank_kind;

typedef struct {
  precise weights[RANK_LIMIT]; // ρ at each rank, over ρ at rank 0, down to 2^-110
  size_t ranks;
  precise total; // of all points, halved
} bell;

// The variance v = numerator / denominator is from 2 to 160.
KERNEL void bell_setup(bell *b, rank_kind kind, uint32_t numerator, uint32_t denominator) {
  precise ratio;
  precise_series(&ratio, 1, precise_div(precise_of(-0.5 * denominator), precise_of(numerator)));
  precise decay = precise_mul(ratio, ratio);
  if (kind == RANK_HALVES) ratio = decay;
  b->weights[0] = precise_of(1);
  b->total = precise_of(kind == RANK_INTEGERS ? 0.5 : 1);
  size_t j = 1;
  for (; j < RANK_LIMIT && b->weights[j - 1].high > 0x1p-110; j++) {
    b->weights[j] = precise_mul(b->weights[j - 1], ratio);
    b->total = precise_add(b->total, b->weights[j]);
    ratio = precise_mul(ratio, decay);
  }
  b->ranks = j;
}

// Samplers mark a negative point by inverting its rank. Here j stays j, and ~j becomes -j.
INLINE vec rank_signed(vec ranks) { return i32_add(ranks, u32_shr(ranks, 31)); }

#endif
