// Falcon's reductions of whole numbers.
#include "../../wasm-src/schemes/falcon/ring.h"

#include "uniform.h"

KERNEL void reductions(void) {
  ALIGNED block b;
  double products[BLOCK];
  reduces_candidates((uniform){16, 16, Q, 0}); // HashToPoint
  for (int32_t a = -Q / 2; a <= Q / 2; a++) {
    EACH_BLOCK(b, -Q / 2, Q / 2) {
      FOR(i, BLOCK) products[i] = product_mod_q(a, b[i]);
      EXPECT_EACH(products[i] == (a * b[i] % Q + Q + Q / 2) % Q - Q / 2, b);
    }
  }
}
