#include "../../wasm-src/schemes/glp/glp.c"

#include "harness.h"

ALIGNED int32_t s[2 * N], y[2 * N], z[2 * N], w[N], hints[N];
uint8_t hashed[HASHED_BYTES];
uint32_t rotations[WEIGHT];

// The arithmetic of an attempt, for one challenge. Every piece runs, whatever the others say.
PREPARE(attempt) {
  challenge c;
  challenge_of(&c, abi.digests);
  sparse_rotations(rotations, &c, N, false);
  secret_values(s, 2 * N, -1, 1);
  keep_secrets(s);
  secret_values(y, 2 * N, -(1 << LOG_K), 1 << LOG_K);
}
TIMED(attempt) {
  apply_a(w, y);
  hashed_of(hashed, w);
  for (size_t i = 0; i < N; i += PIECE) sparse_add(z, rotations, y, i);
  sink = vector_within(z, 2 * N, -Z_BOUND, Z_BOUND);
  round_make_hints(hints, w, z + N);
  return true;
}
