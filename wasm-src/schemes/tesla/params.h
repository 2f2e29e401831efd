// What Bai–Galbraith and ring-TESLA share. The set gives the map's shape M × N, Q, and the papers'
// σ, ω, d, L and U; y has Y_BITS bits, and T has T_COLUMNS columns. An attempt is checked PIECE
// entries at a time, and stops at the first piece that fails.
#ifndef LATTICE_TESLA_PARAMS_H
#define LATTICE_TESLA_PARAMS_H

#ifndef SET
#define SET ring_tesla_1024
#endif
#include "../../base/set.h"
#include "../../codec/pack.h"

enum {
  B = (1 << (Y_BITS - 1)) - 1,
  Z_BOUND = B - U,
  Q_BITS = 32 - __builtin_clz(Q),
};

// Vectors have room for the kernels to run past their ends.
typedef int32_t short_vector[MAX(N + GROUP, ROUND_UP(N, 128))]; // y or z
typedef int32_t residues[ROUND_UP(M, 128)];                     // v or w

#endif
