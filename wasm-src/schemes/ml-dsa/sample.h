// FIPS 204 §7.3: pseudorandom sampling, SPONGES polynomials at a time.
#ifndef LATTICE_ML_DSA_SAMPLE_H
#define LATTICE_ML_DSA_SAMPLE_H

#include "turns.h"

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
    const uint8_t *in = unfolded(bytes);
    vec x[2];
    UNROLL for (size_t side = 0; side < 2; side++) {
      x[side] = vec_and(i32_gather(in + side * PAIR_BYTES / 2, plan), mask);
    }
    if (i32_signs(i32_sub(highest, i32_max(x[0], x[1])))) break;
    ntt_adopt(unfolded(out), x, m);
  }
  return taken;
}

// RejNTTPoly (Algorithm 30), as far as one turn goes. A second is needed with probability 2^-132.
KERNEL void sample_entry(matrix_entry *entry, turn *from) {
  uint8_t *const end = (uint8_t *)from + offsetof(turn, slack);
  uint8_t *at = end - TURN_OUTPUT - entry->bytes_left_over;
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

// ExpandA (Algorithm 32), into rows of l + 1 polynomials, of which it leaves the last. `guest`
// rides for the first `turns` turns.
KERNEL void sample_matrix(ntt_poly *matrix, const uint8_t rho[RHO_BYTES], rider *guest,
                          size_t turns) {
  turn bytes[SPONGES];
  sponges lanes;
  for (size_t r = 0, s = 0, t = 0; r < set.k; t++) {
    counter nonces[SPONGES] = {0};
    matrix_entry entries[SPONGES] = {0};
    rider *first = RIDERS && t < turns ? guest : NULL;
    for (size_t j = first != NULL; j < SPONGES && r < set.k; j++) {
      nonces[j] = (counter)(r << 8 | s);
      entries[j] = (matrix_entry){matrix[r * (set.l + 1u) + s].values, NTT_PAIRS, 0};
      if (++s == set.l) r++, s = 0;
    }
    sponges_start(&lanes, SHAKE128, rho, RHO_BYTES, vec_load(nonces), NONCE_BYTES);
    for (bool missing = true; missing; first = NULL) {
      sponges_take_turn(bytes, &lanes, RATE_128, first);
      missing = false;
      for (size_t j = 0; j < SPONGES; j++) {
        if (entries[j].pairs_missing) sample_entry(&entries[j], &bytes[j]);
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
  static const int32_t to_top[8] = {1 << 28, 1 << 24, 1 << 20, 1 << 16, 1 << 12, 256, 16, 1};
  vec limits = i32_splat(limit), shifts[8 / LANES32];
  memcpy(shifts, unfolded(to_top), sizeof shifts); // from memory, as in i32_constant
  int32_t *next = out + kept;
  for (const uint8_t *end = block + RATE_256; block != end && next < out + N; block += 4) {
    vec word = i32_splat((int32_t)load32(block));
    UNROLL for (size_t v = 0; v < COUNT(shifts); v++) {
      vec x = u32_shr(i32_mul(word, shifts[v]), 28);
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
  turn blocks[SPONGES];
  sponges lanes;
  for (uint32_t r = 0; r < set.l + set.k; r += SPONGES) {
    const size_t count = MIN(SPONGES, set.l + set.k - r);
    size_t kept[SPONGES] = {0};
    sponges_start_shake256(&lanes, rho_prime, r);
    for (bool missing = true; missing;) {
      sponges_squeeze_shake(blocks, &lanes, RATE_256, 0);
      missing = false;
      for (size_t j = 0; j < count; j++) {
        kept[j] = sample_half_bytes(polys[j], kept[j], blocks[j].bytes, set.eta == 2 ? 15 : 9);
        missing |= kept[j] < N;
      }
    }
    for (size_t j = 0; j < count; j++) {
      if (set.eta == 2) vector_remainders(polys[j], polys[j], N, 5, 15, 0, 0);
      vector_offset(s + (r + j) * N, polys[j], N, set.eta, -1);
    }
  }
}

// ExpandMask (Algorithm 34). Its counter runs on from one attempt to the next, so lanes that one
// attempt does not need start the next one's y.
typedef struct {
  uint8_t seed[WIDE_SEED_BYTES];
  uint32_t kappa, ready;
  ALIGNED int32_t y[(MAX_L + (1 + RIDERS) * (SPONGES - 1)) * N];
} masks;

// Draws a polynomial on each lane but a rider's.
KERNEL void sample_mask_lanes(masks *m, rider *guest) {
  turn bytes[SPONGES];
  const uint32_t first = guest != NULL;
  sponges lanes;
  sponges_start_shake256(&lanes, m->seed, m->kappa - first);
  sponges_take_turn(bytes, &lanes, RATE_256, guest);
  for (size_t j = first; j < SPONGES; j++, m->kappa++) {
    unpack_down(m->y + N * m->ready++, bytes[j].bytes, N, set.z_bits, set.gamma1);
  }
}

// Leaves the next attempt's y at the front.
INLINE void sample_mask(masks *m) {
  if (m->ready > 0) {
    m->ready -= set.l;
    memmove(m->y, m->y + set.l * N, m->ready * sizeof(int32_t[N]));
  }
  while (m->ready < set.l) sample_mask_lanes(m, NULL);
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
