// ML-DSA's hints against HintBitPack and HintBitUnpack (Algorithms 20 and 21), at a small size.
#include "../../wasm-src/algebra/modulus.h"
#include "../../wasm-src/schemes/ml-dsa/params.h"

enum { ROWS = 3, OMEGA = 4, SIZE = OMEGA + ROWS };
#define N 4

#include "../../wasm-src/schemes/ml-dsa/rounding.h"

#include "cbmc.h"

static void plain_pack(uint8_t y[SIZE], const int32_t h[ROWS * N]) {
  uint8_t index = 0;
  FOR(i, SIZE) y[i] = 0;
  FOR(i, ROWS) {
    FOR(j, N) if (h[i * N + j]) y[index++] = (uint8_t)j;
    y[OMEGA + i] = index;
  }
}

void prove_pack_hints(void) {
  int32_t h[ROWS * N], ones = 0;
  uint8_t y[SIZE], expected[SIZE];
  set.k = ROWS, set.omega = OMEGA;
  FOR(i, ROWS * N) h[i] = -(h[i] & 1), ones -= h[i];
  ASSUME(ones <= OMEGA);
  plain_pack(expected, h);
  pack_hints(y, h);
  FOR(i, SIZE) PROVE(y[i] == expected[i]);
  PROVE(hints_decode(y));
  REACHABLE();
}

// Bytes are accepted only if they are the packing of just those hints that round_use_hints applies.
void prove_use_hints(void) {
  int32_t high[ROWS * N] = {0}, low[ROWS * N];
  uint8_t y[SIZE], expected[SIZE];
  set.k = ROWS, set.omega = OMEGA, set.gamma2 = SETS[0].gamma2;
  FOR(i, OMEGA) ASSUME(y[i] < N); // as every byte is, at full size
  ASSUME(round_use_hints(high, low, y));
  plain_pack(expected, high);
  FOR(i, SIZE) PROVE(y[i] == expected[i]);
  REACHABLE();
}
