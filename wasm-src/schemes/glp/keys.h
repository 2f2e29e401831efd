// GLP's keys: s1 and s2 with coefficients −1, 0 and 1, and t = a·s1 + s2.
#ifndef LATTICE_GLP_KEYS_H
#define LATTICE_GLP_KEYS_H

#include "params.h"

#include "../../algebra/ntt.h"
#include "../../algebra/sparse.h"
#include "../../sample/uniform.h"
#include "../research.h"

enum { PUBLIC_BYTES = PACKED_BYTES(N, Q_BITS) };

static ntt_factor a;
static uint8_t encoded_public[PUBLIC_BYTES + VEC_SLACK];

static struct {
  uint8_t hash[DIGEST_BYTES], encoded[PUBLIC_BYTES];
  ntt_factor minus_t;
} public_key;

static struct {
  int8_t s[ROTATABLE * N]; // s1 + 16·s2, so that one sum serves both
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

INLINE void keep_secrets(const int32_t s[2 * N]) {
  ALIGNED int32_t both[N];
  vector_offset(both, s + N, N, 0, 16);
  vector_add(both, both, s, N);
  sparse_keep(private_key.s, both, N, sizeof(int8_t));
}

enum { PIECE_VECS = 4, PIECE = PIECE_VECS * VEC_BYTES };

// z = s·c + y, for PIECE coefficients from `first` in each of its two polynomials. A byte of the
// key holds both. A run of seven terms, added to seven, stays within four bits, and all 32 fit
// eight.
INLINE void sparse_add(int32_t z[2 * N], const uint32_t *c, const int32_t y[2 * N], size_t first) {
  enum { RUN = 7, RUNS = DIVIDE_UP(WEIGHT, RUN), BYTES = 0x01010101 };
  vec sums[2][PIECE_VECS], nibble = i32_constant(15 * BYTES), sevens = i32_constant(0x77 * BYTES);
  UNROLL for (size_t v = 0; v < PIECE_VECS; v++) {
    sums[0][v] = sums[1][v] = i8_sub(i32_splat(0), i32_splat(RUN * RUNS * BYTES));
  }
  UNROLL for (size_t t = 0; t < WEIGHT; t += RUN) {
    vec run[PIECE_VECS];
    UNROLL for (size_t v = 0; v < PIECE_VECS; v++) run[v] = sevens;
    for (size_t k = t; k < MIN(t + RUN, WEIGHT); k++) {
      const int8_t *term = private_key.s + first + c[k];
      UNROLL for (size_t v = 0; v < PIECE_VECS; v++) run[v] =
          i8_add(run[v], vec_load(term + v * VEC_BYTES));
    }
    UNROLL for (size_t v = 0; v < PIECE_VECS; v++) {
      sums[0][v] = i8_add(sums[0][v], vec_and(run[v], nibble));
      sums[1][v] = i8_add(sums[1][v], vec_and(u32_shr(run[v], 4), nibble));
    }
  }
  UNROLL for (size_t half = 0; half < 2; half++) {
    int32_t *out = z + half * N + first;
    const int32_t *in = y + half * N + first;
    UNROLL for (size_t v = 0; v < PIECE_VECS; v++) {
      add_widened(out + v * VEC_BYTES, in + v * VEC_BYTES, sums[half][v], sizeof(int8_t), false);
    }
  }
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
  keep_secrets(s);
  memcpy(private_key.seed, abi.seed, SEED_BYTES);
  apply_a(t, s);
  vector_reduce(t, t, N, Q, 0, 0);
  DECLASSIFY(t, sizeof t); // the public key
  pack_inline(encoded_public, t, N, Q_BITS);
  return import_public();
}

#endif
