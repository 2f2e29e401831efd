// ML-DSA signing and verification. The numbers are the lines of FIPS 204's Algorithms 7 and 8.
#include "keys.h"

#include "../../abi/exports.h"

// The least that FIPS 204 allows is 821. The mask counter stays within its 16 bits.
enum { MAX_ATTEMPTS = 1024, MAX_W1_BYTES = MAX_K * N * 6 / 8 };

// A signature is c̃, z and the hints.
static uint8_t signature[MAX_SIGNATURE_BYTES + VEC_SLACK];
INLINE uint8_t *signature_z(void) { return signature + set.c_bytes; }
INLINE uint8_t *signature_hints(void) { return signature_z() + polys_bytes(set.l, set.z_bits); }

static int32_t coefficients[MAX_L * N];

// μ = H(tr ‖ M'). M' opens with the mode: 0 in Algorithm 2, and 1 in Algorithm 4, HashML-DSA.
INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode) {
  sponge_start(digest, SHAKE256);
  sponge_absorb(digest, public_key.tr, DIGEST_BYTES);
  sponge_absorb(digest, (uint8_t[]){(uint8_t)mode, size}, 2);
  sponge_absorb(digest, context, size);
}

// sum = addend + c·secret, for a secret whose lanes of `size` bytes hold the sum of `run` terms.
INLINE void add_product(int32_t sum[N], const int32_t addend[N], const void *secret, size_t size,
                        size_t run, const uint32_t *c) {
  for (size_t t = 0; t < set.tau; t += run, addend = sum) {
    sparse_sum(sum, addend, N, secret, size, c + t, MIN(run, set.tau - t), false);
  }
}

KERNEL void sparse_add_s(int32_t sum[N], const int32_t addend[N], const int8_t *s,
                         const uint32_t *c) {
  add_product(sum, addend, s, sizeof *s, INT8_MAX / set.eta, c);
}

KERNEL void sparse_times_t0(int32_t ct0[N], const int16_t *t0, const uint32_t *c) {
  memset(ct0, 0, N * sizeof *ct0);
  add_product(ct0, ct0, t0, sizeof *t0, INT16_MAX >> (D - 1), c);
}

// Whether ‖values‖∞ < bound. Which polynomial an attempt fails at says nothing of s1 and s2: each z
// that passes comes from exactly one y, and each r0 from one w0, which is as good as uniform. The
// tests of c·t0 and of the hints depend on t0, and security does not rest on its being secret.
static bool is_short(const int32_t *values, size_t polys, int32_t bound) {
  return declassified(vector_within(values, polys * N, 1 - bound, bound - 1));
}

// What an attempt has before its challenge.
typedef struct {
  ALIGNED int32_t w0[MAX_K * N];
  uint8_t mu[DIGEST_BYTES], encoded_w1[MAX_W1_BYTES + VEC_SLACK]; // hashed as one
} commitment;

// Splits the w that stands in the place of w0.
KERNEL void round_commitment(commitment *made) {
  ALIGNED int32_t w1[MAX_K * N];
  round_decompose(w1, made->w0, set.k * N);
  pack(made->encoded_w1, w1, set.k * N, set.w1_bits);
}

// c̃ = H(μ ‖ w1Encode(w1)). Most of it may ride beside the start of the next attempt's y.
KERNEL void hash_commitment(const commitment *made, masks *next) {
  enum { BESIDE = RIDERS * TURN_INPUT };
  rider c;
  rider_start(&c, (const uint8_t *)made + offsetof(commitment, mu));
  if (RIDERS) sample_mask_lanes(next, &c);
  sponge_absorb(&c.hash, c.input, DIGEST_BYTES + polys_bytes(set.k, set.w1_bits) - BESIDE);
  sponge_finish(&c.hash, signature, set.c_bytes);
  DECLASSIFY(signature, set.c_bytes); // made from y and μ alone
}

