// The rows of S and E (or the polynomials s, e1 and e2), and the papers' checkE.
#ifndef LATTICE_TESLA_SECRETS_H
#define LATTICE_TESLA_SECRETS_H

#include "params.h"

#include "../../algebra/vector.h"
#include "../../base/secret.h"
#include "../../sample/gaussian.h"

enum {
  ROW_LENGTH = ROUND_UP(N, LANES16), // padded with zeros
  MAGNITUDE_BITS = 10,
  MAX_ROW_ATTEMPTS = 2048, // the build sees that a tenth pass, and 0.917^2048 < 2^-256
};
_Static_assert(14 * SIGMA < 1 << MAGNITUDE_BITS, "the largest Gaussian sample fits");

static gaussian noise;

// The sum of the OMEGA largest magnitudes, which bounds the row's product with any challenge. With
// t the OMEGA-th largest, found bit by bit, it is OMEGA·t plus all that reaches above t.
KERNEL int32_t sample_largest_sum(const int16_t row[ROW_LENGTH]) {
  vec zero = i16_splat(0), ones = i16_splat(1), excess = zero;
  int32_t t = 0;
  for (int32_t bit = 1 << (MAGNITUDE_BITS - 1); bit > 0; bit /= 2) {
    vec below = i16_splat((int16_t)(t + bit - 1)), counts = zero;
    for (size_t i = 0; i < ROW_LENGTH; i += LANES16) {
      counts = i16_sub(counts, i16_gt(i16_abs(vec_load(row + i)), below));
    }
    t += bit & negative_mask(OMEGA - 1 - i32_total(i16_dot(counts, ones)));
  }
  vec threshold = i16_splat((int16_t)t);
  for (size_t i = 0; i < ROW_LENGTH; i += LANES16) {
    vec above = i16_max(i16_sub(i16_abs(vec_load(row + i)), threshold), zero);
    excess = i32_add(excess, i16_dot(above, ones));
  }
  return OMEGA * t + i32_total(excess);
}

// Draws row number `index` until its product with every challenge is at most `limit`.
KERNEL bool sample_row(int16_t row[ROW_LENGTH], const uint8_t *seed, uint32_t index,
                       int32_t limit) {
  stream source;
  stream_start(&source, PURPOSE_SECRET, seed, index);
  memset(row + N, 0, (ROW_LENGTH - N) * sizeof *row);
  for (size_t attempt = 0; attempt < MAX_ROW_ATTEMPTS; attempt++) {
    gaussian_fill(row, N, &source, &noise);
    // A failing row is thrown away, and is independent of the one that is kept.
    if (declassified(sample_largest_sum(row) <= limit)) return true;
  }
  return false;
}

#endif
