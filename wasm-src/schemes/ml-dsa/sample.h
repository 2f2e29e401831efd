// FIPS 204 §7.3: pseudorandom sampling, SPONGES polynomials at a time.
#ifndef LATTICE_ML_DSA_SAMPLE_H
#define LATTICE_ML_DSA_SAMPLE_H

#include "shake.h"

#include "../../algebra/ntt.h"
#include "../../algebra/sparse.h"
#include "../../algebra/vector.h"
#include "../../base/secret.h"

// An entry of Â, while it is drawn.
typedef struct {
  vec *next;
  size_t pairs_missing, bytes_left_over;
} matrix_entry;

enum { CANDIDATE_MASK = (1 << 23) - 1 };

// Takes up to `most` pairs of vectors, and stops before one that has a candidate to reject.
INLINE size_t take_candidates(vec *out, const uint8_t *bytes, size_t most) {
  gather plan = field_plans[24].bytes[0];
  plan.starts[0] = 0; // as it is already, but this the compiler can use
  const modulus m = modulus_load();
  const vec mask = i32_constant(CANDIDATE_MASK), highest = i32_constant(Q - 1);
  size_t taken = 0;
  for (; taken != most; taken++, bytes += PAIR_BYTES, out += 2) {
    vec x[2];
    UNROLL for (size_t side = 0; side < 2; side++) {
      x[side] = vec_and(i32_gather(bytes + side * PAIR_BYTES / 2, plan), mask);
    }
    if (i32_signs(i32_sub(highest, i32_max(x[0], x[1])))) break;
    ntt_adopt(out, x, m);
  }
  return taken;
}

// RejNTTPoly (Algorithm 30), as far as these bytes go. It needs more with probability 2^-132.
KERNEL void sample_entry(matrix_entry *entry, shake_output *from) {
  uint8_t *const end = (uint8_t *)from + offsetof(shake_output, slack);
  uint8_t *at = end - POLY_BYTES - entry->bytes_left_over;
  for (;; at += 3) {
    const size_t most = MIN(entry->pairs_missing, (size_t)(end - at) / PAIR_BYTES);
    const size_t taken = take_candidates(entry->next, at, most);
    entry->next += 2 * taken, entry->pairs_missing -= taken, at += taken * PAIR_BYTES;
    if (taken == most) break;
    // The candidates before the one that is rejected move up, into its place.
    size_t before = 0;
    while ((load32(at + before) & CANDIDATE_MASK) < Q) before += 3;
    memmove(at + 3, at, before);
  }
  entry->bytes_left_over = (size_t)(end - at);
  memcpy(from->left_over, end - PAIR_BYTES, PAIR_BYTES);
}

// ExpandA (Algorithm 32), into rows of l + 1 polynomials, of which it leaves the last.
KERNEL void sample_matrix(ntt_poly *matrix, const uint8_t rho[RHO_BYTES]) {
  shake_output outputs[SPONGES];
  sponges all;
  for (size_t r = 0, s = 0; r < set.k;) {
    counter nonces[SPONGES] = {0};
    matrix_entry entries[SPONGES] = {0};
    for (size_t j = 0; j < SPONGES && r < set.k; j++) { // sponge j draws Â[r, s]
      nonces[j] = (counter)(r << 8 | s);
      entries[j] = (matrix_entry){matrix[r * (set.l + 1u) + s].values, NTT_PAIRS, 0};
      if (++s == set.l) r++, s = 0;
    }
    sponges_start(&all, SHAKE128, rho, RHO_BYTES, vec_load(nonces), NONCE_BYTES);
    for (bool missing = true; missing;) {
      sponges_squeeze_blocks(outputs, &all, RATE_128, POLY_BLOCKS);
      missing = false;
      for (size_t j = 0; j < SPONGES; j++) {
        if (entries[j].pairs_missing) sample_entry(&entries[j], &outputs[j]);
        missing |= entries[j].pairs_missing > 0;
      }
    }
  }
}

// Room for a polynomial, and for the rest of the word that completes it.
typedef int32_t candidates[N + 8];

// Appends a block's half-bytes that are under `limit`, until there are N. Which of them
// were rejected says nothing of the others.
KERNEL size_t sample_half_bytes(candidates out, size_t kept, const uint8_t *block, int32_t limit) {
  const field_plan half_bytes = field_plans[4];
  const vec limits = i32_splat(limit);
  int32_t *next = out + kept;
  for (const uint8_t *end = block + RATE_256; block != end && next < out + N; block += 4) {
    UNROLL for (size_t v = 0; v < GROUP_VECS; v++) {
      vec x = load_fields(block, &half_bytes, v);
      uint32_t accepted = declassified(i32_signs(i32_sub(x, limits)));
      vec_store(next, i32_compress(x, accepted));
      next += __builtin_popcount(accepted);
    }
  }
  return (size_t)(next - out);
}

// ExpandS and RejBoundedPoly (Algorithms 33 and 31): s1, and then s2.
KERNEL void sample_secrets(int32_t *s, const uint8_t rho_prime[WIDE_SEED_BYTES]) {
  candidates polys[SPONGES];
  shake_output outputs[SPONGES];
  sponges all;
  for (uint32_t r = 0; r < set.l + set.k; r += SPONGES) {
    const size_t count = MIN(SPONGES, set.l + set.k - r);
    size_t kept[SPONGES] = {0};
    sponges_start_shake256(&all, rho_prime, r);
    for (bool missing = true; missing;) {
      sponges_squeeze_blocks(outputs, &all, RATE_256, 1);
      missing = false;
      for (size_t j = 0; j < count; j++) {
        kept[j] = sample_half_bytes(polys[j], kept[j], outputs[j].bytes, set.eta == 2 ? 15 : 9);
        missing |= kept[j] < N;
      }
    }
    for (size_t j = 0; j < count; j++) {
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
    sponges_squeeze_blocks(outputs, &all, RATE_256, POLY_BLOCKS);
    for (size_t j = 0; j < SPONGES; j++, buffer->drawn++) {
      unpack_down(y + (buffer->drawn - kappa) * N, outputs[j].bytes, N, set.z_bits, set.gamma1);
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