// The rest of the attempt. False is the specification's ⊥. Overwrites w0.
KERNEL bool respond(commitment *made, const int32_t *y) {
  ALIGNED int32_t z[MAX_L * N], h[MAX_K * N], ct0[N], w1[N];
  int32_t *r0 = made->w0;
  uint32_t plus_c[MAX_WEIGHT], minus_c[MAX_WEIGHT];
  const secret_row *key = private_key.rows;
  challenge c;
  sample_in_ball(&c, signature); // 16
  sparse_rotations(plus_c, &c, N, false);
  sparse_rotations(minus_c, &c, N, true);

  // 21 and 23. w0 − c·s2 is short exactly when r0 is, and then equals it. This fails most often.
  for (size_t i = 0; i < set.k; i++) {
    sparse_add_s(r0 + i * N, made->w0 + i * N, key[i].s2, minus_c);
    if (!is_short(r0 + i * N, 1, set.gamma2 - beta())) return false;
  }
  for (size_t i = 0; i < set.l; i++) { // 20 and 23
    sparse_add_s(z + i * N, y + i * N, key[i].s1, plus_c);
    if (!is_short(z + i * N, 1, set.gamma1 - beta())) return false;
  }
  int32_t hints = 0;
  for (size_t i = 0; i < set.k; i++) { // 25 to 28
    sparse_times_t0(ct0, key[i].t0, plus_c);
    if (!is_short(ct0, 1, set.gamma2)) return false;
    unpack(w1, made->encoded_w1 + polys_bytes(i, set.w1_bits), N, set.w1_bits, 0);
    hints += round_make_hints(h + i * N, r0 + i * N, ct0, w1, N);
  }
  if (declassified(hints > set.omega)) return false; // as is_short

  DECLASSIFY(h, set.k * N * sizeof *h); // 33: the signature
  DECLASSIFY(z, set.l * N * sizeof *z);
  pack_down(signature_z(), z, set.l, set.z_bits, set.gamma1);
  pack_hints(signature_hints(), h);
  return true;
}

KERNEL int32_t scheme_sign(const uint8_t mu[DIGEST_BYTES], const uint8_t *fresh, bool stored) {
  if (stored) return ERROR_UNSUPPORTED;
  uint8_t key_and_rnd[KEY_BYTES + SEED_BYTES] = {0};
  commitment made;
  masks mask;
  memcpy(key_and_rnd, private_key.key, KEY_BYTES);
  if (fresh) memcpy(key_and_rnd + KEY_BYTES, fresh, SEED_BYTES);
  sponge_hash(mask.seed, sizeof mask.seed, key_and_rnd, sizeof key_and_rnd, mu, DIGEST_BYTES); // 7
  mask.kappa = mask.ready = 0;
  memcpy(made.mu, mu, DIGEST_BYTES);
  for (int32_t attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    sample_mask(&mask);                                        // 11
    matrix_multiply(made.w0, matrix_factors(), mask.y, set.l); // 12
    round_commitment(&made);                                   // 13
    hash_commitment(&made, &mask);                             // 15
    if (respond(&made, mask.y)) return attempt;
  }
  return ERROR_ATTEMPTS;
}

// Since y follows from μ, no attempt can be made ahead.
KERNEL int32_t scheme_presign(uint32_t count, uint64_t counter, const uint8_t fresh[SEED_BYTES]) {
  return (void)count, (void)counter, (void)fresh, ERROR_UNSUPPORTED;
}

static bool decode_z(int32_t *z) {
  unpack_down(z, signature_z(), set.l * N, set.z_bits, set.gamma1);
  return is_short(z, set.l, set.gamma1 - beta());
}

KERNEL uint32_t scheme_verify(const uint8_t digests[][DIGEST_BYTES], uint32_t count) {
  ALIGNED int32_t z_and_c[(MAX_L + 1) * N], w0[MAX_K * N], w1[MAX_K * N];
  uint8_t encoded_w1[MAX_W1_BYTES], c_tilde[MAX_C_BYTES];
  challenge c;
  if (count == 0 || !decode_z(z_and_c)) return false; // 2, and the norm of 13
  sample_in_ball(&c, signature);                      // 8
  challenge_coefficients(z_and_c + set.l * N, N, &c);
  matrix_multiply(w0, matrix_factors(), z_and_c, set.l + 1u); // 9: A·z − c·t1·2^d
  round_decompose(w1, w0, set.k * N);
  if (!round_use_hints(w1, w0, signature_hints())) return false; // 3 and 10
  pack(encoded_w1, w1, set.k * N, set.w1_bits);
  sponge_hash(c_tilde, set.c_bytes, digests[0], DIGEST_BYTES, encoded_w1,
              polys_bytes(set.k, set.w1_bits)); // 12
  return equal(c_tilde, signature, set.c_bytes);
}

KERNEL bool scheme_inspect(void) { return decode_z(coefficients); }

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index >= COUNT(SETS)) return ERROR_UNSUPPORTED;
  set = SETS[index];
  abi.regions.name = (region){set.name, set.name_size};
  abi.regions.signatures = region_between(signature, signature_hints() + set.omega + set.k);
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
  abi.stack_depth = 48 * 1024;

  ntt_setup(set.l + 1u);
  return DONE;
}
