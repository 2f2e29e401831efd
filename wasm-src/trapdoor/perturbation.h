// The perturbation p = (p₁, p₂), of covariance s²I - r²·[R; I]·[R; I]ᵀ, which hides R in
// signatures. Here s², r² and a² are variances.
//
// The lower nk coordinates p₂ are independent, of variance t² = s² - r². Given those, the upper wn
// have centre -(r²/t²)·R·p₂ and covariance s²I - (r²s²/t²)·R·Rᵀ. (The paper's §4.4 loses the factor
// -r² of that centre. Its signatures verify, and reveal R.) So
//
//   p₁ = round(-(r²/t²)·R·p₂ + L·g) + y.
//
// Rounding supplies a²I of the covariance, y supplies (t²/4)I, and L·g the rest. g is more of p₂'s
// Gaussian: its grid is too fine to show, so no continuous sampler is needed. y is made of integers
// alone, and is wide enough to drown the errors of the doubles before it (docs/gpv.md).
#ifndef LATTICE_PERTURBATION_H
#define LATTICE_PERTURBATION_H

#include "../sample/gaussian_round.h"
#include "../sample/gaussian_wide.h"
#include "trapdoor.h"

static struct {
  wide_gaussian full, half; // of deviations t and t/2
  rounding nearby;
  double pull; // -r²/t²
} perturbation;

// s² = 6a²(S² + 1), or up to a part in a million more to suit the sampler. Returns it.
INLINE double perturbation_setup(void) {
  wide_setup(&perturbation.full,
             6 * ROUNDING_VARIANCE * (trapdoor.singular_bound + 1) - GADGET_VARIANCE);
  rounding_setup(&perturbation.nearby, ROUNDING_NUMERATOR, ROUNDING_DENOMINATOR);
  double t2 = perturbation.full.variance, s2 = t2 + GADGET_VARIANCE;
  wide_setup(&perturbation.half, t2 / 4);
  perturbation.pull = -GADGET_VARIANCE / t2;
  trapdoor.diagonal = (s2 - ROUNDING_VARIANCE - t2 / 4) / t2; // over t², the variance of g
  trapdoor.weight = GADGET_VARIANCE * s2 / t2 / t2;
  return s2;
}

// For p, then g or y, then the wide sampler's overshoot.
INLINE size_t perturbation_room(void) { return 2 * trapdoor.upper + trapdoor.lower + WIDE_BATCH; }

// Writes p, and R·p₂ into `image`. False if a bounded loop ran out.
KERNEL bool perturbation_sample(int32_t *p, double *image, stream *source) {
  size_t upper = trapdoor.upper, lower = trapdoor.lower;
  int32_t *p2 = p + upper, *g = p2 + lower, *y = g;
  ALIGNED double centres[upper];
  if (!wide_fill(p2, lower + upper, source, &perturbation.full)) return false;
  secret_product(image, p2, false);
  root_product(centres, g);
  real pull = real_splat(perturbation.pull);
  for (size_t i = 0; i < upper; i += LANES64) {
    real_store(centres + i, real_load(centres + i) + pull * real_load(image + i));
  }
  for (size_t i = 0; i < upper; i += ROUND_BATCH) {
    round_batch(p + i, centres + i, source, &perturbation.nearby);
  }
  if (!wide_fill(y, upper, source, &perturbation.half)) return false;
  vector_add(p, p, y, upper);
  return true;
}

#endif
