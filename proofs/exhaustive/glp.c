// GLP's reductions, high parts and hints, for SET.
#include "../../wasm-src/algebra/ntt.h"
#include "../../wasm-src/schemes/glp/params.h"

// A polynomial is a block here. A refusal takes a whole call, so `hints` has short ones.
#define N BLOCK

#include "../../wasm-src/schemes/glp/rounding.h"

#include "../specs/glp.h"
#include "uniform.h"

KERNEL void high_parts(void) {
  ALIGNED block r, expected, x, high;
  EXPECT(INVERSE_BOUND + (1 << LOG_K) + 2 * Z_BOUND <= REDUCIBLE(Q / 2), 0);
  EACH_BLOCK(r, 0, Q - 1) {
    FOR(i, BLOCK) expected[i] = plain_high(r[i]);
    EACH_REPRESENTATIVE(x, r, REDUCIBLE(Q / 2)) {
      round_high_parts(high, x);
      EXPECT_EACH(high[i] == expected[i], x);
    }
  }
  EXPECT_ALL_TRIED(REDUCIBLE(Q / 2));
}

// round_use_hints starts by reducing u. So this has every u with one hint, and `hints` has every
// residue with every hint.
KERNEL void first_hint(void) {
  ALIGNED block r, expected, zeros = {0}, x, high;
  EACH_BLOCK(r, 0, Q - 1) {
    FOR(i, BLOCK) expected[i] = plain_high(r[i] - K);
    EACH_REPRESENTATIVE(x, r, REDUCIBLE(Q / 2)) {
      EXPECT(round_use_hints(high, zeros, x), x[0]);
      EXPECT_EACH(high[i] == expected[i], x);
    }
  }
  EXPECT_ALL_TRIED(REDUCIBLE(Q / 2));
}

// round_make_hints reads only the high parts of w and of u − Z_BOUND. So one z2 for each entry of
// u's list stands for all that lead there. Lanes take turns with the least and the greatest.
KERNEL void hints(void) {
  ALIGNED block u, hint, w, z2, made, high;
  options list;
  FOR(x, Q) {
    plain_options(&list, x);
    FOR(i, BLOCK) {
      hint[i] = MIN(i / 2, list.length - 1);
      z2[i] = i % 2 ? list.from[hint[i]] : list.from[hint[i] + 1] - 1;
      u[i] = x, w[i] = x + z2[i];
    }
    round_make_hints(made, w, z2);
    EXPECT_EACH(made[i] == hint[i], u);
    EXPECT(round_use_hints(high, hint, u), x);
    EXPECT_EACH(high[i] == list.high[hint[i]], u);
    for (hint[0] = list.length; hint[0] < 1 << HINT_BITS; hint[0]++) {
      EXPECT(!round_use_hints(high, hint, u), x);
    }
  }
}

KERNEL void rounding(void) {
  reduces_candidates((uniform){LOG_K + 6, LOG_K + 6, (2 << LOG_K) + 1, -(1 << LOG_K)});
  reduces_candidates((uniform){2, 2, 3, -1});
  high_parts(), first_hint(), reduces();
}
