// FIPS 204 §7.4, for the set in `set`.
#include "plain.h"

typedef struct {
  int32_t high, low;
} parts;

// Algorithm 36, for r in [0, q).
INLINE parts plain_decompose(int32_t r) {
  int32_t low = r % (2 * set.gamma2);
  if (low > set.gamma2) low -= 2 * set.gamma2;
  return r - low == Q - 1 ? (parts){0, low - 1} : (parts){(r - low) / (2 * set.gamma2), low};
}

// Algorithm 35, for r in [0, q).
INLINE parts plain_power2round(int32_t r) {
  int32_t low = r % 8192;
  if (low > 4096) low -= 8192;
  return (parts){(r - low) / 8192, low};
}

// Algorithm 40, for r in [0, q).
INLINE int32_t plain_use_hint(bool h, int32_t r) {
  const int32_t m = (Q - 1) / (2 * set.gamma2);
  const parts of_r = plain_decompose(r);
  return h ? (of_r.high + (of_r.low > 0 ? 1 : -1) + m) % m : of_r.high;
}
