// GLP's parameters. The set gives N, Q (the paper's p), k = 2^LOG_K, and the length 2^LOG_BLOCK of
// the blocks of c. It is COMPRESSED for the scheme of Fig. 2, and not for that of Fig. 1.
#ifndef LATTICE_GLP_PARAMS_H
#define LATTICE_GLP_PARAMS_H

#ifndef SET
#define SET glp_1024
#endif
#include "../../base/set.h"

enum {
  WEIGHT = 32,                     // c has one ±1 in each of this many blocks
  Z_BOUND = (1 << LOG_K) - WEIGHT, // k − 32
  Q_BITS = 32 - __builtin_clz(Q),
  Z_BITS = LOG_K + 1,
};

#endif
