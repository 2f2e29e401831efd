// Falcon's SamplerZ (Algorithms 12 to 15): an integer around a secret centre, of a secret width.
//
// A trial is one turn of Algorithm 15's loop. Its z0, its b and BerExp's random bits depend on
// neither μ nor σ′, so they are drawn ahead, into a queue. Several trials are judged at once, one
// in each lane, and the first that passes is the sample. The ones after it have had no effect, and
// stay in the queue for the next centre. So the samples are those of the printed loop.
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

// Line 7's x is used only in exp(-x) = 2^(-x·log2(e)), so both its terms are held times log2(e).
// Past the batch lie trials that never pass.
typedef struct {
  double z[TRIAL_BATCH + LANES32];       // line 6
  double z0_term[TRIAL_BATCH + LANES32]; // of line 7: z0² / 2σmax²
  double draw[TRIAL_BATCH + LANES32];    // BerExp's first random bits, as an integer
  size_t next;
} trial_queue;

// A leaf of the Falcon tree: what Algorithm 15 needs of σ′.
typedef struct {
  double z_factor; // of line 7: 1 / 2σ′²
  double ccs;      // line 2: σmin / σ′, times 2^BERNOULLI_BITS
} leaf;

// Two samples that do not depend on each other overlap in time, if each has its own queue.
typedef struct {
  trial_queue queues[2];
  real rounder;
  stream source;
  bool exhausted;
} sampler;

// From x = 1/σ′². Then 1/σ′ = x/√x, and inverse_root takes constant time.
INLINE leaf leaf_of(double x, double sigma_min) {
  double ccs = sigma_min * x * inverse_root(x);
  return (leaf){.z_factor = x * (LOG2_E / 2), .ccs = ccs * (1 << BERNOULLI_BITS)};
}

// The caller starts `source`.
INLINE void sampler_start(sampler *s) {
  memset(s, 0, sizeof *s);
  s->rounder = real_splat(ROUNDER);
  for (size_t i = 0; i < 2; i++) s->queues[i].next = TRIAL_BATCH;
}

// Lines 4 to 6 of Algorithm 15, for a batch of trials.
KERNEL void draw_trials(trial_queue *trials, stream *source) {
  ALIGNED double u[TRIAL_BATCH];
  ALIGNED int32_t spares[TRIAL_BATCH], z0[TRIAL_BATCH], z[TRIAL_BATCH], draws[TRIAL_BATCH];
  // 4: BaseSampler (Algorithm 12), with both sides of u < RCDT[i] divided by 2^72.
  draws_sample(u, spares, TRIAL_BATCH, TRIAL_DRAW, source);
  narrow_sample(z0, u, TRIAL_BATCH, &BASE_SAMPLER);
  for (size_t i = 0; i < TRIAL_BATCH; i += LANES32) {
    vec bits = vec_load(spares + i);
    vec b = i32_shr(i32_shl(bits, 31), 31); // 5, as a mask
    // 6: b + (2b - 1)·z0 is -z0 if b = 0, and 1 + z0 = -~z0 if b = 1.
    vec_store(z + i, i32_sub(i32_splat(0), vec_xor(vec_load(z0 + i), b)));
    vec_store(draws + i, u32_shr(i32_shl(bits, 31 - BERNOULLI_BITS), 32 - BERNOULLI_BITS));
  }
  real z0_factor = real_constant(LOG2_E / (2 * SIGMA_MAX * SIGMA_MAX));
  for (size_t i = 0; i < TRIAL_BATCH; i += LANES64) {
    real base = real_load_i32(z0 + i);
    real_store(trials->z + i, real_load_i32(z + i));
    real_store(trials->z0_term + i, base * base * z0_factor);
    real_store(trials->draw + i, real_load_i32(draws + i));
  }
  for (size_t i = 0; i < LANES32; i++) trials->draw[TRIAL_BATCH + i] = 2 << BERNOULLI_BITS;
  trials->next = 0;
}

// BerExp (Algorithm 14) passes if a uniform number in [0, 1) is under ccs·exp(-x), and reads that
// number's bits only until they decide. Here both sides are times 2^BERNOULLI_BITS, so the number
// is `draw` and a fraction that is yet to be read. For LANES64 trials, this gives draw - bound:
// from 0 up the trial fails, up to -1 it passes, and between those the fraction decides.
//
// power_of_two stands for lines 1 to 4 and ApproxExp (Algorithm 13). It too splits off a power of
// two and takes a polynomial of the rest, but in doubles. docs/security.md bounds the difference.
INLINE real ber_exp_margin(real x, real ccs, real draw, real rounder) {
  return draw - power_of_two(-x, rounder) * ccs;
}

// The later turns of BerExp's loop: whether the draw's fraction is under that of the bound.
KERNEL bool fraction_is_under(double bound, stream *source) {
  ALIGNED double draws[8];
  ALIGNED int32_t unused[8];
  draws_sample(draws, unused, COUNT(draws), TRIAL_DRAW, source);
  return !sign_bit(bound - (draws[0] + draw_unit(TRIAL_DRAW))); // which rounds the chance down
}

// SamplerZ (Algorithm 15), for a centre below 2^50. How many trials it takes may show: that depends
// on neither μ nor σ′ (Howe, Prest, Ricosset and Rossi, 2020). So may a tie, which has the same
// chance in any trial, and as in BerExp how it ends: see docs/constant-time.md.
INLINE double sampler_z(sampler *s, trial_queue *trials, double mu, leaf sigma) {
  // 1. A whole μ may give μ - 1 and r = 1. The distribution is the same, as x ≥ 0 for r = 1 too.
  double floor = nearest_integer(mu - 0.5);
  real r = real_splat(mu - floor);
  real ccs = real_splat(sigma.ccs), z_factor = real_splat(sigma.z_factor); // 2
  for (size_t round = 0; round < MOST_TRIALS; round++) {                   // 3
    if (trials->next >= TRIAL_BATCH) draw_trials(trials, &s->source);      // 4 to 6
    size_t next = trials->next;
    real margins[2]; // of the next LANES32 trials
    UNROLL for (size_t v = 0; v < 2; v++) {
      size_t i = next + v * LANES64;
      real distance = real_load(trials->z + i) - r;
      real x = distance * distance * z_factor - real_load(trials->z0_term + i);     // 7
      margins[v] = ber_exp_margin(x, ccs, real_load(trials->draw + i), s->rounder); // 8
    }
    // The first trial whose margin is negative leaves the queue, with all before it.
    uint32_t negative = i32_signs(i32_odds(real_bits(margins[0]), real_bits(margins[1])));
    negative |= 1 << LANES32;
    // Not ctz of the secret: on Arm, V8 hands that to a C function, whose code cannot be checked.
    uint32_t first = 31 - (uint32_t)__builtin_clz(declassified(negative & -negative));
    trials->next = next + first + (first < LANES32);
    if (first == LANES32) continue;
    double margin;
    memcpy(&margin, (const uint8_t *)margins + first * sizeof margin, sizeof margin);
    bool tie = declassified(sign_bit(-margin - 1));
    if (tie && !declassified(fraction_is_under(-margin, &s->source))) continue;
    return trials->z[next + first] + floor; // 9
  }
  s->exhausted = true;
  return 0;
}

#endif
