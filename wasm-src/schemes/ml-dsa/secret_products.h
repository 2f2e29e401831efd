// Products of the challenge with the private key's vectors. c has only τ terms, each ±x^p, so these
// are sums of shifted copies (algebra/sparse.h), where FIPS 204 uses the NTT.
//
// In the contracts (see algebra/ntt.h), CHALLENGE is any τ terms, and KEPT bounds a vector of the
// private key.
#ifndef LATTICE_ML_DSA_SECRET_PRODUCTS_H
#define LATTICE_ML_DSA_SECRET_PRODUCTS_H

#include "keys.h"

// sum += c·secret, for a secret whose lanes of `size` bytes hold the sum of `run` terms.
INLINE void add_product(int32_t sum[N], const uint32_t *c, const void *secret, size_t size,
                        size_t run) {
  for (size_t t = 0; t < set.tau; t += run) {
    sparse_sum(sum, sum, N, secret, size, c + t, MIN(run, set.tau - t), false);
  }
}

KERNEL void sparse_add_s(int32_t sum[N], const uint32_t *c, const int8_t *s) {
  add_product(sum, c, s, sizeof *s, INT8_MAX / set.eta);
}

// sum += c·s1
/*@ requires CHALLENGE(c) && KEPT(s1, set.l, set.eta) && BOUNDED(sum, set.l * N, Q);
    ensures BOUNDED(sum, set.l * N, Q + set.tau * set.eta); */
KERNEL void sparse_add_cs1(int32_t *sum, const challenge *c) {
  uint32_t plus_c[MAX_WEIGHT];
  sparse_rotations(plus_c, c, N, false);
  for (size_t i = 0; i < set.l; i++) sparse_add_s(sum + i * N, plus_c, private_key.rows[i].s1);
}

// sum −= c·s2
/*@ requires CHALLENGE(c) && KEPT(s2, set.k, set.eta) && BOUNDED(sum, set.k * N, Q);
    ensures BOUNDED(sum, set.k * N, Q + set.tau * set.eta); */
KERNEL void sparse_subtract_cs2(int32_t *sum, const challenge *c) {
  uint32_t minus_c[MAX_WEIGHT];
  sparse_rotations(minus_c, c, N, true);
  for (size_t i = 0; i < set.k; i++) sparse_add_s(sum + i * N, minus_c, private_key.rows[i].s2);
}

// out = c·t0
/*@ requires CHALLENGE(c) && KEPT(t0, set.k, 1 << (D - 1));
    ensures BOUNDED(out, set.k * N, set.tau << (D - 1)); */
KERNEL void sparse_ct0(int32_t *out, const challenge *c) {
  uint32_t plus_c[MAX_WEIGHT];
  sparse_rotations(plus_c, c, N, false);
  memset(out, 0, set.k * N * sizeof *out);
  for (size_t i = 0; i < set.k; i++) {
    add_product(out + i * N, plus_c, private_key.rows[i].t0, sizeof(int16_t), INT16_MAX >> (D - 1));
  }
}

#endif
