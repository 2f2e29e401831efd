// ML-DSA signing and verification. The numbers are the lines of FIPS 204's Algorithms 7 and 8.
#include "keys.h"
#include "secret_products.h"

#include "../../abi/exports.h"

// The least that FIPS 204 allows is 821. The mask counter stays within its 16 bits.
enum { MAX_ATTEMPTS = 1024 };

// A signature is c̃, z and the hints. The others of a batch follow it.
static uint8_t signature[MAX_BATCH * MAX_SIGNATURE_BYTES + VEC_SLACK];
INLINE size_t z_offset(void) { return set.c_bytes; }
INLINE size_t hints_offset(void) { return z_offset() + polys_bytes(set.l, set.z_bits); }
INLINE uint8_t *signature_in(size_t slot) { return signature + slot * abi.regions.signatures.size; }

static int32_t coefficients[MAX_L * N];

// μ = H(tr ‖ M'). M' opens with the mode: 0 in Algorithm 2, and 1 in Algorithm 4, HashML-DSA.
INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode) {
  sponge_start(digest, SHAKE256);
  sponge_absorb(digest, public_key.tr, DIGEST_BYTES);
  sponge_absorb(digest, (uint8_t[]){(uint8_t)mode, size}, 2);
  sponge_absorb(digest, context, size);
}

// Whether ‖values‖∞ < bound. Which test an attempt fails says nothing of s1 and s2: each z that
// passes comes from exactly one y, and each r0 from one w0, which is as good as uniform. The tests
// of c·t0 and of the hints depend on t0, and security does not rest on its being secret.
static bool is_short(const int32_t *values, size_t polys, int32_t bound) {
  return declassified(vector_within(values, polys * N, 1 - bound, bound - 1));
}

// ρ″ = H(K ‖ rnd ‖ μ). A null `rnd` stands for zeros, which is the deterministic variant.
INLINE void hash_mask_seed(uint8_t rho[WIDE_SEED_BYTES], const uint8_t *rnd, const uint8_t *mu) {
  uint8_t key_and_rnd[KEY_BYTES + SEED_BYTES] = {0};
  memcpy(key_and_rnd, private_key.key, KEY_BYTES);
  if (rnd) memcpy(key_and_rnd + KEY_BYTES, rnd, SEED_BYTES);
  sponge_hash(rho, WIDE_SEED_BYTES, key_and_rnd, sizeof key_and_rnd, mu, DIGEST_BYTES);
}

// c̃ = H(μ ‖ w1Encode(w1)).
KERNEL void hash_commitment(uint8_t *c_tilde, const uint8_t mu[DIGEST_BYTES], const int32_t *w1) {
  ALIGNED int32_t packed[MAX_K * N];
  memcpy(packed, w1, set.k * N * sizeof *w1);
  pack((uint8_t *)packed, packed, set.k * N, set.w1_bits);
  sponge_hash(c_tilde, set.c_bytes, mu, DIGEST_BYTES, packed, polys_bytes(set.k, set.w1_bits));
}

// The rest of sigEncode (Algorithm 26), after c̃. Overwrites z.
INLINE void encode_signature(int32_t *z, const int32_t *h) {
  DECLASSIFY(z, set.l * N * sizeof *z); // they are the signature
  DECLASSIFY(h, set.k * N * sizeof *h);
  pack_down(signature + z_offset(), z, set.l, set.z_bits, set.gamma1);
  pack_hints(signature + hints_offset(), h);
}

// Algorithm 7, ML-DSA.Sign_internal. Lines 1 to 5 were done when the key was prepared, and line 6
// made μ. Returns the number of attempts.
//
// Line 21 has r0 = LowBits(w − c·s2). That is short exactly when LowBits(w) − c·s2 is, and then
// equals it. So line 13 leaves LowBits(w) in w, for lines 21 and 26. r0 is tested before z because
// it fails more often.
KERNEL int32_t scheme_sign(const uint8_t *mu) {
  const uint8_t *rnd = fresh_bytes();
  const size_t k = set.k, l = set.l;
  ALIGNED int32_t w[MAX_K * N], w1[MAX_K * N], ct0[MAX_K * N];
  int32_t *r0 = w, *h = ct0; // computed in place, as z is from y
  uint8_t rho[WIDE_SEED_BYTES], *c_tilde = signature;
  mask_buffer masks;
  challenge c;

  hash_mask_seed(rho, rnd, mu); // 7: ρ″ ← H(K ‖ rnd ‖ μ)
  for (uint32_t kappa = 0; kappa < MAX_ATTEMPTS * l; kappa += l) { // 8, 10 and 31
    int32_t *y = sample_mask(&masks, rho, kappa), *z = y;   // 11: y ← ExpandMask(ρ″, κ)
    matrix_multiply(w, matrix_factors(), y, l);             // 12: w ← A·y
    round_decompose(w1, w, k * N);                          // 13: w1 ← HighBits(w)
    hash_commitment(c_tilde, mu, w1);                       // 15: c̃ ← H(μ ‖ w1Encode(w1))
    DECLASSIFY(c_tilde, set.c_bytes);                       // made from y and μ alone
    sample_in_ball(&c, c_tilde);                            // 16: c ← SampleInBall(c̃)
    sparse_subtract_cs2(r0, &c);                            // 19, 21: r0 ← LowBits(w − c·s2)
    if (!is_short(r0, k, set.gamma2 - beta())) continue;    // 23: ‖r0‖∞ ≥ γ2 − β
    sparse_add_cs1(z, &c);                                  // 18, 20: z ← y + c·s1
    if (!is_short(z, l, set.gamma1 - beta())) continue;     // 23: ‖z‖∞ ≥ γ1 − β
    sparse_ct0(ct0, &c);                                    // 25: c·t0
    if (!is_short(ct0, k, set.gamma2)) continue;            // 28: ‖c·t0‖∞ ≥ γ2
    int32_t ones = round_make_hints(h, r0, ct0, w1, k * N); // 26: h ← MakeHint(…)
    if (declassified(ones > set.omega)) continue;           // 28: public, as in is_short
    encode_signature(z, h);                                 // 33: σ ← sigEncode(c̃, z, h)
    return (int32_t)(kappa / l + 1);
  }
  return ERROR_ATTEMPTS;
}

