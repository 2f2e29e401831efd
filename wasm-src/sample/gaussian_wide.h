// A discrete Gaussian centred on 0 with a deviation σ in the thousands, by rejection.
//
// [0, 1) is cut into steps, with step j at least c·ρ(Kj) long, where ρ(z) = exp(-z²/2σ²). A draw
// picks a step, and its spare bits pick a sign and one of K places: so a z with Kj <= |z|. That z
// is kept if the draw lies within c·ρ(z) of the step's foot. Each z then has a chance of c·ρ(z)/2K,
// to a draw's precision, however rough the steps are. One draw does for both the choice and the
// test, and 9 in 10 or more are kept.
//
// So the first feet come from a table of 16-bit numbers. Where ρ(Kj) has begun to halve with each
// step, the feet are the powers of two, and a draw's exponent gives its step.
#ifndef LATTICE_GAUSSIAN_WIDE_H
#define LATTICE_GAUSSIAN_WIDE_H

#include "../algebra/exp.h"
#include "../base/secret.h"
#include "gaussian_draws.h"
#include "gaussian_weights.h"

enum { WIDE_PLACE_BITS = 13, WIDE_BATCH = 128, WIDE_STEPS = 44 };

static const draw_format WIDE_DRAW = {.size = 13, .spare = WIDE_PLACE_BITS + 1}; // the sign is last

// The key of a double from 2^-127 up to 1 is the 7 low bits of its exponent and the top 8 of its
// mantissa. Keys sort as their doubles do, in 16-bit lanes. The key of 0 stands for 2^-127.
enum { KEY_MANTISSA = 8, KEY_SHIFT = 52 - KEY_MANTISSA, KEY_MASK = 0x7fff, KEY_ABOVE = 0x38000 };

typedef struct {
  int16_t feet[WIDE_STEPS]; // as keys, from the highest down; the last is a power of two
  size_t steps;
  int32_t width;   // K
  double height;   // c
  double variance; // σ², exactly
  double scale;    // -1/2σ²
} wide_gaussian;

// The least double from x up whose mantissa ends in `bits` zeros.
INLINE double coarse_ceiling(double x, uint32_t bits) {
  store64(&x, ROUND_UP(load64(&x), (uint64_t)1 << bits));
  return x;
}

// Stacks the steps from the tail up, and returns where they end.
INLINE double wide_stack(wide_gaussian *g, const bell *b) {
  double height = g->height * (1 + 0x1p-30); // covers the rounding errors, here and in c·ρ(z)
  double foot = coarse_ceiling(2 * height * b->weights[g->steps].high, 52);
  for (size_t j = g->steps; j-- > 0;) {
    g->feet[j] = (int16_t)(load64(&foot) >> KEY_SHIFT & KEY_MASK);
    foot = coarse_ceiling(foot + height * b->weights[j].high, KEY_SHIFT);
  }
  return foot;
}

// σ² is the least multiple of K²/2^16 that reaches `variance`, for the power of two K that puts
// σ/K in [4, 8). `variance` is from 16 to 2^32, so K is at most 2^WIDE_PLACE_BITS.
KERNEL void wide_setup(wide_gaussian *g, double variance) {
  enum { UNIT = 65536 };
  ASSERT(variance >= 16 && variance < 0x1p32);
  for (g->width = 1; variance >= 64; variance /= 4) g->width *= 2;
  uint32_t units = (uint32_t)(variance * UNIT);
  units += units < variance * UNIT;
  g->variance = (double)units / UNIT * g->width * g->width;
  g->scale = -0.5 / g->variance;

  bell b;
  bell_setup(&b, RANK_INTEGERS, units, UNIT);
  const precise *rho = b.weights;
  size_t j = 0;
  while (rho[j].high > 0x1p-8 || 2 * rho[j + 1].high > rho[j].high) j++;
  ASSERT(j <= WIDE_STEPS);
  g->steps = j;
  // Rounding the feet up wastes under 4%, so this ends within 21 rounds.
  g->height = 1 / (b.total.high + 0.5);
  while (wide_stack(g, &b) > 1) g->height *= 1 - 0x1p-9;
}

