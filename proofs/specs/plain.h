// This folder has the specifications that the proofs and the kernel tests hold the C against. They
// are written as the papers write them, with no thought for speed or for constant time.
#ifndef LATTICE_PLAIN_H
#define LATTICE_PLAIN_H

#include "../../wasm-src/base/base.h"

#define FOR(i, count) for (int32_t i = 0; i < (int32_t)(count); i++)

INLINE int64_t plain_mod(int64_t x, int64_t m) { return x % m < 0 ? x % m + m : x % m; }
INLINE int64_t plain_centred(int64_t x, int64_t m) { return plain_mod(x + m / 2, m) - m / 2; }
INLINE int64_t plain_floor(int64_t x, int64_t d) { return (x - plain_mod(x, d)) / d; }
INLINE int64_t plain_abs(int64_t x) { return x < 0 ? -x : x; }

INLINE uint32_t plain_field(const uint8_t *bytes, size_t first_bit, uint32_t width) {
  uint32_t value = 0;
  FOR(i, width) value |= (uint32_t)(bytes[(first_bit + i) / 8] >> (first_bit + i) % 8 & 1) << i;
  return value;
}

#endif
