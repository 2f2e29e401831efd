// x = p + [R; I]·z with A·x = u (§3.1), distributed as a spherical Gaussian whatever R is.
#ifndef LATTICE_PREIMAGE_H
#define LATTICE_PREIMAGE_H

#include "gadget.h"
#include "perturbation.h"

// All that a preimage needs but its target. The parts lie end to end, and p is last, so that only
// the room past its end depends on anything but the set.
typedef struct {
  int32_t *minus_syndrome; // −A·p
  int16_t *pairs;          // for the gadget's digits
  int32_t *p;
} offline;

enum { OFFLINE_ROOM = MAX_N + MAX_N * MAX_K / 2 + PERTURBATION_ROOM };

INLINE offline offline_at(int32_t room[OFFLINE_ROOM]) {
  size_t n = trapdoor.n;
  return (offline){room, (int16_t *)(room + n), room + n + n * trapdoor.k / 2};
}

INLINE size_t offline_bytes(void) {
  size_t n = trapdoor.n, k = trapdoor.k;
  return (n + n * k / 2 + n * (k + 2)) * sizeof(int32_t);
}

// out = −A·p. As A·p = [I | Ā]·(p₁ - R·p₂) + G·p₂, and R·p₂ is at hand, B is never read.
KERNEL void negated_syndrome(int32_t *out, const int32_t *p, const double *r_p2) {
  size_t n = trapdoor.n;
  ALIGNED int32_t limbs[2 * MAX_N], products[2 * MAX_N]; // limbs are short enough to multiply
  EACH_VEC(i, n) {
    store_limbs(limbs + i, limbs + n + i, i32_sub(vec_load(p + n + i), load_rounded(r_p2 + n + i)),
                16);
  }
  public_product(products, limbs, 1, 2);
  EACH_VEC(i, n) {
    vec minus_first = i32_sub(load_rounded(r_p2 + i), vec_load(p + i));
    vec second = i32_add(vec_load(products + i), i32_shl(vec_load(products + n + i), 16));
    vec_store(out + i, i32_sub(minus_first, second));
  }
  gadget_subtract(out, p + 2 * n);
}

// Takes all the randomness. False if a bounded loop ran out.
KERNEL bool preimage_start(offline work, stream *source) {
  ALIGNED double r_p2[2 * MAX_N];
  if (!perturbation_sample(work.p, r_p2, source)) return false;
  negated_syndrome(work.minus_syndrome, work.p, r_p2);
  for (size_t block = 0; block < trapdoor.k; block++)
    gadget_draw(work.pairs + block * trapdoor.n, trapdoor.n, source);
  return true;
}

// Returns x, which takes the place of p.
KERNEL const int32_t *preimage_finish(offline work, const int32_t *u) {
  size_t upper = 2 * trapdoor.n, lower = trapdoor.n * trapdoor.k;
  int32_t *x = work.p;
  ALIGNED int32_t v[MAX_N], z[lower];
  ALIGNED double r_z[2 * MAX_N];
  vector_add(v, u, work.minus_syndrome, trapdoor.n);
  gadget_sample(z, v, work.pairs);
  secret_product(r_z, z, true);
  EACH_VEC(i, upper) vec_store(x + i, i32_add(vec_load(work.p + i), load_rounded(r_z + i)));
  vector_add(x + upper, work.p + upper, z, lower);
  return x;
}

#endif