// The step of each draw, and the key of its foot. Every draw is compared with the whole table.
KERNEL void wide_find(int16_t steps[WIDE_BATCH], int16_t feet[WIDE_BATCH],
                      const double draws[WIDE_BATCH], const wide_gaussian *g) {
  ALIGNED int16_t keys[WIDE_BATCH];
  vec mask = i32_constant(KEY_MASK), last = i32_splat(g->feet[g->steps - 1] - 1);
  vec exponent = i16_splat((int16_t)(KEY_MASK >> KEY_MANTISSA << KEY_MANTISSA));
  for (size_t i = 0; i < WIDE_BATCH; i += LANES16) {
    vec key[2], halvings[2]; // past the table; negative for a draw that is within it
    UNROLL for (size_t v = 0; v < 2; v++) {
      const double *first = draws + i + v * LANES32;
      vec high_words = i32_odds(vec_load(first), vec_load(first + LANES64));
      key[v] = vec_and(u32_shr(high_words, KEY_SHIFT - 32), mask);
      halvings[v] = i32_shr(i32_sub(last, key[v]), KEY_MANTISSA);
    }
    vec both = i16_narrow(key[0], key[1]), past = i16_narrow(halvings[0], halvings[1]);
    vec within = i16_gt(i16_splat(0), past);
    vec_store(keys + i, both);
    vec_store(steps + i, vec_andnot(past, within));
    vec_store(feet + i, vec_andnot(vec_and(both, exponent), within));
  }
  for (size_t i = 0; i < WIDE_BATCH; i += 4 * LANES16) {
    vec key[4], step[4], foot[4];
    UNROLL for (size_t v = 0; v < 4; v++) {
      size_t at = i + v * LANES16;
      key[v] = vec_load(keys + at), step[v] = vec_load(steps + at), foot[v] = vec_load(feet + at);
    }
    for (size_t j = 0; j < g->steps; j++) {
      vec next = i16_splat(g->feet[j]);
      UNROLL for (size_t v = 0; v < 4; v++) {
        vec above = i16_gt(next, key[v]);
        step[v] = i16_sub(step[v], above), foot[v] = i16_max(foot[v], vec_andnot(next, above));
      }
    }
    UNROLL for (size_t v = 0; v < 4; v++) {
      vec_store(steps + i + v * LANES16, step[v]), vec_store(feet + i + v * LANES16, foot[v]);
    }
  }
}

// Turns each draw and its spare bits into a candidate, and returns how many it kept.
KERNEL size_t wide_batch(int32_t out[WIDE_BATCH], const double draws[WIDE_BATCH],
                         const int32_t spares[WIDE_BATCH], const wide_gaussian *g) {
  ALIGNED int16_t steps[WIDE_BATCH], feet[WIDE_BATCH];
  ALIGNED int32_t z[WIDE_BATCH];
  ALIGNED double rho[WIDE_BATCH];
  wide_find(steps, feet, draws, g);

  vec width = i32_splat(g->width), within = i32_splat(g->width - 1);
  for (size_t i = 0; i < WIDE_BATCH; i += LANES32) {
    vec spare = vec_load(spares + i), negative = i32_shr(i32_shl(spare, 31 - WIDE_PLACE_BITS), 31);
    vec step = vec_xor(i32_load_i16(steps + i), negative); // j, or -j - 1
    vec_store(z + i, i32_add(i32_mul(step, width), vec_and(spare, within)));
  }
  real scale = real_splat(g->scale);
  for (size_t i = 0; i < WIDE_BATCH; i += LANES64) {
    real x = real_load_i32(z + i);
    real_store(rho + i, x * x * scale);
  }
  exponentials(rho, WIDE_BATCH); // even a draw of 0 has |z| < 35σ

  real height = real_splat(g->height), unit = real_constant(draw_unit(WIDE_DRAW));
  vec zero = i32_splat(0), above = i32_constant(KEY_ABOVE);
  size_t kept = 0;
  for (size_t i = 0; i < WIDE_BATCH; i += LANES32) {
    vec high_words = i32_shl(vec_or(i32_load_i16(feet + i), above), KEY_SHIFT - 32);
    vec foot[2] = {i32_zip_low(zero, high_words), i32_zip_high(zero, high_words)}, passed[2];
    UNROLL for (size_t v = 0; v < 2; v++) {
      size_t at = i + v * LANES64;
      // Adding a unit rounds each chance down, so that no rare z is too likely.
      real rise = real_load(draws + at) - real_from(foot[v]) + unit;
      passed[v] = real_lt(rise, height * real_load(rho + at));
    }
    // Candidates are independent, so which ones were rejected says nothing of those that are kept.
    uint32_t mask = declassified(i32_signs(i32_evens(passed[0], passed[1])));
    vec_store(out + kept, i32_compress(vec_load(z + i), mask));
    kept += (size_t)__builtin_popcount(mask);
  }
  return kept;
}

// `out` has room for WIDE_BATCH more than `count`. The batches run out, and it returns false, only
// if under a quarter of 1,000 or more candidates pass, which has probability under 2^-256.
KERNEL bool wide_fill(int32_t *out, size_t count, stream *source, const wide_gaussian *g) {
  ALIGNED double draws[WIDE_BATCH];
  ALIGNED int32_t spares[WIDE_BATCH];
  size_t kept = 0;
  for (size_t batch = 0; kept < count && batch < 4 * count / WIDE_BATCH + 8; batch++) {
    draws_sample(draws, spares, WIDE_BATCH, WIDE_DRAW, source);
    kept += wide_batch(out + kept, draws, spares, g);
  }
  return kept >= count;
}

#endif
