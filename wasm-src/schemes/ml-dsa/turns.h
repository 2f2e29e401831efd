// SHAKE for several polynomials at once, each of which takes a turn in one of the sponges.
#ifndef LATTICE_ML_DSA_TURNS_H
#define LATTICE_ML_DSA_TURNS_H

#include "params.h"

#include "../../hash/sponges.h"

enum { NONCE_BYTES = 2, WIDE_SEED_BYTES = 64 };

// A polynomial of Â or of y takes a turn of five blocks.
enum { TURN_BLOCKS = 5, TURN_INPUT = TURN_BLOCKS * RATE_256 };

// One lane's output. Â's candidates have three bytes, and are read two vectors at a time.
enum { PAIR_BYTES = 2 * 3 * LANES32, TURN_OUTPUT = TURN_BLOCKS * RATE_128 };
typedef struct {
  uint8_t left_over[PAIR_BYTES], bytes[TURN_OUTPUT], slack[MAX((size_t)VEC_SLACK, SQUEEZE_SLACK)];
} turn;

// Two lanes cost hardly more than a single Keccak. So a SHAKE256 hash may ride in the first lane of
// a turn, and absorb TURN_INPUT bytes there. Sliced sponges take no riders.
#ifdef SPONGES_LEND
enum { RIDERS = 1 };
#else
enum { RIDERS = 0 };
#endif

typedef struct {
  sponge hash;
  const uint8_t *input;
} rider;

INLINE void rider_start(rider *r, const uint8_t *input) {
  sponge_start(&r->hash, SHAKE256);
  r->input = input;
}

KERNEL void sponges_squeeze_shake(turn out[SPONGES], sponges *lanes, uint16_t rate, size_t block) {
  sponges_squeeze(lanes, (xof){rate, KECCAK_ROUNDS}, out->bytes + block * rate, sizeof(turn));
}

KERNEL void sponges_take_turn(turn out[SPONGES], sponges *lanes, uint16_t rate, rider *first) {
#ifdef SPONGES_LEND
  if (first) {
    sponges_lend_first(lanes, &first->hash);
    for (size_t b = 0; b < TURN_BLOCKS; b++, first->input += RATE_256) {
      sponges_absorb_first(lanes, first->input, RATE_256);
      sponges_squeeze_shake(out, lanes, rate, b);
    }
    sponges_take_first(&first->hash, lanes);
    return;
  }
#endif
  ASSERT(!first);
  for (size_t b = 0; b < TURN_BLOCKS; b++) sponges_squeeze_shake(out, lanes, rate, b);
}

KERNEL void sponges_start_shake256(sponges *lanes, const uint8_t *seed, uint32_t first_nonce) {
  sponges_start(lanes, SHAKE256, seed, WIDE_SEED_BYTES, consecutive_counters(first_nonce),
                NONCE_BYTES);
}

#endif
