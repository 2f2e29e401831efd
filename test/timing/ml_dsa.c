#include "../../wasm-src/schemes/ml-dsa/ml_dsa.c"

#include "harness.h"

ALIGNED int32_t s[(MAX_L + MAX_K) * N], t0[MAX_K * N], y[MAX_L * N];
ALIGNED int32_t w[MAX_K * N], w1[MAX_K * N], ct0[MAX_K * N];
ALIGNED uint8_t key[KEY_BYTES], rho_prime[WIDE_SEED_BYTES], half_bytes[MAX_K * N];
mask_buffer masks;
challenge c;

// ρ is public, and decides which of the matrix's candidates are rejected. So all keys share it.
static const uint8_t PUBLIC_SEED[RHO_BYTES];

static void draw_private_key(void) {
  secret_values(s, (set.l + set.k) * N, -set.eta, set.eta);
  secret_data(key, KEY_BYTES);
}

static void draw_t0(void (*values)(int32_t *, size_t, int32_t, int32_t)) {
  values(t0, set.k * N, 1 - (1 << (D - 1)), 1 << (D - 1));
}

// The hashes of secret seeds, alone and side by side, as ExpandS and ExpandMask run them.
PREPARE(expand_seeds) {
  secret_data(private_key.key, KEY_BYTES);
  secret_data(abi.seed, SEED_BYTES);
}
TIMED(expand_seeds) {
  hash_mask_seed(rho_prime, abi.seed, abi.digests);
  sample_mask(&masks, rho_prime, 0);
  return true;
}

// The rest of ExpandS for η = 2. Which candidates are rejected is public, so here none is.
PREPARE(sample_secrets) {
  secret_values(s, set.k * N, 0, 14);
  pack(half_bytes, s, set.k * N, 4);
}
TIMED(sample_secrets) {
  const uniform half_byte = {.stride = 4, .width = 4, .range = 15};
  size_t kept = uniform_accept(s, half_bytes, set.k * N / GROUP, half_byte);
  vector_remainders(s, s, kept, 5, 15, 0, 0);
  return kept == set.k * N;
}

// The whole call, which includes all that key generation does after ExpandS.
PREPARE(import) {
  draw_private_key();
  prepare_pair(t0, PUBLIC_SEED, key, s);
  export_expanded();
}
TIMED(import) { return lattice_run(JOB_IMPORT_PRIVATE, 0) == DONE; }

// The whole call, if its first attempt passes. The masks are new for each call in every class. So
// is t0, since the hints are public and their number depends on it.
PREPARE(sign) {
  if (cache.uses == 0) generate();
  draw_private_key();
  draw_t0(public_values);
  prepare_private(key, s, s + set.l * N, t0);
  public_data(abi.seed, SEED_BYTES);
}
TIMED(sign) { return lattice_sign(true) == 1; }

// Lines 12 to 15 of signing, on a secret mask.
PREPARE(commit) {
  if (cache.uses == 0) generate();
  secret_values(y, set.l * N, 1 - set.gamma1, set.gamma1);
}
TIMED(commit) {
  matrix_multiply(w, matrix_factors(), y, set.l);
  round_decompose(w1, w, set.k * N);
  hash_commitment(signature, abi.digests, w1);
  return true;
}

// Lines 18 to 28, for one challenge. Every test runs, whatever the others say.
PREPARE(respond) {
  draw_private_key();
  draw_t0(secret_values);
  prepare_private(key, s, s + set.l * N, t0);
  secret_values(y, set.l * N, 1 - set.gamma1, set.gamma1);
  secret_values(w, set.k * N, 0, Q - 1);
  round_decompose(w1, w, set.k * N);
  sample_in_ball(&c, PUBLIC_SEED);
}
TIMED(respond) {
  sparse_subtract_cs2(w, &c);
  sink = is_short(w, set.k, set.gamma2 - beta());
  sparse_add_cs1(y, &c);
  sink = is_short(y, set.l, set.gamma1 - beta());
  sparse_ct0(ct0, &c);
  sink = is_short(ct0, set.k, set.gamma2);
  sink = (uint32_t)round_make_hints(ct0, w, ct0, w1, set.k * N);
  return true;
}

// The same, and then one branch on the sign of one coefficient. The test must find it.
PREPARE(planted_branch) { prepare_target_respond(); }
TIMED(planted_branch) {
  target_respond();
  if (y[0] < 0) sink = (uint32_t)(y[0] + Q);
  return true;
}
