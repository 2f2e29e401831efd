// Falcon's SamplerZ (Algorithms 12 to 15): an integer around a secret centre, of a secret width.
//
// A trial's base sample, sign and Bernoulli draw do not depend on the centre, so they are made in
// batches. Several trials are judged at once, and the first that passes is the sample. The later
// ones have had no effect, and wait for the next centre.
#ifndef LATTICE_SAMPLER_Z_H
#define LATTICE_SAMPLER_Z_H

#include "../algebra/exp.h"
#include "../algebra/inverse.h"
#include "../base/secret.h"
#include "gaussian_narrow.h"

#define SIGMA_MAX 1.8205
#define LOG2_E 0x1.71547652b82fep0

// Table 3.1's RCDT, over 2^72.
#define RCDT(value) (value##.0 * 0x1p-72)
static const narrow_gaussian BASE_SAMPLER = {{
    RCDT(3024686241123004913666),
    RCDT(1564742784480091954050),
    RCDT(636254429462080897535),
    RCDT(199560484645026482916),
    RCDT(47667343854657281903),
    RCDT(8595902006365044063),
    RCDT(1163297957344668388),
    RCDT(117656387352093658),
    RCDT(8867391802663976),
    RCDT(496969357462633),
    RCDT(20680885154299),
    RCDT(638331848991),
    RCDT(14602316184),
    RCDT(247426747),
    RCDT(3104126),
    RCDT(28824),
    RCDT(198),
    RCDT(1),
}};

// A trial takes 72 bits for z0, the first BERNOULLI_BITS of BerExp's draw, and the sign b.
// At least 57 trials in 100 pass, so MOST_TRIALS run out with probability under 2^-300.
enum { BERNOULLI_BITS = 15, TRIAL_BATCH = 96, MOST_TRIALS = 256 };
static const draw_format TRIAL_DRAW = {.size = 11, .spare = BERNOULLI_BITS + 1};

// Past the batch lie trials that never pass.
typedef struct {
  double z[TRIAL_BATCH + LANES32];
  double lift[TRIAL_BATCH + LANES32]; // z0² / 2σmax², in bits
  double draw[TRIAL_BATCH + LANES32];
  size_t next;
} trial_queue;

typedef struct {
  double steepness; // 1 / 2σ′², in bits
  double ccs;       // σmin / σ′, times 2^BERNOULLI_BITS
} width;

// Two samples that do not depend on each other overlap in time, if each has its own queue.
typedef struct {
  trial_queue queues[2];
  real rounder;
  stream source;
  bool exhausted;
} sampler;

// The width whose variance is 1 / `precision`.
INLINE width width_of(double precision, double sigma_min) {
  double ccs = sigma_min * precision * inverse_root(precision);
  return (width){precision * (LOG2_E / 2), ccs * (1 << BERNOULLI_BITS)};
}

// The caller starts `source`.
INLINE void sampler_start(sampler *s) {
  memset(s, 0, sizeof *s);
  s->rounder = real_splat(ROUNDER);
  for (size_t i = 0; i < 2; i++) s->queues[i].next = TRIAL_BATCH;
}

KERNEL void trials_draw(trial_queue *trials, stream *source) {
  ALIGNED int32_t z0[TRIAL_BATCH], z[TRIAL_BATCH], spares[TRIAL_BATCH];
  draws_sample(trials->draw, spares, TRIAL_BATCH, TRIAL_DRAW, source);
  narrow_sample(z0, trials->draw, TRIAL_BATCH, &BASE_SAMPLER);
  for (size_t i = 0; i < TRIAL_BATCH; i += LANES32) {
    vec bits = vec_load(spares + i), b = i32_shr(i32_shl(bits, 31), 31);
    vec_store(z + i, vec_xor(vec_load(z0 + i), b)); // -(b + (2b - 1)·z0)
    vec_store(spares + i, u32_shr(i32_shl(bits, 31 - BERNOULLI_BITS), 32 - BERNOULLI_BITS));
  }
  real steepness = real_constant(LOG2_E / (2 * SIGMA_MAX * SIGMA_MAX));
  for (size_t i = 0; i < TRIAL_BATCH; i += LANES64) {
    real base = real_load_i32(z0 + i);
    real_store(trials->z + i, -real_load_i32(z + i));
    real_store(trials->lift + i, base * base * steepness);
    real_store(trials->draw + i, real_load_i32(spares + i));
  }
  for (size_t i = 0; i < LANES32; i++) trials->draw[TRIAL_BATCH + i] = 2 << BERNOULLI_BITS;
  trials->next = 0;
}

// The rest of a Bernoulli draw whose first bits are those of the chance. It rounds that down.
KERNEL bool draw_is_under(double chance, stream *source) {
  ALIGNED double draws[8];
  ALIGNED int32_t unused[8];
  draws_sample(draws, unused, COUNT(draws), TRIAL_DRAW, source);
  return !sign_bit(chance - (draws[0] + draw_unit(TRIAL_DRAW)));
}

// For a centre below 2^50. How many trials it takes may show: that depends on neither μ nor σ′
// (Howe, Prest, Ricosset and Rossi, 2020). So may a tie, which has the same chance in any trial,
// and as in BerExp how it ends: see docs/security.md.
INLINE double sampler_z(sampler *s, trial_queue *trials, double mu, width sigma) {
  real rounder = s->rounder, steepness = real_splat(sigma.steepness), ccs = real_splat(sigma.ccs);
  double floor = nearest_integer(mu - 0.5); // a whole μ may give μ - 1, which does as well
  real r = real_splat(mu - floor);
  for (size_t round = 0; round < MOST_TRIALS; round++) {
    if (trials->next >= TRIAL_BATCH) trials_draw(trials, &s->source);
    size_t next = trials->next;
    real excess[2]; // of the draw over ccs·exp(-x)
    UNROLL for (size_t v = 0; v < 2; v++) {
      size_t i = next + v * LANES64;
      real gap = real_load(trials->z + i) - r;
      real chance =
          power_of_two(real_load(trials->lift + i) - gap * gap * steepness, rounder) * ccs;
      excess[v] = real_load(trials->draw + i) - chance;
    }
    uint32_t passing = i32_signs(i32_odds(real_bits(excess[0]), real_bits(excess[1])));
    uint32_t first = declassified((uint32_t)__builtin_ctz(passing | 1 << LANES32));
    trials->next = next + first + (first < LANES32);
    if (first == LANES32) continue;
    double room;
    memcpy(&room, (const uint8_t *)excess + first * sizeof room, sizeof room);
    bool tie = declassified(sign_bit(-room - 1));
    if (!tie || declassified(draw_is_under(-room, &s->source)))
      return floor + trials->z[next + first];
  }
  s->exhausted = true;
  return 0;
}

#endif
