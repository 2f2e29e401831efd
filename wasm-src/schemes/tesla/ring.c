// ring-TESLA: the map of tesla.h is y ↦ (a1·y, a2·y) in Z_Q[x]/(x^N + 1).
#include "tesla.h"

#include "../../algebra/ntt.h"

static ntt_factor a[2];

static struct {
  uint8_t hash[DIGEST_BYTES], encoded[PUBLIC_BYTES];
  ntt_factor minus_t[2];
} public_key;

static struct {
  int16_t polys[3][ROTATABLE * N]; // s, e1 and e2
  uint8_t seed[SEED_BYTES];
} private_key;

INLINE const uint8_t *private_seed(void) { return private_key.seed; }

// out[i] = a[i]·x[0], less t[i]·x[1] if there are two terms.
INLINE void combine(int32_t out[M], const ntt_poly *x, size_t terms) {
  ntt_sum product;
  for (size_t i = 0; i < 2; i++) {
    ntt_dot(&product, x, (const ntt_factor *[]){&a[i], &public_key.minus_t[i]}, terms);
    ntt_inverse(out + i * N, &product);
  }
}

KERNEL void multiply_by_a(int32_t *const v[], const int32_t *const y[], size_t count) {
  ASSERT(count == 1);
  ntt_poly y_hat;
  ntt(&y_hat, y[0]);
  combine(v[0], &y_hat, 1);
}

KERNEL void recover_w(residues w[], const short_vector z[], const challenge c[], size_t count) {
  ASSERT(count == 1);
  ALIGNED int32_t dense_c[N];
  ntt_poly z_and_c[2];
  ntt(&z_and_c[0], z[0]);
  challenge_coefficients(dense_c, N, c);
  ntt(&z_and_c[1], dense_c);
  combine(w[0], z_and_c, 2);
}

// out = in ± c·poly, for one piece. The key checks keep that product within 16-bit lanes.
KERNEL void sparse_add(int32_t *out, const int32_t *in, const int16_t *poly, const challenge *c,
                       bool negated) {
  uint32_t rotations[MAX_WEIGHT];
  sparse_rotations(rotations, c, N, negated);
  sparse_sum(out, in, PIECE, poly, sizeof *poly, rotations, OMEGA, false);
}

KERNEL void sparse_add_s(short_vector z, const short_vector y, const challenge *c, size_t first) {
  sparse_add(z + first, y + first, private_key.polys[0] + first, c, false);
}

KERNEL void sparse_subtract_e(residues w, const residues v, const challenge *c, size_t first) {
  sparse_add(w + first, v + first, private_key.polys[1 + first / N] + first % N, c, true);
}

KERNEL int32_t import_public(void) {
  ALIGNED residues t;
  if (decode_column(t, 0) != DONE) return ERROR_KEY;
  memcpy(public_key.encoded, encoded_public, PUBLIC_BYTES);
  hash_public_key(public_key.hash, encoded_public, PUBLIC_BYTES);
  vector_offset(t, t, M, 0, -1);
  for (size_t i = 0; i < 2; i++) ntt_factor_of(&public_key.minus_t[i], t + i * N);
  return DONE;
}

KERNEL int32_t export_public(void) {
  memcpy(encoded_public, public_key.encoded, PUBLIC_BYTES);
  return DONE;
}

KERNEL int32_t generate(void) {
  ALIGNED int16_t row[ROW_LENGTH];
  ALIGNED short_vector s;
  ALIGNED residues e, t;
  for (uint32_t i = 0; i < 3; i++) {
    int32_t *poly = i == 0 ? s : e + (i - 1) * N;
    if (!sample_row(row, abi.seed, i, i == 0 ? U : L)) return ERROR_ATTEMPTS;
    vector_widen(poly, row, N);
    sparse_keep(private_key.polys[i], poly, N, sizeof(int16_t));
  }
  memcpy(private_key.seed, abi.seed, SEED_BYTES);
  multiply_by_a((int32_t *[]){t}, (const int32_t *[]){s}, 1);
  vector_add(t, t, e, M);
  encode_column(encoded_public, t);
  DECLASSIFY(encoded_public, PUBLIC_BYTES); // the public key
  return import_public();
}

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index != 0) return ERROR_UNSUPPORTED;
  tesla_setup();
  abi.regions.public_key = REGION(public_key);
  abi.regions.private_key = REGION(private_key);
  abi.jobs[JOB_GENERATE] = generate;
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public;
  abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  abi.stack_depth = 9 * sizeof(int32_t[N]) + 16384;

  ntt_setup(2);
  for (uint32_t i = 0; i < 2; i++) { // both turn out invertible, which the tests check
    uniform_constant(coefficients, N, Q, i);
    ntt_factor_of(&a[i], coefficients);
  }
  return DONE;
}
