// The signer's narrow Gaussians, by inversion: every draw is compared with the whole table.
//
// Each rank above 0 has its ideal probability rounded down to a multiple of 2^-87, and rank 0 has
// what is left. Sums run from the tail inward, so that the smallest keep their relative precision.
#ifndef LATTICE_GAUSSIAN_NARROW_H
#define LATTICE_GAUSSIAN_NARROW_H

#include "gaussian_draws.h"
#include "gaussian_weights.h"

// For a variance up to 3.25, no higher rank has a probability of 2^-87.
enum { NARROW_REACH = 19 };

static const draw_format NARROW_DRAW = {.size = 11, .spare = 1}; // the spare bit is the sign

typedef struct {
  double tails[NARROW_REACH]; // the probability of a rank above j
} narrow_gaussian;

KERNEL void narrow_setup(narrow_gaussian *g, rank_kind kind, uint32_t numerator,
                         uint32_t denominator) {
  bell b;
  bell_setup(&b, kind, numerator, denominator);
  double unit = draw_unit(NARROW_DRAW), tail = 0;
  for (size_t j = NARROW_REACH; j > 0; j--) {
    double units = precise_div(b.weights[j], b.total).high / unit;
    if (units < 0x1p52) units = (double)(int64_t)units; // larger doubles are whole already
    g->tails[j - 1] = tail += units * unit;
  }
}

// The rank of each draw. `count` is a multiple of 16.
KERNEL void narrow_sample(int32_t *ranks, const double *draws, size_t count,
                          const narrow_gaussian *g) {
  for (size_t i = 0; i < count; i += 4 * LANES64) {
    real x[4];
    vec rank[4];
    UNROLL for (size_t v = 0; v < 4; v++) {
      x[v] = real_load(draws + i + v * LANES64), rank[v] = u64_splat(0);
    }
    UNROLL for (size_t j = 0; j < NARROW_REACH; j++) {
      real tail = real_splat(g->tails[j]);
      UNROLL for (size_t v = 0; v < 4; v++) rank[v] = u64_sub(rank[v], real_lt(x[v], tail));
    }
    UNROLL for (size_t v = 0; v < 4; v += 2) {
      vec_store(ranks + i + v * LANES64, i32_evens(rank[v], rank[v + 1]));
    }
  }
}

#endif
