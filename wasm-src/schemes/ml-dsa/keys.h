// ML-DSA keys: generation (FIPS 204, Algorithm 6), their prepared form, and the encodings of §7.2.
#ifndef LATTICE_ML_DSA_KEYS_H
#define LATTICE_ML_DSA_KEYS_H

#include "product.h"
#include "rounding.h"
#include "sample.h"

#include "../../abi/scheme.h"

typedef struct {
  int8_t s1[ROTATABLE * N], s2[ROTATABLE * N];
  int16_t t0[ROTATABLE * N];
} secret_row;

// A set uses only the front of it.
static struct {
  uint8_t key[KEY_BYTES];
  secret_row rows[MAX_K];
} private_key;

static uint8_t encoded_public[MAX_PUBLIC_BYTES];
static uint8_t expanded[MAX_EXPANDED_BYTES + VEC_SLACK];

INLINE size_t public_bytes(void) { return RHO_BYTES + polys_bytes(set.k, T1_BITS); }

enum { EXPANDED_TR = RHO_BYTES + KEY_BYTES, EXPANDED_S = EXPANDED_TR + DIGEST_BYTES };
INLINE size_t expanded_t0(void) { return EXPANDED_S + polys_bytes(set.l + set.k, set.eta_bits); }
INLINE size_t expanded_bytes(void) { return expanded_t0() + polys_bytes(set.k, D); }

// Completes a public key whose encoding and Â are in place: tr = H(pk), and NTT(−t1·2^d).
KERNEL void prepare_public(void) {
  ALIGNED int32_t t1[N];
  sponge_hash(public_key.tr, DIGEST_BYTES, public_key.encoded, public_bytes(), NULL, 0);
  cache.uses = 0;
  for (size_t r = 0; r < set.k; r++) {
    unpack(t1, public_key.encoded + RHO_BYTES + polys_bytes(r, T1_BITS), N, T1_BITS, 0);
    vector_offset(t1, t1, N, 0, -(1 << D));
    ntt(&public_key.matrix[r * (set.l + 1u) + set.l], t1);
  }
}

/*@ requires BOUNDED(s1, set.l * N, set.eta) && BOUNDED(s2, set.k * N, set.eta);
    requires BOUNDED(t0, set.k * N, 1 << (D - 1));
    ensures KEPT(s1, set.l, set.eta) && KEPT(s2, set.k, set.eta);
    ensures KEPT(t0, set.k, 1 << (D - 1)); */
KERNEL void prepare_private(const uint8_t key[KEY_BYTES], const int32_t *s1, const int32_t *s2,
                            const int32_t *t0) {
  memcpy(private_key.key, key, KEY_BYTES);
  for (size_t r = 0; r < set.k; r++) {
    if (r < set.l) sparse_keep(private_key.rows[r].s1, s1 + r * N, N, sizeof(int8_t));
    sparse_keep(private_key.rows[r].s2, s2 + r * N, N, sizeof(int8_t));
    sparse_keep(private_key.rows[r].t0, t0 + r * N, N, sizeof(int16_t));
  }
}

// The rest of Algorithm 6, from ρ, K, and s1 followed by s2. Makes both keys, and also gives t0.
KERNEL void prepare_pair(int32_t *t0, const uint8_t *rho, const uint8_t *key, const int32_t *s) {
  ALIGNED int32_t t1[MAX_K * N];
  const int32_t *s1 = s, *s2 = s + set.l * N;
  int32_t *t = t1; // until it is rounded
  const size_t count = set.k * N;
  memcpy(public_key.encoded, rho, RHO_BYTES);
  DECLASSIFY(public_key.encoded, RHO_BYTES);                // ρ is part of the public key
  sample_matrix(public_key.matrix, public_key.encoded);     // 3: Â ← ExpandA(ρ)
  matrix_multiply(t, NULL, s1, set.l);                      // 5: t ← A·s1
  vector_add(t, t, s2, count);                              //      + s2
  round_reduce(t, t, count, 0);                             //      mod q
  round_power2(t, t0, count);                               // 6: (t1, t0) ← Power2Round(t)
  DECLASSIFY(t1, count * sizeof *t1);                       // t1 is part of the public key
  pack(public_key.encoded + RHO_BYTES, t1, count, T1_BITS); // 8: pk ← pkEncode(ρ, t1)
  prepare_public();                                         // 9: tr ← H(pk)
  prepare_private(key, s1, s2, t0);                         // 10: sk
}

