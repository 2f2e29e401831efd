// x = p + [R; I]·z with A·x = u (§3.1), distributed as a spherical Gaussian whatever R is.
#ifndef LATTICE_PREIMAGE_H
#define LATTICE_PREIMAGE_H

#include "gadget.h"
#include "perturbation.h"

typedef struct {
  ALIGNED int32_t p[PERTURBATION_ROOM], minus_syndrome[MAX_N]; // −A·p
  ALIGNED int32_t z[MAX_N * MAX_K];
} preimage;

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

// All that needs no target. False if a bounded loop ran out.
KERNEL bool preimage_start(preimage *work, stream *source) {
  ALIGNED double r_p2[2 * MAX_N];
  if (!perturbation_sample(work->p, r_p2, source)) return false;
  negated_syndrome(work->minus_syndrome, work->p, r_p2);
  return true;
}

// Returns x, which takes the place of p.
KERNEL const int32_t *preimage_finish(preimage *work, const int32_t *u, stream *source) {
  size_t upper = 2 * trapdoor.n;
  int32_t *x = work->p;
  ALIGNED int32_t v[MAX_N];
  ALIGNED double r_z[2 * MAX_N];
  vector_add(v, u, work->minus_syndrome, trapdoor.n);
  gadget_sample(work->z, v, source);
  secret_product(r_z, work->z, true);
  EACH_VEC(i, upper) vec_store(x + i, i32_add(vec_load(work->p + i), load_rounded(r_z + i)));
  vector_add(x + upper, work->p + upper, work->z, trapdoor.n * trapdoor.k);
  return x;
}

#endif
