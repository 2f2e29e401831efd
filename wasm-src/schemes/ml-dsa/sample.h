// FIPS 204 §7.3: pseudorandom sampling, LANES64 polynomials at a time.
#ifndef LATTICE_ML_DSA_SAMPLE_H
#define LATTICE_ML_DSA_SAMPLE_H

#include "params.h"

#include "../../algebra/ntt.h"
#include "../../algebra/sparse.h"
#include "../../algebra/vector.h"
#include "../../sample/uniform.h"

enum { NONCE_BYTES = 2, WIDE_SEED_BYTES = 64 };

KERNEL void sponges_squeeze_shake(sponges *lanes, uint16_t rate, uint8_t *out, size_t stride) {
  sponges_squeeze(lanes, (xof){rate, KECCAK_ROUNDS}, out, stride);
}

KERNEL void sponges_start_shake256(sponges *lanes, const uint8_t *seed, uint32_t first_nonce) {
  sponges_start(lanes, SHAKE256, seed, WIDE_SEED_BYTES, consecutive_counters(first_nonce),
                NONCE_BYTES);
}

// Room for a polynomial, and for the rest of the block that completes it.
typedef int32_t candidates[N + 2 * RATE_256];

// RejNTTPoly and RejBoundedPoly (Algorithms 30 and 31), on every lane.
INLINE void sample_lanes(candidates out[LANES64], sponges *lanes, uint16_t rate, uniform u) {
  uint8_t blocks[LANES64 * RATE_128 + VEC_SLACK];
  size_t kept[LANES64] = {0};
  for (bool missing = true; missing;) {
    sponges_squeeze_shake(lanes, rate, blocks, RATE_128);
    missing = false;
    for (size_t j = 0; j < LANES64; j++) {
      if (kept[j] >= N) continue;
      kept[j] += uniform_accept(out[j] + kept[j], blocks + j * RATE_128, rate / u.stride, u);
      if (kept[j] >= N) uniform_values(out[j], N, u);
      missing |= kept[j] < N;
    }
  }
}

// ExpandA (Algorithm 32), into rows of l + 1 polynomials, of which it leaves the last.
KERNEL void sample_matrix(ntt_poly *matrix, const uint8_t rho[RHO_BYTES]) {
  candidates polys[LANES64];
  sponges lanes;
  for (size_t left = (size_t)set.k * set.l, r = 0, s = 0; left > 0;) {
    uint64_t nonces[LANES64];
    ntt_poly *entries[LANES64];
    for (size_t j = 0; j < LANES64; j++) {
      nonces[j] = r << 8 | s;
      entries[j] = matrix + MIN(r, MAX_K - 1) * (set.l + 1u) + s;
      if (++s == set.l) r++, s = 0;
    }
    sponges_start(&lanes, SHAKE128, rho, RHO_BYTES, vec_load(nonces), NONCE_BYTES);
    sample_lanes(polys, &lanes, RATE_128, (uniform){24, 23, Q, 0});
    for (size_t j = 0; j < LANES64 && left > 0; j++, left--) ntt_adopt(entries[j], polys[j]);
  }
}

// ExpandS (Algorithm 33): s1, and then s2.
KERNEL void sample_secrets(int32_t *s, const uint8_t rho_prime[WIDE_SEED_BYTES]) {
  candidates polys[LANES64];
  sponges lanes;
  for (uint32_t r = 0; r < set.l + set.k;) {
    sponges_start_shake256(&lanes, rho_prime, r);
    if (set.eta == 2) {
      sample_lanes(polys, &lanes, RATE_256, (uniform){4, 4, 5, 0});
    } else {
      sample_lanes(polys, &lanes, RATE_256, (uniform){4, 4, 9, 0});
    }
    for (size_t j = 0; j < LANES64 && r < set.l + set.k; j++, r++) {
      vector_offset(s + r * N, polys[j], N, set.eta, -1);
    }
  }
}

// ExpandMask (Algorithm 34). Its counter runs on from one attempt to the next, so lanes that one
// attempt does not need start the next one's y.
typedef struct {
  uint8_t seed[WIDE_SEED_BYTES];
  uint32_t kappa, ready;
  ALIGNED int32_t y[(MAX_L + 2 * (LANES64 - 1)) * N];
} masks;

enum { MASK_BLOCKS = DIVIDE_UP(20 * N / 8, RATE_256) };

// Draws a polynomial on each lane. Two lanes cost hardly more than a single Keccak, so a `rider`, a
// new SHAKE256 sponge, may take the first lane, and there absorbs MASK_BLOCKS blocks of `input`.
KERNEL void sample_mask_lanes(masks *m, sponge *rider, const uint8_t *input) {
  uint8_t bytes[LANES64][MASK_BLOCKS * RATE_256];
  const uint32_t first = rider != NULL;
  sponges lanes;
  sponges_start_shake256(&lanes, m->seed, m->kappa - first);
  if (rider) sponges_clear_first(&lanes);
  for (size_t at = 0; at < sizeof bytes[0]; at += RATE_256) {
    if (rider) sponges_absorb_first(&lanes, input + at, RATE_256);
    sponges_squeeze_shake(&lanes, RATE_256, bytes[0] + at, sizeof bytes[0]);
  }
  if (rider) sponges_take_first(rider, &lanes);
  for (size_t j = first; j < LANES64; j++, m->kappa++) {
    unpack_down(m->y + N * m->ready++, bytes[j], N, set.z_bits, set.gamma1);
  }
}

// Leaves the next attempt's y at the front.
INLINE void sample_mask(masks *m) {
  if (m->ready > 0) {
    m->ready -= set.l;
    memmove(m->y, m->y + set.l * N, m->ready * sizeof(int32_t[N]));
  }
  while (m->ready < set.l) sample_mask_lanes(m, NULL, NULL);
}

// SampleInBall (Algorithm 29), as a list of terms.
KERNEL void sample_in_ball(challenge *c, const uint8_t *c_tilde) {
  uint8_t term_at[N] = {0}; // counted from 1
  sponge s;
  sponge_start(&s, SHAKE256);
  sponge_absorb(&s, c_tilde, set.c_bytes);
  sponge_pad(&s, SHAKE_SUFFIX);
  const uint8_t *block = sponge_squeeze(&s);
  uint64_t signs = load64(block);
  size_t next = sizeof signs;
  c->weight = 0;
  for (uint32_t i = N - set.tau; i < N;) {
    if (next == RATE_256) block = sponge_squeeze(&s), next = 0;
    uint32_t j = block[next++];
    if (j > i) continue;
    term_at[i] = term_at[j];
    if (term_at[j]) c->position[term_at[j] - 1] = (uint16_t)i;
    challenge_append(c, j, signs & 1);
    term_at[j] = (uint8_t)c->weight;
    signs >>= 1;
    i++;
  }
}

#endif
