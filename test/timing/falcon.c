#include "../../wasm-src/schemes/falcon/falcon.c"

#include "harness.h"

ALIGNED int32_t fg[2 * MAX_N], FG[2 * MAX_N], h[MAX_N], point[MAX_N];
ALIGNED double values[4][MAX_N], t[2 * MAX_N], z[2 * MAX_N], tree[TREE_SIZE(MAX_N)];
ALIGNED uint8_t bytes[8 * MAX_N];
rank_table table;
sampler s;
leaf width;

// A key takes too long to make for each call, and zeros are no key. So a random key is one of
// these, and the three other classes have one each.
enum { KEYS = 32 };
static uint8_t keys[KEYS][ROUND_UP(MAX_PRIVATE_BYTES, VEC_BYTES)];

static void make_keys(void) {
  for (uint8_t i = 0; i < KEYS; i++) {
    abi.seed[0] = i;
    lattice_run(JOB_GENERATE, 0);
    memcpy(keys[i], falcon.private_key.encoded, MAX_PRIVATE_BYTES);
  }
}

// Reads every key, whichever it takes.
static void draw_encoded_key(void) {
  if (!keys[0][0]) make_keys();
  int32_t chosen = secret_value(0, KEYS - 1);
  for (size_t at = 0; at < abi.regions.encoded_private.size; at += VEC_BYTES) {
    vec piece = i32_splat(0);
    for (int32_t i = 0; i < KEYS; i++) {
      piece = vec_choose(i32_eq(i32_splat(i), i32_splat(chosen)), vec_load(keys[i] + at), piece);
    }
    vec_store(bytes + at, piece);
  }
  memcpy(falcon.encoded_private, bytes, abi.regions.encoded_private.size);
}

// In the ranges of a key's encoding, but no solution of the NTRU equation.
static void draw_polynomials(void) {
  int32_t most = (1 << (falcon.set.fg_bits - 1)) - 1;
  secret_values(fg, 2 * falcon.set.n, -most, most);
  secret_values(FG, 2 * falcon.set.n, -INT8_MAX, INT8_MAX);
}

// The Gaussian of f and g.
PREPARE(sample_key) {
  if (!table.size) rank_setup(&table, GAMMA_SQUARED, 2 * 10000 * falcon.set.n);
  secret_data(bytes, 8 * falcon.set.n);
}
TIMED(sample_key) {
  rank_sample(fg, bytes, 8, falcon.set.n, &table);
  return true;
}

// What key generation does with the candidate that it keeps, before it imports it.
PREPARE(solve) {
  draw_encoded_key();
  const uint8_t *g = read_fields(fg, falcon.encoded_private + 1, falcon.set.fg_bits, true);
  read_fields(fg + falcon.set.n, g, falcon.set.fg_bits, true);
}
TIMED(solve) { return basis_is_short(fg) && solve_and_encode(fg); }

// The whole call.
PREPARE(import) { draw_encoded_key(); }
TIMED(import) { return lattice_run(JOB_IMPORT_PRIVATE, 0) == DONE; }

// The arithmetic of importing, on extremes that the whole call would refuse early.
PREPARE(make_tree) { draw_polynomials(); }
TIMED(make_tree) {
  size_t n = falcon.set.n;
  sink = divide_mod_q(h, fg + n, fg);
  for (size_t i = 0; i < 2; i++) fft(values[i], fg + i * n, n), fft(values[2 + i], FG + i * n, n);
  sink = solves_ntru(values[0], values[1], values[2], values[3]);
  sink = make_tree(tree, values[0], values[1], values[2], values[3]);
  return true;
}

// The whole call, if its first attempt passes. The point, and so the sampler's randomness, is new
// for each call in every class.
PREPARE(sign) {
  draw_encoded_key();
  import_private();
  public_data(abi.digests, STATE_BYTES);
}
TIMED(sign) { return lattice_sign(true) == 1; }

// BaseSampler, from a secret stream and then on secret draws.
PREPARE(base_sampler) {
  secret_data(bytes, STREAM_KEY_BYTES);
  stream_start(&s.source, PURPOSE_MASK, bytes, 0);
  for (size_t i = 0; i < TRIAL_BATCH; i++) t[i] = secret_fraction();
}
TIMED(base_sampler) {
  draw_trials(s.queues, &s.source);
  narrow_sample(h, t, TRIAL_BATCH, &BASE_SAMPLER);
  return true;
}

// SamplerZ, for a secret centre and width, from σmax to σmin. Its randomness is new for each call,
// so this also tests that the number of trials depends on neither.
PREPARE(sampler_z) {
  double sigma_min = falcon.set.sigma_min;
  double least = 1 / (SIGMA_MAX * SIGMA_MAX), most = 1 / (sigma_min * sigma_min);
  width = leaf_of(least + secret_fraction() * (most - least), sigma_min);
  t[0] = t[LANES64] = secret_fraction();
  sampler_start(&s);
  public_data(bytes, STREAM_KEY_BYTES);
  stream_start(&s.source, PURPOSE_MASK, bytes, 0);
  for (size_t i = 0; i < 2; i++) draw_trials(s.queues + i, &s.source);
}
TIMED(sampler_z) {
  for (size_t i = 0; i < 16; i++) sample_leaf(&s, z, t, (const double *)&width);
  return true;
}

// The arithmetic of signing, before and after the sampler, on extremes.
PREPARE(find_s2) {
  size_t n = falcon.set.n;
  draw_polynomials();
  fft(falcon.private_key.values, fg, n), fft(falcon.private_key.values + n, FG, n);
  fft(z, fg + n, n), fft(z + n, FG + n, n);
  secret_values(fg, n, -S2_LIMIT, S2_LIMIT);
  public_values(point, n, 0, Q - 1);
}
TIMED(find_s2) {
  size_t n = falcon.set.n;
  find_target(t, point, falcon.private_key.values + n, -1);
  find_target(t + n, point, falcon.private_key.values, +1);
  find_s2(h, t, z);
  sink = is_short(point, fg);
  sink = compress_fits(fg);
  return true;
}
