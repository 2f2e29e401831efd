// A stream of pseudorandom bytes. Block i is the first block of output of
// TurboSHAKE(header ‖ key ‖ nonce ‖ i), so blocks are made side by side, on any number of lanes.
#ifndef LATTICE_STREAM_H
#define LATTICE_STREAM_H

#include "domain.h"
#include "sponges.h"

enum { STREAM_KEY_BYTES = 32, STREAM_BATCH = LANES64 * TURBOSHAKE_RATE };

typedef struct {
  uint8_t seed[HEADER_BYTES + STREAM_KEY_BYTES + 8];
  uint32_t next_block, unread;
  const uint8_t *end; // of the `unread` bytes
  uint8_t last[STREAM_BATCH];
} stream;

INLINE void stream_start(stream *s, purpose why, const uint8_t key[STREAM_KEY_BYTES],
                         uint64_t nonce) {
  write_header(s->seed, why);
  memcpy(s->seed + HEADER_BYTES, key, STREAM_KEY_BYTES);
  store64(s->seed + HEADER_BYTES + STREAM_KEY_BYTES, nonce);
  s->next_block = s->unread = 0;
}

// Readies lane j to make block number blocks[j].
INLINE void stream_lanes(sponges *lanes, const stream *s, vec blocks) {
  sponges_start(lanes, TURBOSHAKE, s->seed, sizeof s->seed, blocks, sizeof s->next_block);
}

// Gives a stream that has just started its first blocks, made elsewhere, which lie before `end`.
INLINE void stream_give(stream *s, const uint8_t *end, uint32_t blocks) {
  s->next_block = blocks, s->unread = blocks * TURBOSHAKE_RATE, s->end = end;
}

KERNEL void stream_batch(stream *s, uint8_t out[STREAM_BATCH]) {
  sponges lanes;
  stream_lanes(&lanes, s, consecutive_counters(s->next_block));
  sponges_squeeze(&lanes, TURBOSHAKE, out, TURBOSHAKE_RATE);
  s->next_block += LANES64;
}

// The next `size` bytes. Whole batches are written in place, so long reads are the cheapest.
KERNEL void stream_read(stream *s, void *bytes, size_t size) {
  uint8_t *out = bytes;
  while (size > 0) {
    size_t piece = STREAM_BATCH;
    if (s->unread == 0 && size >= STREAM_BATCH) {
      stream_batch(s, out);
    } else {
      if (s->unread == 0) {
        stream_batch(s, s->last);
        s->unread = STREAM_BATCH, s->end = s->last + STREAM_BATCH;
      }
      piece = MIN(size, s->unread);
      memcpy(out, s->end - s->unread, piece);
      s->unread -= (uint32_t)piece;
    }
    out += piece;
    size -= piece;
  }
}

#endif
