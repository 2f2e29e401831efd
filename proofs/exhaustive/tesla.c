// The reductions and the rounding of Bai–Galbraith and ring-TESLA, for SET.
#include "../../wasm-src/schemes/tesla/rounding.h"

#include "../specs/tesla.h"

#define BLOCK M
#include "sweep.h"

KERNEL void centres(void) {
  ALIGNED block r, x, out;
  EACH_BLOCK(r, -HALF, HALF) EACH_REPRESENTATIVE(x, r, REDUCIBLE(HALF)) {
    memcpy(out, x, sizeof x);
    round_centre(out, BLOCK);
    EXPECT_EACH(out[i] == r[i], x);
  }
  EXPECT_ALL_TRIED(REDUCIBLE(HALF));
}

KERNEL void high_parts(void) {
  ALIGNED residues v, high;
  EACH_BLOCK(v, -HALF, HALF) {
    round_high_parts(high, v);
    EXPECT_EACH(high[i] == plain_high(v[i]) + plain_high(HALF), v);
    EXPECT_EACH((uint32_t)high[i] < 1u << HIGH_BITS, v);
  }
}

// The signer does not reduce w = v − E·c, which may then be up to L past ±Q/2. Values that are
// stable go together, and each of the others alone.
KERNEL void stability(void) {
  ALIGNED block w, stable;
  ALIGNED int32_t lone[GROUP] = {0};
  EACH_BLOCK(w, -HALF - L, HALF + L) {
    FOR(i, BLOCK) {
      const int32_t centred = w[i] > HALF ? w[i] - Q : w[i] < -HALF ? w[i] + Q : w[i];
      stable[i] = plain_stable(centred, L) ? w[i] : 0;
    }
    EXPECT(round_is_stable(stable, BLOCK), first);
    if (memcmp(stable, w, sizeof w) == 0) continue;
    FOR(i, BLOCK) {
      lone[i % GROUP] = w[i];
      EXPECT(stable[i] == w[i] || !round_is_stable(lone, GROUP), w[i]);
      lone[i % GROUP] = 0;
    }
  }
}

KERNEL void rounding(void) { stability(), high_parts(); }

KERNEL void reductions(void) { centres(), reduces(); }
