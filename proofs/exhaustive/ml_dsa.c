// ML-DSA's rounding and hints against FIPS 204 §7.4, for the set at INDEX.
#include "../../wasm-src/schemes/ml-dsa/rounding.h"

#include "../../wasm-src/algebra/ntt.h"
#include "../specs/ml_dsa.h"
#include "sweep.h"

KERNEL void power2round(void) {
  ALIGNED block r, t1, t0;
  EACH_BLOCK(r, 0, Q - 1) {
    memcpy(t1, r, sizeof r);
    round_power2(t1, t0, BLOCK);
    FOR(i, BLOCK) {
      const parts expected = plain_power2round(r[i]);
      EXPECT(t1[i] == expected.high && t0[i] == expected.low, r[i]);
    }
  }
}

// t mod q, and a secret coefficient's b mod 5 (Algorithm 15).
KERNEL void reduce(void) {
  ALIGNED block r, x, out;
  count_up(x, 0, 14);
  vector_remainders(out, x, BLOCK, 5, 15, 0, 0);
  EXPECT_EACH(out[i] == x[i] % 5, x);
  EXPECT(INVERSE_BOUND + set.eta <= REDUCIBLE(0), 0);
  EACH_BLOCK(r, 0, Q - 1) EACH_REPRESENTATIVE(x, r, REDUCIBLE(0)) {
    round_reduce(out, x, BLOCK, 0);
    EXPECT_EACH(out[i] == r[i], x);
  }
  EXPECT_ALL_TRIED(REDUCIBLE(0));
}

KERNEL void decompose(void) {
  ALIGNED block r, r1, r0, x, high, low;
  const int32_t bound = REDUCIBLE(set.gamma2 - 1);
  EXPECT(INVERSE_BOUND <= bound, 0);
  EACH_BLOCK(r, 0, Q - 1) {
    FOR(i, BLOCK) r1[i] = plain_decompose(r[i]).high, r0[i] = plain_decompose(r[i]).low;
    EACH_REPRESENTATIVE(x, r, bound) {
      memcpy(low, x, sizeof x);
      round_decompose(high, low, BLOCK);
      EXPECT_EACH((high[i] == r1[i]) & (low[i] == r0[i]), x);
    }
  }
  EXPECT_ALL_TRIED(bound);
}

// Line 26 of Algorithm 7 is MakeHint(−c·t0, w − c·s2 + c·t0), and w − c·s2 is w1·2γ2 + r0. The
// kernel reads r0 and c·t0 only as their sum, and each is under γ2.
KERNEL void make_hint(void) {
  ALIGNED block sum, r0, ct0, w1, h;
  FOR(high, (Q - 1) / (2 * set.gamma2)) EACH_BLOCK(sum, 2 - 2 * set.gamma2, 2 * set.gamma2 - 2) {
    FOR(i, BLOCK) r0[i] = sum[i] / 2, ct0[i] = sum[i] - r0[i], w1[i] = high;
    int32_t ones = round_make_hints(h, r0, ct0, w1, BLOCK);
    FOR(i, BLOCK) {
      const int32_t r = (high * 2 * set.gamma2 + sum[i] + Q) % Q;
      EXPECT(h[i] == -(plain_decompose(r).high != plain_decompose((r - ct0[i] + Q) % Q).high), r);
      ones += h[i];
    }
    EXPECT(ones == 0, first);
  }
}

// Each residue, with a hint and without.
KERNEL void use_hint(void) {
  enum { HINTS = 32 };
  ALIGNED int32_t high[2 * HINTS], low[2 * HINTS];
  uint8_t encoded[UINT8_MAX + MAX_K] = {0};
  FOR(i, HINTS) encoded[i] = (uint8_t)(2 * i + 1);
  FOR(row, set.k) encoded[set.omega + row] = HINTS;
  for (int32_t first = 0; first < Q; first += HINTS) {
    FOR(i, 2 * HINTS) low[i] = (first + i / 2) % Q;
    round_decompose(high, low, 2 * HINTS);
    EXPECT(round_use_hints(high, low, encoded), first);
    FOR(i, 2 * HINTS) EXPECT(high[i] == plain_use_hint(i % 2, (first + i / 2) % Q), first + i / 2);
  }
}

// scheme_sign tests LowBits(w) − c·s2, where line 21 has LowBits(w − c·s2). For every w, and every
// c·s2 within β, both are refused, or they are equal and w − c·s2 has the high bits of w.
KERNEL void low_bits(void) {
  enum { MOST_BETA = 256 };
  ALIGNED int32_t w[BLOCK], highs[BLOCK + 2 * MOST_BETA], lows[COUNT(highs)];
  const int32_t bound = set.gamma2 - beta(), *high = highs + MOST_BETA, *low = lows + MOST_BETA;
  EXPECT(beta() <= MOST_BETA, 0);
  EACH_BLOCK(w, 0, Q - 1) {
    FOR(i, COUNT(highs)) {
      const parts of_w = plain_decompose((first + i - MOST_BETA + Q) % Q);
      highs[i] = of_w.high, lows[i] = of_w.low;
    }
    for (int32_t cs2 = -beta(); cs2 <= beta(); cs2++) {
      EXPECT_EACH(((abs(low[i] - cs2) >= bound) & (abs(low[i - cs2]) >= bound)) |
                      ((low[i] - cs2 == low[i - cs2]) & (high[i] == high[i - cs2])),
                  w);
    }
  }
}

// CALLS is one or more of the above.
KERNEL void rounding(void) {
  set = SETS[INDEX];
  CALLS;
}
