// The uniform draws in [0, 1) behind the signer's Gaussians. Each is a double made from 72 bits or
// more. A double is finest near 0, so that is where every sampler puts its rarest outcomes.
#ifndef LATTICE_GAUSSIAN_DRAWS_H
#define LATTICE_GAUSSIAN_DRAWS_H

#include "../hash/stream.h"
#include "../simd/real.h"

// A draw takes `size` bytes, from 9 to 13, as a little-endian number. The lowest `spare` bits are
// left for other uses, and the rest are the fraction, which is rounded to the nearest double.
typedef struct {
  size_t size, spare;
} draw_format;

// Every draw is a multiple of this.
INLINE double draw_unit(draw_format format) {
  return power_of_half(8 * format.size - format.spare);
}

// `spares` gets the lowest 32 bits of each. `count` is a multiple of 8.
KERNEL void draws_sample(double *draws, int32_t *spares, size_t count, draw_format format,
                         stream *source) {
  size_t size = format.size, low_bits = 8 * size - 52;
  uint8_t bytes[count * size];
  stream_read(source, bytes, count * size);
  // The top 52 bits become the mantissa of 1, and the others that of a smaller power of two.
  real one = real_constant(1), small = real_splat(power_of_half(low_bits));
  vec low_mask = u64_splat(((uint64_t)1 << low_bits) - ((uint64_t)1 << format.spare));
  const uint8_t *next = bytes;
  for (size_t i = 0; i < count; i += LANES32) {
    vec lows[2];
    UNROLL for (size_t v = 0; v < 2; v++, next += LANES64 * size) {
      lows[v] = u64_load_lanes(next, size);
      real high = word_fractions(u64_load_lanes(next + size - 8, size), 52, one);
      real low = real_from(vec_or(vec_and(lows[v], low_mask), real_bits(small))) - small;
      real_store(draws + i + v * LANES64, high + low);
    }
    vec_store(spares + i, i32_evens(lows[0], lows[1]));
  }
}

#endif
