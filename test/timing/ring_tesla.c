#include "../../wasm-src/schemes/tesla/ring.c"

#include "harness.h"

ALIGNED int16_t row[ROW_LENGTH];
ALIGNED short_vector y, z;
ALIGNED residues v, w;
uint8_t packed_high[HIGH_BYTES];
stream source;
challenge c;

// One polynomial of a key, and checkE. Bai–Galbraith runs the same code.
PREPARE(sample_key) {
  secret_data(abi.seed, SEED_BYTES);
  stream_start(&source, PURPOSE_SECRET, abi.seed, 0);
}
TIMED(sample_key) {
  gaussian_fill(row, N, &source, &noise);
  sink = (uint32_t)sample_largest_sum(row);
  return true;
}

// The arithmetic of an attempt, for one challenge. Every piece runs, whatever the others say.
PREPARE(attempt) {
  sample_challenge(&c, abi.digests, N, OMEGA);
  for (size_t i = 0; i < COUNT(private_key.polys); i++) {
    secret_values(y, N, -3 * SIGMA, 3 * SIGMA);
    sparse_keep(private_key.polys[i], y, N, sizeof(int16_t));
  }
  secret_values(y, N, -B, B);
}
TIMED(attempt) {
  multiply_by_a((int32_t *[]){v}, (const int32_t *[]){y}, 1);
  round_and_pack(packed_high, v);
  for (size_t i = 0; i < N; i += PIECE) sparse_add_s(z, y, &c, i);
  for (size_t i = 0; i < M; i += PIECE) sparse_subtract_e(w, v, &c, i);
  sink = is_short(z, N);
  sink = round_is_stable(w, M);
  return true;
}
