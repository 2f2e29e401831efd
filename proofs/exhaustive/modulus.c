// Reductions modulo the Q of SET, the factors that products use, and the tables of its transform.
#include "../../wasm-src/algebra/ntt.h"

#include "../specs/ntt.h"
#include "sweep.h"

// The contract of reduce_roughly, and that it keeps the residue.
KERNEL void reduces_roughly(void) {
  ALIGNED block r, x, rest;
  const reducing by_q = reducing_load();
  _Static_assert(REST_BOUND < Q, "so a residue has only the two representatives below");
  EACH_BLOCK(r, 0, Q - 1) EACH_REPRESENTATIVE(x, r, LAZY_BOUND) {
    EACH_VEC(i, BLOCK) vec_store(rest + i, reduce_roughly(vec_load(x + i), by_q));
    EXPECT_EACH((abs(rest[i]) <= REST_BOUND) & ((rest[i] == r[i]) | (rest[i] == r[i] - Q)), x);
  }
  EXPECT_ALL_TRIED(LAZY_BOUND);
}

// Multiplying by Q's inverse modulo 2^32 takes k·Q to k, and so takes nothing else there.
INLINE bool is_multiple(int32_t x, uint32_t q_inverse) {
  return (uint32_t)x * q_inverse + INT32_MAX / Q <= 2 * (INT32_MAX / Q);
}

// fold(x) ≡ FOLD_SCALE·x − FOLD_SKEW.
KERNEL void folds(void) {
  ALIGNED block r, expected, x, folded;
  const modulus m = modulus_load();
  uint32_t q_inverse = Q;
  while (q_inverse * Q != 1) q_inverse *= 2 - Q * q_inverse;
  _Static_assert(FOLD_BOUND(INT32_MAX) + Q <= INT32_MAX, "the difference below cannot wrap");
  EACH_BLOCK(r, 0, Q - 1) {
    FOR(i, BLOCK) expected[i] = (int32_t)(((int64_t)FOLD_SCALE * r[i] - FOLD_SKEW) % Q);
    EACH_REPRESENTATIVE(x, r, INT32_MAX) {
      EACH_VEC(i, BLOCK) vec_store(folded + i, fold(vec_load(x + i), m));
      EXPECT_EACH(is_multiple(folded[i] - expected[i], q_inverse), x);
    }
  }
  EXPECT_ALL_TRIED(INT32_MAX);
  vec_store(folded, fold(i32_splat(INT32_MIN), m));
  EXPECT((folded[0] - (int64_t)FOLD_SCALE * INT32_MIN + FOLD_SKEW) % Q == 0, INT32_MIN);
}

INLINE int32_t limb(int32_t lane, int32_t half) { return half ? lane >> 16 : (int16_t)lane; }

INLINE bool limbs_within(int32_t lane, int32_t bound) {
  return (abs(limb(lane, 0)) <= bound) & (abs(limb(lane, 1)) <= bound);
}

// The contract of factor_of, and w = near + ALPHA·far. Each argument has a half of each lane to
// itself, so one runs up as the other runs down.
KERNEL void makes_factors(void) {
  ALIGNED block w, minus_w, near, far;
  const factoring f = factoring_load();
  EACH_BLOCK(w, -REST_BOUND, REST_BOUND) {
    FOR(i, BLOCK) minus_w[i] = -w[i];
    EACH_VEC(i, BLOCK) {
      const factor made = factor_of(vec_load(w + i), vec_load(minus_w + i), f);
      vec_store(near + i, made.near), vec_store(far + i, made.far);
    }
    EXPECT_EACH(limbs_within(near[i], NEAR_BOUND) & limbs_within(far[i], FAR_BOUND), w);
    EXPECT_EACH(limb(near[i], 0) + ALPHA * limb(far[i], 0) == w[i], w);
    EXPECT_EACH(limb(near[i], 1) + ALPHA * limb(far[i], 1) == minus_w[i], w);
  }
}

KERNEL bool factors_bounded(const void *first, size_t bytes) {
  int32_t lanes[2][LANES32];
  bool bounded = true;
  for (size_t at = 0; at < bytes; at += sizeof(factor)) {
    memcpy(lanes, (const uint8_t *)first + at, sizeof(factor));
    FOR(j, LANES32) {
      bounded &= limbs_within(lanes[0][j], NEAR_BOUND) && limbs_within(lanes[1][j], FAR_BOUND);
    }
  }
  return bounded;
}

KERNEL bool table_bounded(const ntt_table *table, int32_t most_of_zero) {
  int32_t of_zero[N];
  bool bounded = factors_bounded(table->outer, sizeof table->outer) &&
                 factors_bounded(table->inner, sizeof table->inner);
  memcpy(of_zero, table->of_zero, sizeof of_zero);
  FOR(i, N) bounded &= plain_abs(of_zero[i]) <= most_of_zero;
  return bounded;
}

// SET_UP, of arithmetic/ntt.h.
KERNEL void sets_up(void) {
  ntt_setup(1);
  EXPECT(table_bounded(&forward, Q), 0);
  EXPECT(table_bounded(&inverse, INVERSE_BOUND / 2), 0);
  EXPECT(factors_bounded(unscale, sizeof unscale), 0);
}

// Where no lane wraps, each step is affine modulo Q. So zero and the unit vectors settle the rest.
KERNEL void transforms(void) {
  ALIGNED int32_t ones[N], x[N], values[N], found[N], expected[N];
  ntt_poly poly;
  ntt_factor one;
  ntt_sum sum;
  FOR(i, N) ones[i] = 1;
  ntt_of_values(&poly, ones);
  ntt_prepare(&one, &poly);
  FOR(unit, N + 1) {
    FOR(i, N) x[i] = i == unit;
    plain_ntt(values, x);
    ntt_of_values(&poly, values);
    memcpy(expected, &poly, sizeof poly);
    ntt(&poly, x);
    memcpy(found, &poly, sizeof poly);
    FOR(i, N) {
      const int64_t low = limb(found[i], 0) - limb(expected[i], 0);
      EXPECT((low + (int64_t)65536 * (limb(found[i], 1) - limb(expected[i], 1))) % Q == 0, unit);
    }
    ntt_dot(&sum, &poly, (const ntt_factor *[]){&one}, 1);
    ntt_inverse(found, &sum);
    FOR(i, N) EXPECT((found[i] - x[i]) % Q == 0, unit);
  }
}

KERNEL void transform(void) { sets_up(), transforms(); }

KERNEL void reductions(void) { makes_factors(), reduces_roughly(), folds(); }
