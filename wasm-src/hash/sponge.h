// SHAKE (FIPS 202) and TurboSHAKE (RFC 9861), one at a time.
#ifndef LATTICE_SPONGE_H
#define LATTICE_SPONGE_H

#include "keccak.h"

enum { RATE_128 = 168, RATE_256 = 136, SHAKE_SUFFIX = 0x1f };

typedef struct {
  uint16_t rate, rounds;
} xof;

#define SHAKE128 ((xof){RATE_128, 24})
#define SHAKE256 ((xof){RATE_256, 24})
#define TURBOSHAKE128 ((xof){RATE_128, 12})
#define TURBOSHAKE256 ((xof){RATE_256, 12})

typedef struct {
  xof kind;
  uint32_t position; // within the current block
  uint64_t state[2 * KECCAK_WORDS];
} sponge;

// The bytes of a sponge that last from one call to the next.
#define SPONGE_LIVE_BYTES offsetof(sponge, state[KECCAK_WORDS])

INLINE void sponge_start(sponge *s, xof kind) {
  s->kind = kind;
  s->position = 0;
  UNROLL for (size_t i = 0; i < KECCAK_WORDS; i += 5) memset(s->state + i, 0, 40);
}

// Absorbs as much as the current block has room for, and returns how much that was.
KERNEL size_t sponge_fill(sponge *s, const uint8_t *in, size_t size) {
  size_t piece = MIN(size, s->kind.rate - s->position), i = 0;
  uint8_t *block = (uint8_t *)s->state + s->position;
  for (; i + 8 <= piece; i += 8) store64(block + i, load64(block + i) ^ load64(in + i));
  for (; i < piece; i++) block[i] ^= in[i];
  s->position += (uint32_t)piece;
  return piece;
}

KERNEL void sponge_absorb(sponge *s, const void *data, size_t size) {
  const uint8_t *in = data;
  while (size > 0) {
    size_t room = s->kind.rate - s->position, piece = sponge_fill(s, in, size);
    in += piece;
    size -= piece;
    if (piece == room) {
      keccak(s->state, s->kind.rounds);
      s->position = 0;
    }
  }
}

// The next `rate` bytes of output, valid until the next call.
INLINE const uint8_t *sponge_squeeze(sponge *s) {
  keccak(s->state, s->kind.rounds);
  return (const uint8_t *)s->state;
}

// Ends the input. `suffix` is TurboSHAKE's D.
KERNEL void sponge_pad(sponge *s, uint8_t suffix) {
  s->state[s->position / 8] ^= (uint64_t)suffix << s->position % 8 * 8;
  s->state[s->kind.rate / 8 - 1] ^= (uint64_t)1 << 63;
}

// Ends the input, and writes at most one block of output.
KERNEL void sponge_finish(sponge *s, void *out, size_t size) {
  ASSERT(size <= s->kind.rate);
  sponge_pad(s, SHAKE_SUFFIX);
  memcpy(out, sponge_squeeze(s), size);
}

#endif
