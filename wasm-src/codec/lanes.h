// Signed values of one width, packed lane by lane. That is several times as quick as pack.h, but
// the bytes depend on the backend, so they are only for a module to read back itself.
#ifndef LATTICE_LANES_H
#define LATTICE_LANES_H

#include "../simd/vec.h"

// 32 vectors of values fill `width` vectors, so counts are multiples of this.
enum { LANES_GROUP = 32 * LANES32 };

INLINE void pack_lanes(uint8_t *bytes, const int32_t *values, size_t count, int32_t width) {
  for (const int32_t *end = values + count; values != end; values += LANES_GROUP) {
    vec word = i32_splat(0);
    UNROLL for (int32_t j = 0; j < 32; j++) {
      // Words fill from the top, so that a value's sign lies where a shift finds it.
      int32_t at = j * width / 32, used = j * width % 32;
      vec x = i32_shl(vec_load(values + j * LANES32), 32 - width);
      word = used ? vec_or(word, u32_shr(x, used)) : x;
      if (used + width >= 32) vec_store(bytes + at * VEC_BYTES, word);
      if (used + width > 32) word = i32_shl(x, 32 - used);
    }
    bytes += width * VEC_BYTES;
  }
}

INLINE void unpack_lanes(int32_t *values, const uint8_t *bytes, size_t count, int32_t width) {
  for (const int32_t *end = values + count; values != end; values += LANES_GROUP) {
    UNROLL for (int32_t j = 0; j < 32; j++) {
      int32_t at = j * width / 32, used = j * width % 32;
      vec x = i32_shl(vec_load(bytes + at * VEC_BYTES), used);
      if (used + width > 32)
        x = vec_or(x, u32_shr(vec_load(bytes + (at + 1) * VEC_BYTES), 32 - used));
      vec_store(values + j * LANES32, i32_shr(x, 32 - width));
    }
    bytes += width * VEC_BYTES;
  }
}

#endif
