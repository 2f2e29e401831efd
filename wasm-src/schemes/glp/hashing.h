// hash_commitment on Keccak's lanes. A permutation of all the lanes takes little longer than that
// of one state, and most attempts fail, so the other lanes work for the attempt that comes next.
#ifndef LATTICE_GLP_HASHING_H
#define LATTICE_GLP_HASHING_H

#include "rounding.h"

#include "../../codec/pack.h"
#include "../research.h"

enum {
  C_BYTES = PACKED_BYTES(WEIGHT, LOG_BLOCK + 1),
  C_ROOM = ROUND_UP(C_BYTES, 8),
  HASHED_BITS = COMPRESSED ? HIGH_BITS : Q_BITS, // of each coefficient of w = a·y1 + y2
  HASHED_BYTES = PACKED_BYTES(N, HASHED_BITS),
  HASHED_WORDS = HASHED_BYTES / 8,
  OPENING_WORDS = (HEADER_BYTES + DIGEST_BYTES) / 8,
  RATE_WORDS = RATE_128 / 8,
  HASH_BLOCKS = (OPENING_WORDS + HASHED_WORDS) / RATE_WORDS + 1,
};

// Adds one block of the input to each lane. Word i of what lane j hashes is words[i·stride + j].
KERNEL void absorb_lanes(sponges *s, size_t block, const uint8_t digest[DIGEST_BYTES],
                         const uint64_t *words, size_t stride) {
  size_t i = 0, last = OPENING_WORDS + HASHED_WORDS - block * RATE_WORDS;
  if (block == 0) {
    uint64_t opening[KECCAK_WORDS] = {0};
    write_header(opening, PURPOSE_COMMITMENT);
    memcpy(opening + HEADER_BYTES / 8, digest, DIGEST_BYTES);
    UNROLL for (size_t j = 0; j < KECCAK_WORDS; j++) s->state[j] = u64_splat(opening[j]);
    i = OPENING_WORDS;
  }
  words += (block * RATE_WORDS + i - OPENING_WORDS) * stride;
  for (; i < MIN(last, RATE_WORDS); i++, words += stride) {
    s->state[i] = vec_xor(s->state[i], vec_load(words));
  }
  if (block == HASH_BLOCKS - 1) {
    s->state[last] = vec_xor(s->state[last], u64_splat(SHAKE_SUFFIX));
    s->state[RATE_WORDS - 1] = vec_xor(s->state[RATE_WORDS - 1], u64_splat((uint64_t)1 << 63));
  }
}

// What each lane gave, block by block.
typedef uint8_t lane_blocks[LANES64][HASH_BLOCKS][RATE_128];

// Hashes in the first lane. The others make the first blocks of `next`, a stream that has just
// started, and which goes on to read them from `room`. Reads a vec from each of the words.
KERNEL void hash_beside_stream(uint8_t c[C_BYTES], const uint8_t digest[DIGEST_BYTES],
                               const uint64_t *words, stream *next, lane_blocks room) {
  static const uint64_t first_lane[4] = {UINT64_MAX};
  static const uint64_t first_blocks[4] = {0, 0, HASH_BLOCKS, 2 * HASH_BLOCKS};
  sponges lanes, fresh;
  stream_lanes(&fresh, next, vec_load(first_blocks));
  vec first = vec_load(first_lane), *counters = &fresh.state[sizeof next->seed / 8];
  for (size_t block = 0; block < HASH_BLOCKS; block++) {
    absorb_lanes(&lanes, block, digest, words, 1);
    UNROLL for (size_t i = 0; i < KECCAK_WORDS; i++) {
      lanes.state[i] = vec_choose(first, lanes.state[i], fresh.state[i]);
    }
    sponges_squeeze(&lanes, TURBOSHAKE128, room[0][block], sizeof room[0]);
    *counters = u64_add(*counters, u64_splat(1));
  }
  memcpy(c, room[0][HASH_BLOCKS - 1], C_BYTES);
  stream_give(next, (const uint8_t *)(room + LANES64), (LANES64 - 1) * HASH_BLOCKS);
}

// Hashes for several attempts at once. Word i for attempt j is words[i·count + j]. `c` has room for
// a whole number of LANES64.
INLINE void hash_side_by_side(uint8_t c[][C_ROOM], const uint8_t digest[DIGEST_BYTES],
                              const uint64_t *words, size_t count) {
  for (size_t j = 0; j < count; j += LANES64) {
    sponges lanes;
    for (size_t block = 0; block < HASH_BLOCKS; block++) {
      absorb_lanes(&lanes, block, digest, words + j, count);
      keccak_batch(lanes.state, TURBOSHAKE128.rounds);
    }
    UNROLL for (size_t i = 0; i < C_ROOM / 8; i++) {
      u64_store_lanes(c[j] + 8 * i, sizeof *c, lanes.state[i]);
    }
  }
}

#endif
