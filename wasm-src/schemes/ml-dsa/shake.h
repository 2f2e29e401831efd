// FIPS 204 §3.7: SHAKE for one input, and for SPONGES polynomials at once.
#ifndef LATTICE_ML_DSA_SHAKE_H
#define LATTICE_ML_DSA_SHAKE_H

#include "params.h"

#include "../../hash/sponges.h"

// H(first ‖ second), at most one block of it.
KERNEL void sponge_hash(void *out, size_t size, const void *first, size_t first_size,
                        const void *second, size_t second_size) {
  sponge s;
  sponge_start(&s, SHAKE256);
  sponge_absorb(&s, first, first_size);
  sponge_absorb(&s, second, second_size);
  sponge_finish(&s, out, size);
}

// Each polynomial has a sponge of its own, whose input is a seed and the polynomial's nonce.
enum { NONCE_BYTES = 2, WIDE_SEED_BYTES = 64 };

// What one sponge gave. The most that is taken at once is a polynomial of y, which is five blocks.
enum { MASK_BLOCKS = 5 };
typedef uint8_t shake_output[MASK_BLOCKS * RATE_256 + MAX((size_t)VEC_SLACK, SQUEEZE_SLACK)];

KERNEL void sponges_start_shake256(sponges *all, const uint8_t *seed, uint32_t first_nonce) {
  sponges_start(all, SHAKE256, seed, WIDE_SEED_BYTES, consecutive_counters(first_nonce),
                NONCE_BYTES);
}

KERNEL void sponges_squeeze_blocks(shake_output out[SPONGES], sponges *all, uint16_t rate,
                                   size_t blocks) {
  for (size_t b = 0; b < blocks; b++) {
    sponges_squeeze(all, (xof){rate, KECCAK_ROUNDS}, out[0] + b * rate, sizeof *out);
  }
}

#endif