static bool decode_z(int32_t *z, const uint8_t *sigma) {
  unpack_down(z, sigma + z_offset(), set.l * N, set.z_bits, set.gamma1);
  return is_short(z, set.l, set.gamma1 - beta());
}

// Algorithm 8, ML-DSA.Verify_internal, as far as the hash of line 12. Lines 1, 5 and 6 were done
// when the key was prepared, and line 7 made μ. The matrix has −t1·2^d as its last column, so line
// 9 is its product with (z, c).
KERNEL bool recover_w1(uint8_t *encoded, const uint8_t *sigma) {
  ALIGNED int32_t z_and_c[(MAX_L + 1) * N], w[MAX_K * N], w1[MAX_K * N];
  const uint8_t *c_tilde = sigma, *h = sigma + hints_offset();
  challenge c;

  if (!decode_z(z_and_c, sigma)) return false;               // 2, 13: ‖z‖∞ < γ1 − β
  sample_in_ball(&c, c_tilde);                               // 8: c ← SampleInBall(c̃)
  challenge_coefficients(z_and_c + set.l * N, N, &c);        // c follows z
  matrix_multiply(w, matrix_factors(), z_and_c, set.l + 1u); // 9: w′ ← A·z − c·t1·2^d
  round_decompose(w1, w, set.k * N);                         // UseHint starts with Decompose
  if (!round_use_hints(w1, w, h)) return false;              // 3, 10: w1′ ← UseHint(h, w′)
  pack(encoded, w1, set.k * N, set.w1_bits);                 // 12: w1Encode(w1′)
  return true;
}

// The rest of Algorithm 8, for each signature.
KERNEL uint32_t scheme_verify(const uint8_t *mu, uint32_t count) {
  uint8_t w1[MAX_BATCH][MAX_W1_BYTES];
  sponge hashes[MAX_BATCH];
  unread rest[MAX_BATCH];
  uint32_t valid = 0;
  for (size_t i = 0; i < count; i++) {
    valid |= (uint32_t)recover_w1(w1[i], signature_in(i)) << i;
    sponge_start(&hashes[i], SHAKE256);
    sponge_absorb(&hashes[i], mu + i * DIGEST_BYTES, DIGEST_BYTES);
    rest[i] = (unread){w1[i], polys_bytes(set.k, set.w1_bits)};
  }
  finish_each(hashes, rest, valid); // 12: c̃′ ← H(μ ‖ w1Encode(w1′))
  for (size_t i = 0; i < count; i++) {
    if (!equal(signature_in(i), hashes[i].state, set.c_bytes)) valid &= ~(1u << i); // 13: c̃ = c̃′
  }
  return valid;
}

KERNEL bool scheme_inspect(void) {
  return decode_z(coefficients, signature) && hints_decode(signature + hints_offset());
}

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index >= COUNT(SETS)) return ERROR_UNSUPPORTED;
  set = SETS[index];
  abi.regions.name = (region){set.name, set.name_size};
  abi.regions.signatures = (region){signature, hints_offset() + set.omega + set.k};
  abi.regions.batch = MAX_BATCH;
  abi.regions.encoded_public = (region){encoded_public, public_bytes()};
  abi.regions.encoded_private = (region){expanded, expanded_bytes()};
  abi.regions.coefficients = region_between(coefficients, coefficients + set.l * N);
  abi.regions.public_key = region_between(&public_key, public_key.matrix + set.k * (set.l + 1));
  abi.regions.private_key = region_between(&private_key, private_key.rows + set.k);
  abi.regions.bound = (size_t)(set.gamma1 - beta() - 1);
  abi.jobs[JOB_GENERATE] = generate;
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public;
  abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  abi.jobs[JOB_IMPORT_PRIVATE] = import_expanded;
  abi.jobs[JOB_EXPORT_PRIVATE] = export_expanded;
  abi.stack_depth = 60 * 1024;

  ntt_setup(set.l + 1u);
  return DONE;
}
