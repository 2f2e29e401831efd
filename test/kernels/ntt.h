// algebra/modulus.h and algebra/ntt.h, for the modulus of the scheme that was included first.
#include "check.h"

enum { MOST_UNREDUCED = INVERSE_BOUND };

INLINE vec rest_of(const int32_t *values) {
  return reduce_roughly(vec_load(values), reducing_load());
}

#ifdef VEC_HAS_HIGH_PRODUCT
// PRODUCT_BOUND rests on REST_BOUND.
static void factors_are_right_and_within_their_bounds(void) {
  factoring f = factoring_load();
  for (int32_t first = 0; first < Q; first += LANES32 * (int32_t)(2 * stride() - 1)) {
    int32_t w[LANES32], shifted[LANES32], value[LANES32], ratio[LANES32];
    FOR(j, LANES32) {
      w[j] = (j % 2 ? 1 : -1) * (LAZY_BOUND - first - j);
      shifted[j] = (int32_t)plain_mod((int64_t)w[j] * FACTOR_SHIFT, Q) + (LAZY_BOUND / Q - 1) * Q;
    }
    factor made = factor_of(rest_of(w), rest_of(shifted), f);
    vec_store(value, made.value);
    vec_store(ratio, made.ratio);
    FOR(j, LANES32) {
      CHECK(((int64_t)w[j] - value[j]) % Q == 0, w[j]);
      CHECK(plain_abs(value[j] * ((int64_t)1 << 31) - (int64_t)ratio[j] * Q) <= REST_BOUND, w[j]);
    }
  }
}
#else
// PRODUCT_BOUND rests on NEAR_BOUND and FAR_BOUND.
static void factors_are_right_and_within_their_bounds(void) {
  factoring f = factoring_load();
  for (int32_t first = 0; first < Q; first += LANES32 * (int32_t)(2 * stride() - 1)) {
    int32_t w[2][LANES32];
    int16_t near[LANES32][2], far[LANES32][2];
    // The estimate is at its worst for the largest representatives.
    FOR(j, LANES32) w[0][j] = LAZY_BOUND - first - j, w[1][j] = -w[0][j];
    factor made = factor_of(rest_of(w[0]), rest_of(w[1]), f);
    vec_store(near, made.near);
    vec_store(far, made.far);
    FOR(j, LANES32) FOR(k, 2) {
      CHECK(plain_abs(near[j][k]) <= NEAR_BOUND && plain_abs(far[j][k]) <= FAR_BOUND, w[k][j]);
      CHECK(((int64_t)w[k][j] - near[j][k] - ALPHA * far[j][k]) % Q == 0, w[k][j]);
    }
  }
}
#endif

static void products_of_extreme_polynomials(void) {
  FOR(trial, PATTERNS * PATTERNS) {
    static ntt_poly x_hat[2];
    static ntt_factor w_hat[2];
    ntt_sum sum;
    int32_t x[N], w[N], product[N];
    int64_t expected[N] = {0};
    FOR(j, 2) {
      fill(x, N, trial % PATTERNS, Q - 1);
      fill(w, N, trial / PATTERNS, j ? Q / 2 : Q - 1);
      x[0] = j ? Q : -Q;
      plain_product(expected, x, w, N);
      ntt(&x_hat[j], x);
      ntt_factor_of(&w_hat[j], w);
      ntt_dot(&sum, x_hat, (const ntt_factor *[]){w_hat, w_hat + 1}, j + 1);
      ntt_inverse(product, &sum);
      FOR(i, N) {
        CHECK((product[i] - expected[i]) % Q == 0, trial);
        CHECK(plain_abs(product[i]) <= MOST_UNREDUCED, trial);
      }
    }
  }
}

// A representative of x that is near 0, or as large as ntt_inverse leaves one.
INLINE int32_t unreduced(int32_t x, int32_t turn) {
  return x + (turn % 3 - 1) * (MOST_UNREDUCED / Q) * Q;
}
