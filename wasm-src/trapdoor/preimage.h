// x = p + [R; I]·z with A·x = u (§3.1), distributed as a spherical Gaussian whatever R is.
#ifndef LATTICE_PREIMAGE_H
#define LATTICE_PREIMAGE_H

#include "gadget.h"
#include "perturbation.h"

// All that a preimage needs but its target. The parts lie end to end, and p is last, since its
// sampler needs room past its end.
typedef struct {
  int32_t *minus_syndrome; // −A·p
  int16_t *pairs;          // for the gadget's digits
  int32_t *p;
} offline;

// These count 32-bit words.
INLINE size_t words_before_p(void) { return trapdoor.n + trapdoor.lower / 2; }
INLINE size_t offline_words(void) { return words_before_p() + trapdoor.upper + trapdoor.lower; }
INLINE size_t offline_room(void) { return words_before_p() + perturbation_room(); }

INLINE offline offline_at(int32_t *room) {
  return (offline){room, (int16_t *)(room + trapdoor.n), room + words_before_p()};
}

// The most bytes that either step keeps on the stack in arrays of the set's size, a form's apart.
INLINE size_t preimage_stack_depth(void) {
  size_t image = trapdoor.upper * sizeof(double);
  return image + MAX(image, (trapdoor.n + trapdoor.lower) * sizeof(int32_t));
}

// out = −A·p. As A·p = [I | Ā]·(p₁ - R·p₂) + G·p₂, and R·p₂ is at hand, B is never read.
KERNEL void negated_syndrome(int32_t *out, const int32_t *p, const double *r_p2) {
  size_t n = trapdoor.n, rest = trapdoor.upper - n;
  ALIGNED int32_t limbs[2 * rest], products[2 * n]; // limbs are short enough to multiply
  EACH_VEC(i, rest) {
    vec difference = i32_sub(vec_load(p + n + i), load_rounded(r_p2 + n + i));
    store_limbs(limbs + i, limbs + rest + i, difference, 16);
  }
  public_product(products, limbs, trapdoor.w - 1, 2);
  EACH_VEC(i, n) {
    vec minus_first = i32_sub(load_rounded(r_p2 + i), vec_load(p + i));
    vec second = i32_add(vec_load(products + i), i32_shl(vec_load(products + n + i), 16));
    vec_store(out + i, i32_sub(minus_first, second));
  }
  gadget_subtract(out, p + trapdoor.upper);
}

// Takes all the randomness. False if a bounded loop ran out.
KERNEL bool preimage_start(offline work, stream *source) {
  ALIGNED double r_p2[trapdoor.upper];
  if (!perturbation_sample(work.p, r_p2, source)) return false;
  negated_syndrome(work.minus_syndrome, work.p, r_p2);
  gadget_draw(work.pairs, trapdoor.lower, source);
  return true;
}

// Returns x, which takes the place of p.
KERNEL const int32_t *preimage_finish(offline work, const int32_t *u) {
  size_t upper = trapdoor.upper, lower = trapdoor.lower;
  int32_t *x = work.p;
  ALIGNED int32_t v[trapdoor.n], z[lower];
  ALIGNED double r_z[upper];
  vector_add(v, u, work.minus_syndrome, trapdoor.n);
  gadget_sample(z, v, work.pairs);
  secret_product(r_z, z, true);
  EACH_VEC(i, upper) vec_store(x + i, i32_add(vec_load(work.p + i), load_rounded(r_z + i)));
  vector_add(x + upper, work.p + upper, z, lower);
  return x;
}

#endif
