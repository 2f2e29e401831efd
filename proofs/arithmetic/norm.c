// vector_norm_squared, by induction on its steps. Each lane holds the lesser of 2^27 and its true
// sum.
#define LATTICE_BACKEND "../../proofs/arithmetic/backend.h"
#include "../../wasm-src/algebra/divide.h"

#include "../proof.h"
#include "../specs/plain.h"

enum { CEILING = 1 << 27, STEPS = 2 };

static const int32_t *next;
static int64_t true_sums[LANES32];
static bool midway;

// The sums start from zero as they are written, or from wherever earlier steps have left them.
static vec first_sums(int32_t zero) {
  return midway ? LANEWISE(i32, (int32_t)MIN(true_sums[j], CEILING)) : i32_splat(zero);
}

// Each step squares the next coefficients, whole.
static vec squares(vec a, vec b) {
  FOR(j, LANES16) PROVE(a.i16[j] == next[j] && b.i16[j] == next[j]);
  const vec sums = i16_dot(a, b);
  FOR(j, LANES32) true_sums[j] += sums.i32[j];
  next += LANES16;
  return sums;
}

static int32_t total(vec sums) {
  FOR(j, LANES32) PROVE(sums.i32[j] == MIN(true_sums[j], CEILING) && true_sums[j] >= 0);
  return i32_total(sums);
}

#define i32_splat first_sums
#define i16_dot squares
#define i32_total total
#include "../../wasm-src/algebra/vector.h"

void prove_norm(void) {
  int32_t values[STEPS * LANES16];
  uint64_t earlier[LANES32];
  bool any;
  midway = any, next = values;
  FOR(j, LANES32) true_sums[j] = midway ? (int64_t)(earlier[j] >> 24) : 0;
  FOR(i, COUNT(values)) ASSUME(values[i] >= -(1 << 14) && values[i] <= 1 << 14);
  const int32_t norm = vector_norm_squared(values, COUNT(values));
  int64_t exact = 0;
  FOR(j, LANES32) exact += true_sums[j];
  PROVE(next == values + COUNT(values));
  PROVE(exact < CEILING ? norm == exact : norm >= CEILING);
  PROVE(MOST_NORM_BOUND < CEILING); // so Falcon's verdict is that of the exact sum
  REACHABLE();
}
