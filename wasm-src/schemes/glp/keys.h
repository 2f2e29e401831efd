// GLP's keys: s1 and s2 with coefficients −1, 0 and 1, and t = a·s1 + s2.
#ifndef LATTICE_GLP_KEYS_H
#define LATTICE_GLP_KEYS_H

#include "params.h"

#include "../../algebra/ntt.h"
#include "../../algebra/sparse.h"
#include "../../sample/uniform.h"
#include "../paper.h"

enum { PUBLIC_BYTES = PACKED_BYTES(N, Q_BITS) };

static ntt_factor a;
static uint8_t encoded_public[PUBLIC_BYTES + VEC_SLACK];

static struct {
  uint8_t hash[DIGEST_BYTES], encoded[PUBLIC_BYTES];
  ntt_factor minus_t;
} public_key;

static struct {
  int8_t s[2][ROTATABLE * N];
  uint8_t seed[SEED_BYTES];
} private_key;

// out = a·x1 + x2, not reduced, for x1 followed by x2.
KERNEL void apply_a(int32_t out[N], const int32_t x[2 * N]) {
  ntt_poly x1_hat;
  ntt_sum product;
  ntt(&x1_hat, x);
  ntt_dot(&product, &x1_hat, (const ntt_factor *[]){&a}, 1);
  ntt_inverse(out, &product);
  vector_add(out, out, x + N, N);
}

KERNEL bool sample_secrets(int32_t s[2 * N + GROUP], const uint8_t seed[SEED_BYTES]) {
  stream source;
  stream_start(&source, PURPOSE_SECRET, seed, 0);
  return uniform_fill(s, 2 * N, &source, (uniform){2, 2, 3, -1});
}

KERNEL int32_t import_public(void) {
  ALIGNED int32_t t[N];
  unpack(t, encoded_public, N, Q_BITS, 0);
  if (!vector_within(t, N, 0, Q - 1)) return REFUSE("a coefficient is out of range");
  memcpy(public_key.encoded, encoded_public, PUBLIC_BYTES);
  hash_public_key(public_key.hash, encoded_public, PUBLIC_BYTES);
  vector_offset(t, t, N, 0, -1);
  ntt_factor_of(&public_key.minus_t, t);
  return DONE;
}

KERNEL int32_t export_public(void) {
  memcpy(encoded_public, public_key.encoded, PUBLIC_BYTES);
  return DONE;
}

KERNEL int32_t generate(void) {
  ALIGNED int32_t s[2 * N + GROUP], t[N];
  if (!sample_secrets(s, abi.seed)) return ERROR_ATTEMPTS;
  for (size_t i = 0; i < 2; i++) sparse_keep(private_key.s[i], s + i * N, N, sizeof(int8_t));
  memcpy(private_key.seed, abi.seed, SEED_BYTES);
  apply_a(t, s);
  vector_reduce(t, t, N, Q, 0, 0);
  DECLASSIFY(t, sizeof t); // the public key
  pack(encoded_public, t, N, Q_BITS);
  return import_public();
}

#endif
