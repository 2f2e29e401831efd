// The reduction of candidates to uniform values.
#include "../../wasm-src/sample/uniform.h"

#include "sweep.h"

INLINE void reduces_candidates(uniform u) {
  ALIGNED block x, out;
  EACH_BLOCK(x, 0, uniform_limit(u) - 1) {
    memcpy(out, x, sizeof x);
    uniform_values(out, BLOCK, u);
    EXPECT_EACH(out[i] == x[i] % u.range + u.offset, x);
  }
}
