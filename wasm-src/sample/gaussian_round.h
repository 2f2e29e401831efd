// Randomised rounding: a narrow discrete Gaussian around any secret centre, with no rejection.
//
// Let f be the centre less its nearest integer. The offset j from that integer has weight
// exp(-(j - f)²/2v), which is proportional to ρ(j)·exp(f/v)^j. All the weights are computed and
// summed from the outermost in, so that the smallest keep their relative precision.
#ifndef LATTICE_GAUSSIAN_ROUND_H
#define LATTICE_GAUSSIAN_ROUND_H

#include "../algebra/exp.h"
#include "gaussian_draws.h"
#include "gaussian_weights.h"

// For a variance from 3 to 3.25, offsets past REACH have probability under 2^-86.
enum { ROUND_REACH = 19, ROUND_BATCH = 32 };

// Chances are not rounded down here, so the draw is much finer than the least of them.
static const draw_format ROUND_DRAW = {.size = 13, .spare = 0};

typedef struct {
  double rho[ROUND_REACH + 1];
  double scale; // 1/v
} rounding;

KERNEL void rounding_setup(rounding *r, uint32_t numerator, uint32_t denominator) {
  bell b;
  bell_setup(&b, RANK_INTEGERS, numerator, denominator);
  for (size_t j = 0; j <= ROUND_REACH; j++) r->rho[j] = b.weights[j].high;
  r->scale = (double)denominator / numerator;
}

// The weights of the offsets REACH, -REACH, ..., 1, -1, for 4·LANES64 centres.
typedef real rounding_rows[2 * ROUND_REACH][4];

// Fills every other row, from `first`, with ρ(j)·tilt^j.
INLINE void rounding_weights(rounding_rows rows, size_t first, const double *tilts,
                             const rounding *r) {
  real tilt[4], power[4];
  UNROLL for (size_t v = 0; v < 4; v++) power[v] = tilt[v] = real_load(tilts + v * LANES64);
  for (size_t j = 1; j <= ROUND_REACH; j++) {
    UNROLL for (size_t v = 0; v < 4; v++) {
      rows[2 * (ROUND_REACH - j) + first][v] = power[v] * real_splat(r->rho[j]);
      power[v] *= tilt[v];
    }
  }
}

// The places of 4·LANES64 draws among those offsets and then 0. `ups` are exp(f/v), and `downs`
// exp(-f/v).
KERNEL void rounding_places(int32_t *places, const double *draws, const double *ups,
                            const double *downs, const rounding *r) {
  rounding_rows sums;
  real total[4] = {0}, point[4];
  vec place[4];
  rounding_weights(sums, 0, ups, r), rounding_weights(sums, 1, downs, r);
  for (size_t i = 0; i < COUNT(sums); i++) {
    UNROLL for (size_t v = 0; v < 4; v++) sums[i][v] = total[v] += sums[i][v];
  }
  UNROLL for (size_t v = 0; v < 4; v++) {
    point[v] = real_load(draws + v * LANES64) * (total[v] + real_splat(r->rho[0]));
    place[v] = u64_splat(COUNT(sums));
  }
  for (size_t i = 0; i < COUNT(sums); i++) {
    UNROLL for (size_t v = 0; v < 4; v++) place[v] =
        u64_add(place[v], real_lt(point[v], sums[i][v]));
  }
  UNROLL for (size_t v = 0; v < 4; v += 2) {
    vec_store(places + v * LANES64, i32_evens(place[v], place[v + 1]));
  }
}

// Rounds ROUND_BATCH centres, each below 2^30.
KERNEL void round_batch(int32_t *out, const double *centres, stream *source, const rounding *r) {
  ALIGNED int32_t unused[ROUND_BATCH], places[ROUND_BATCH];
  ALIGNED double draws[ROUND_BATCH], tilts[2 * ROUND_BATCH];
  real rounder = real_constant(ROUNDER), scale = real_splat(r->scale);
  draws_sample(draws, unused, ROUND_BATCH, ROUND_DRAW, source);
  for (size_t i = 0; i < ROUND_BATCH; i += LANES64) {
    real centre = real_load(centres + i), nearest = centre + rounder - rounder;
    real_store(tilts + i, (centre - nearest) * scale);
    real_store(tilts + ROUND_BATCH + i, (nearest - centre) * scale);
  }
  exponentials(tilts, COUNT(tilts));

  for (size_t i = 0; i < ROUND_BATCH; i += 4 * LANES64)
    rounding_places(places + i, draws + i, tilts + i, tilts + ROUND_BATCH + i, r);
  for (size_t i = 0; i < ROUND_BATCH; i += LANES32) {
    vec place = vec_load(places + i), negative = i32_shr(i32_shl(place, 31), 31);
    vec offset = rank_signed(vec_xor(i32_sub(i32_splat(ROUND_REACH), u32_shr(place, 1)), negative));
    vec nearest = i32_round(real_load(centres + i), real_load(centres + i + LANES64), rounder);
    vec_store(out + i, i32_add(nearest, offset));
  }
}

#endif
