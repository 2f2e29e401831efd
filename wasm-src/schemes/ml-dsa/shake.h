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

// Five blocks are enough for a polynomial of y, and nearly always for one of Â.
enum { POLY_BLOCKS = 5, POLY_BYTES = POLY_BLOCKS * RATE_128 };

// Â's candidates have three bytes, and are read a pair of vectors at a time.
enum { PAIR_BYTES = 2 * 3 * LANES32 };

// What one sponge gave. `left_over` ends with the bytes that its last output left unread.
typedef struct {
  uint8_t left_over[PAIR_BYTES], bytes[POLY_BYTES], slack[MAX((size_t)VEC_SLACK, SQUEEZE_SLACK)];
} shake_output;

KERNEL void sponges_start_shake256(sponges *all, const uint8_t *seed, uint32_t first_nonce) {
  sponges_start(all, SHAKE256, seed, WIDE_SEED_BYTES, consecutive_counters(first_nonce),
                NONCE_BYTES);
}

KERNEL void sponges_squeeze_blocks(shake_output out[SPONGES], sponges *all, uint16_t rate,
                                   size_t blocks) {
  for (size_t b = 0; b < blocks; b++) {
    sponges_squeeze(all, (xof){rate, KECCAK_ROUNDS}, out->bytes + b * rate, sizeof *out);
  }
}

#endif
