// The rounding of Bai–Galbraith and ring-TESLA, for centred values.
#include "plain.h"

enum { HALF = Q / 2, STEP = 1 << D };

// [x]_{2^d}, in (−2^(d−1), 2^(d−1)].
INLINE int32_t plain_low(int32_t x) { return STEP / 2 - ((STEP / 2 - x) & (STEP - 1)); }
INLINE int32_t plain_high(int32_t x) { return (x - plain_low(x)) / STEP; }

INLINE bool plain_stable(int32_t w, int32_t margin) {
  return (__builtin_abs(plain_low(w)) < STEP / 2 - margin) & (__builtin_abs(w) < HALF - margin);
}
