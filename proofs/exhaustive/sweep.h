// What the harnesses of this folder share. ENTRY runs until an input refutes it, or to its end.
//
// Kernels treat each lane alike, so each input is tried in one place of a block.
#ifndef LATTICE_SWEEP_H
#define LATTICE_SWEEP_H

#include <stdio.h>
#include <stdlib.h>

#include "../../wasm-src/algebra/vector.h"
#include "../specs/plain.h"

#ifndef BLOCK
#define BLOCK 1024
#endif
typedef int32_t block[BLOCK];

static _Noreturn void refute(const char *function, const char *condition, int64_t input) {
  printf("%s: %s fails at %lld", function, condition, (long long)input);
  exit(0);
}

#define EXPECT(condition, input) ((condition) ? (void)0 : refute(__func__, #condition, input))

// For each i in a block. The first loop has no branch, so that the compiler makes vectors of it.
#define EXPECT_EACH(condition, inputs)                                                             \
  do {                                                                                             \
    int32_t wrong = 0;                                                                             \
    FOR(i, BLOCK) wrong |= -(int32_t) !(condition);                                                \
    if (wrong) FOR(i, BLOCK) EXPECT(condition, (inputs)[i]);                                       \
  } while (0)

// Fills x with each block of the values from `least` to `most`. The last block repeats `most`.
#define EACH_BLOCK(x, least, most)                                                                 \
  for (int32_t first = (least); first <= (most) && count_up(x, first, most); first += BLOCK)

INLINE bool count_up(block x, int32_t first, int32_t most) {
  FOR(i, BLOCK) x[i] = MIN(first + i, most);
  return true;
}

// Fills x with r + k·Q for each k. An entry that would pass ±bound stays as it is in r.
#define EACH_REPRESENTATIVE(x, r, bound)                                                           \
  for (int64_t k = -(bound) / Q - 2; k <= (bound) / Q + 1; k++)                                    \
    if (represent(x, r, k * Q, bound))

// How many different values EACH_REPRESENTATIVE has given.
static int64_t represented;

INLINE bool represent(block x, const block r, int64_t multiple, int64_t bound) {
  const int64_t least = MAX(r[0] + multiple, -bound), most = MIN(r[BLOCK - 1] + multiple, bound);
  if (least > most) return false;
  represented += most - least + 1;
  if (most - least == BLOCK - 1) {
    FOR(i, BLOCK) x[i] = (int32_t)least + i;
  } else {
    FOR(i, BLOCK) x[i] = (int32_t)(r[i] + (plain_abs(r[i] + multiple) <= bound ? multiple : 0));
  }
  return true;
}

#define EXPECT_ALL_TRIED(bound)                                                                    \
  (EXPECT(represented == 2 * (int64_t)(bound) + 1, represented), represented = 0)

// All that vector_reduce takes.
#define REDUCIBLE(shift) (INT32_MAX - Q - (shift))

// The reduction to [0, Q), as the research schemes call it for their public keys.
KERNEL void reduces(void) {
  ALIGNED block r, x, out;
  EACH_BLOCK(r, 0, Q - 1) EACH_REPRESENTATIVE(x, r, REDUCIBLE(0)) {
    vector_reduce(out, x, BLOCK, Q, 0, 0);
    EXPECT_EACH(out[i] == r[i], x);
  }
  EXPECT_ALL_TRIED(REDUCIBLE(0));
}

static void ENTRY(void);

int main(void) {
  ENTRY();
  puts("holds");
}

#endif
