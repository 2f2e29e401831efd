// FIPS 204, Table 1. One module serves all three sets, so `set` is chosen at run time.
#ifndef LATTICE_ML_DSA_PARAMS_H
#define LATTICE_ML_DSA_PARAMS_H

#ifndef SET
#define SET ml_dsa
#endif
#define PREFERS_SLICES // see hash/sponges.h
#include "../../base/set.h"
#include "../../codec/pack.h"

enum {
  D = 13,
  T1_BITS = 10,

  RHO_BYTES = 32,
  KEY_BYTES = 32,
  MAX_K = 8,
  MAX_L = 7,
  MAX_PUBLIC_BYTES = 2592,
  MAX_C_BYTES = 64,
  MAX_W1_BYTES = 1024,
  MAX_EXPANDED_BYTES = 128 + PACKED_BYTES((MAX_K + MAX_L) * N, 4) + PACKED_BYTES(MAX_K * N, D),
  MAX_SIGNATURE_BYTES = MAX_C_BYTES + PACKED_BYTES(MAX_L * N, 20) + UINT8_MAX + MAX_K,
};

typedef struct {
  char name[24];
  uint8_t name_size, k, l, eta, tau, omega, c_bytes; // c_bytes is λ/4
  uint8_t eta_bits, z_bits, w1_bits;
  int32_t gamma1, gamma2;
} ml_dsa_set;

static const ml_dsa_set SETS[] = {SET_TABLE};

static ml_dsa_set set;

INLINE int32_t beta(void) { return set.tau * set.eta; }
INLINE size_t polys_bytes(size_t polys, uint32_t width) { return polys * width * (N / 8); }

#endif
