#include "../../wasm-src/schemes/tesla/matrix.c"

enum { MOST_UNREDUCED = Q };

#include "tesla.h"

static int32_t plain_a[M][N];

static void load_plain_a(void) {
  memcpy(abi.regions.constant.bytes, plain_a, sizeof plain_a);
  lattice_run(JOB_LOAD_CONSTANT, 0);
}

static void expect_products(residues v[PATTERNS], short_vector y[PATTERNS]) {
  FOR(j, PATTERNS) FOR(row, M) {
    int64_t sum = 0;
    FOR(i, N) sum += (int64_t)plain_a[row][i] * y[j][i];
    CHECK((v[j][row] - sum) % Q == 0, row);
  }
}

// The largest entries, and those whose limbs are both as large as they come.
static void products_of_extreme_entries(void) {
  static const int32_t entries[] = {HALF, (1 << 28) - (1 << 14), (1 << 28) - (1 << 14) - 1};
  static const int32_t coefficients[] = {B, (1 << 21) - (1 << 10), (1 << 21) - (1 << 10) - 1};
  static short_vector y[PATTERNS];
  static residues v[PATTERNS];
  FOR(row, M) {
    fill(plain_a[row], N, row % PATTERNS, entries[row / PATTERNS % COUNT(entries)]);
    FOR(i, N) plain_a[row][i] = (int32_t)plain_mod(plain_a[row][i], Q);
  }
  load_plain_a();
  FOR(k, COUNT(coefficients)) {
    FOR(j, PATTERNS) fill(y[j], N, j, coefficients[k]);
    multiply_each(v, y, PATTERNS);
    expect_products(v, y);
  }

  static int16_t s[PATTERNS][N];
  FOR(j, PATTERNS) {
    fill(y[j], N, j, (1 << MAGNITUDE_BITS) - 1);
    FOR(i, N) s[j][i] = (int16_t)y[j][i];
  }
  multiply_secrets(v, s, PATTERNS);
  expect_products(v, y);
}

// Whoever makes a public key chooses T. With z = (1, 0, 0...), A·z is the first column of A.
static void products_with_an_extreme_public_key(void) {
  static short_vector z = {1};
  static residues w;
  FOR(row, M) plain_a[row][0] = (int32_t)plain_mod(row % 2 * HALF + (row - M / 2) / 2, Q);
  load_plain_a();
  FOR(pattern, PATTERNS) FOR(negatives, OMEGA + 1) {
    challenge c = {0};
    FOR(t, OMEGA) {
      challenge_append(&c, t * (N - 1) / (OMEGA - 1), t < negatives);
      fill(public_key.t[c.position[t]], M, pattern, HALF);
    }
    recover_w(&w, &z, &c, 1);
    FOR(row, M) {
      int64_t sum = plain_a[row][0];
      FOR(t, OMEGA) sum -= (c.negative[t] ? -1 : 1) * public_key.t[c.position[t]][row];
      CHECK((w[row] - sum) % Q == 0, plain_a[row][0]);
    }
  }
}

static void run_tests(void) {
  lattice_setup(0);
  RUN(products_of_extreme_entries);
  RUN(products_with_an_extreme_public_key);
  run_tesla_tests();
}
