// The discrete Gaussian of private keys, centred on 0 (docs/formats.md, "Gaussian samples").
//
// A table for the whole width σ would have 9σ entries, each read for every sample. Instead a sample
// is fine + k·coarse, from two narrow Gaussians of variances 3k² and σ²/k² - 3. The fine one is
// wide enough to fill the gaps between multiples of k, to within a factor 1 ± 2^-62.
#ifndef LATTICE_GAUSSIAN_H
#define LATTICE_GAUSSIAN_H

#include "../hash/stream.h"
#include "gaussian_table.h"

// Variances are given in these parts of 1.
enum { VARIANCE_UNIT = 1024 };

typedef struct {
  rank_table fine, coarse;
  int32_t k;
} gaussian;

// For σ² = variance / VARIANCE_UNIT, from 12 to 3887. No sample exceeds 14σ in magnitude.
KERNEL void gaussian_setup(gaussian *g, uint32_t variance) {
  ASSERT(variance >= 12 * VARIANCE_UNIT && variance < 3888 * VARIANCE_UNIT);
  uint32_t k = 5;
  while (3 * k * k * k * k * VARIANCE_UNIT > variance) k--;
  rank_setup(&g->fine, 3 * k * k, 1);
  rank_setup(&g->coarse, variance - 3 * k * k * VARIANCE_UNIT, k * k * VARIANCE_UNIT);
  g->k = (int32_t)k;
}

// The next `count` samples, which take 16 bytes each. Leaves 9 kB of secrets on the stack.
KERNEL void gaussian_fill(int16_t *out, size_t count, stream *source, const gaussian *g) {
  enum { PIECE = 2 * RATE_128 }; // whole batches, of the stream and of the tables
  ALIGNED uint8_t bytes[16 * PIECE];
  ALIGNED int32_t fine[PIECE], coarse[PIECE];
  ALIGNED int16_t samples[PIECE];
  vec k = i32_splat(g->k);
  for (size_t piece; count > 0; count -= piece, out += piece) {
    piece = MIN(count, PIECE);
    size_t padded = ROUND_UP(piece, RANK_BATCH);
    stream_read(source, bytes, 16 * piece);
    memset(bytes + 16 * piece, 0, 16 * (padded - piece));
    rank_sample(fine, bytes, 16, padded, &g->fine);
    rank_sample(coarse, bytes + 8, 16, padded, &g->coarse);
    for (size_t i = 0; i < padded; i += LANES16) {
      vec x[2];
      UNROLL for (size_t v = 0; v < 2; v++) {
        x[v] = i32_add(rank_signed(vec_load(fine + i + v * LANES32)),
                       i32_mul(rank_signed(vec_load(coarse + i + v * LANES32)), k));
      }
      vec_store(samples + i, i16_narrow(x[0], x[1]));
    }
    memcpy(out, samples, piece * sizeof *out);
  }
}

#endif