// Algorithm 6, ML-DSA.KeyGen_internal.
KERNEL int32_t generate(void) {
  ALIGNED int32_t s[(MAX_L + MAX_K) * N], t0[MAX_K * N];
  struct {
    uint8_t rho[RHO_BYTES], rho_prime[WIDE_SEED_BYTES], key[KEY_BYTES];
  } seeds;
  const uint8_t shape[] = {set.k, set.l};
  sponge_hash(&seeds, sizeof seeds, abi.seed, SEED_BYTES, shape, 2); // 1: (ρ, ρ′, K) ← H(ξ ‖ k ‖ l)
  sample_secrets(s, seeds.rho_prime); // 4: (s1, s2) ← ExpandS(ρ′)
  prepare_pair(t0, seeds.rho, seeds.key, s);
  return DONE;
}

// The lines of Algorithm 8 that depend on the key alone. All bytes of the right length are a key.
KERNEL int32_t import_public(void) {
  memcpy(public_key.encoded, encoded_public, public_bytes());
  sample_matrix(public_key.matrix, public_key.encoded); // 5: Â ← ExpandA(ρ)
  prepare_public();                                     // 1 and 6: t1, and tr ← H(pk)
  return DONE;
}

KERNEL int32_t export_public(void) {
  memcpy(encoded_public, public_key.encoded, public_bytes());
  return DONE;
}

// BitPack (Algorithm 17) with b = `highest`. Overwrites the polynomials.
KERNEL void pack_down(uint8_t *out, int32_t *polys, size_t count, uint32_t width, int32_t highest) {
  vector_offset(polys, polys, count * N, highest, -1);
  pack(out, polys, count * N, width);
}

// skDecode (Algorithm 25), which also checks everything that follows from ρ, s1 and s2. The
// verdicts are declassified because the caller is told them.
KERNEL int32_t import_expanded(void) {
  ALIGNED int32_t s[(MAX_L + MAX_K) * N], t0[MAX_K * N];
  const size_t count = (size_t)(set.l + set.k) * N;
  unpack_down(s, expanded + EXPANDED_S, count, set.eta_bits, set.eta);
  if (!declassified(vector_within(s, count, -set.eta, set.eta))) {
    return REFUSE("a coefficient is out of range");
  }
  prepare_pair(t0, expanded, expanded + RHO_BYTES, s);
  pack_down((uint8_t *)t0, t0, set.k, D, 1 << (D - 1));
  if (declassified(!equal(t0, expanded + expanded_t0(), polys_bytes(set.k, D)))) {
    return REFUSE("its t0 does not follow from its s1 and s2");
  }
  if (declassified(!equal(public_key.tr, expanded + EXPANDED_TR, DIGEST_BYTES))) {
    return REFUSE("its tr is not the hash of its public key");
  }
  return DONE;
}

// skEncode (Algorithm 24).
KERNEL int32_t export_expanded(void) {
  ALIGNED int32_t s[(MAX_L + MAX_K) * N], t0[MAX_K * N];
  for (size_t i = 0; i < set.k * N; i++) {
    const secret_row *row = &private_key.rows[i / N];
    if (i / N < set.l) s[i] = row->s1[N + i % N];
    s[set.l * N + i] = row->s2[N + i % N];
    t0[i] = row->t0[N + i % N];
  }
  memcpy(expanded, public_key.encoded, RHO_BYTES);
  memcpy(expanded + RHO_BYTES, private_key.key, KEY_BYTES);
  memcpy(expanded + EXPANDED_TR, public_key.tr, DIGEST_BYTES);
  pack_down(expanded + EXPANDED_S, s, set.l + set.k, set.eta_bits, set.eta);
  pack_down(expanded + expanded_t0(), t0, set.k, D, 1 << (D - 1));
  return DONE;
}

#endif
