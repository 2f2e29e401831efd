// FIPS 204 §7.3: pseudorandom sampling, SPONGES polynomials at a time.
#ifndef LATTICE_ML_DSA_SAMPLE_H
#define LATTICE_ML_DSA_SAMPLE_H

#include "shake.h"

#include "../../algebra/ntt.h"
#include "../../algebra/sparse.h"
#include "../../sample/uniform.h"

// Room for a polynomial, and for the rest of the block that completes it.
typedef int32_t candidates[N + 2 * RATE_256];

// The loop of RejNTTPoly and RejBoundedPoly (Algorithms 30 and 31), for the first `count` sponges.
// Reads a block at a time, until each has given N candidates that are in range. Which candidates
// were rejected says nothing of the others.
INLINE void keep_candidates(candidates polys[SPONGES], size_t count, sponges *all, uint16_t rate,
                            uniform kind) {
  shake_output blocks[SPONGES];
  const size_t groups = rate / kind.stride; // of eight candidates, which fill `stride` bytes
  size_t kept[SPONGES] = {0};
  for (bool missing = true; missing;) {
    sponges_squeeze_blocks(blocks, all, rate, 1);
    missing = false;
    for (size_t j = 0; j < count; j++) {
      if (kept[j] >= N) continue;
      kept[j] += uniform_accept(polys[j] + kept[j], blocks[j], groups, kind);
      missing |= kept[j] < N;
    }
  }
}

// ExpandA (Algorithm 32), into rows of l + 1 polynomials, of which it leaves the last.
KERNEL void sample_matrix(ntt_poly *matrix, const uint8_t rho[RHO_BYTES]) {
  const uniform from_three_bytes = {.stride = 24, .width = 23, .range = Q}; // Algorithm 14
  candidates polys[SPONGES];
  sponges all;
  for (size_t first = 0; first < set.k * set.l; first += SPONGES) {
    const size_t count = MIN(SPONGES, set.k * set.l - first);
    counter nonces[SPONGES] = {0};
    ntt_poly *entries[SPONGES];
    for (size_t j = 0; j < count; j++) { // sponge j draws Â[r, s]
      const size_t r = (first + j) / set.l, s = (first + j) % set.l;
      nonces[j] = (counter)(r << 8 | s);
      entries[j] = &matrix[r * (set.l + 1u) + s];
    }
    sponges_start(&all, SHAKE128, rho, RHO_BYTES, vec_load(nonces), NONCE_BYTES);
    keep_candidates(polys, count, &all, RATE_128, from_three_bytes);
    for (size_t j = 0; j < count; j++) ntt_of_values(entries[j], polys[j]);
  }
}

// ExpandS (Algorithm 33): s1, and then s2.
KERNEL void sample_secrets(int32_t *s, const uint8_t rho_prime[WIDE_SEED_BYTES]) {
  const uniform half_byte = {.stride = 4, .width = 4, .range = set.eta == 2 ? 15 : 9};
  candidates polys[SPONGES];
  sponges all;
  for (uint32_t r = 0; r < set.l + set.k; r += SPONGES) {
    const size_t count = MIN(SPONGES, set.l + set.k - r);
    sponges_start_shake256(&all, rho_prime, r);
    keep_candidates(polys, count, &all, RATE_256, half_byte);
    for (size_t j = 0; j < count; j++) { // Algorithm 15: 2 − (b mod 5), or 4 − b
      if (set.eta == 2) vector_remainders(polys[j], polys[j], N, 5, 15, 0, 0);
      vector_offset(s + (r + j) * N, polys[j], N, set.eta, -1);
    }
  }
}

// The polynomials of y are numbered on from one attempt to the next, and drawn SPONGES at a time.
// Those that an attempt does not need wait here for the next one.
typedef struct {
  uint32_t drawn; // in all attempts so far
  ALIGNED int32_t polys[(MAX_L + SPONGES - 1) * N];
} mask_buffer;

// ExpandMask (Algorithm 34), for κ = 0, l, 2l... in that order. Returns y, which lies in `buffer`.
KERNEL int32_t *sample_mask(mask_buffer *buffer, const uint8_t rho[WIDE_SEED_BYTES],
                            uint32_t kappa) {
  shake_output outputs[SPONGES];
  sponges all;
  int32_t *y = buffer->polys;
  if (kappa == 0) buffer->drawn = 0;
  memmove(y, y + set.l * N, (buffer->drawn - kappa) * sizeof(int32_t[N]));
  while (buffer->drawn < kappa + set.l) {
    sponges_start_shake256(&all, rho, buffer->drawn);
    sponges_squeeze_blocks(outputs, &all, RATE_256, MASK_BLOCKS);
    for (size_t j = 0; j < SPONGES; j++, buffer->drawn++) {
      unpack_down(y + (buffer->drawn - kappa) * N, outputs[j], N, set.z_bits, set.gamma1);
    }
  }
  return y;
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
