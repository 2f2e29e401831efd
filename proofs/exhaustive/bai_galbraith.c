// Bai–Galbraith's reduction modulo 2^29 − 3, for every lane, and each shift that its products take.
#include "../../wasm-src/schemes/tesla/matrix.c"

#include "sweep.h"

INLINE void shifts_by(int32_t bits) {
  ALIGNED block expected, x, found;
  const vec low_29 = i32_splat((1 << 29) - 1);
  for (int64_t first = INT32_MIN; first <= INT32_MAX; first += BLOCK) {
    const int32_t residue = (int32_t)plain_mod(first * (1 << bits), Q);
    FOR(i, BLOCK) x[i] = (int32_t)first + i, expected[i] = residue + (i << bits);
    EACH_VEC(i, BLOCK) vec_store(found + i, times_power_of_two(vec_load(x + i), bits, low_29));
    EXPECT_EACH(((found[i] == expected[i]) | (abs(found[i] - expected[i]) == Q)) &
                    (found[i] >= -(1 << 19)) & (found[i] < (1 << 29) + (1 << 19)),
                x);
  }
}

KERNEL void shifts(void) {
  shifts_by(0), shifts_by(1), shifts_by(4), shifts_by(10), shifts_by(11), shifts_by(15);
}
