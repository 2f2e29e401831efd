// SHAKE (FIPS 202) and TurboSHAKE (RFC 9861), one at a time or LANES64 at once.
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

KERNEL void sponge_absorb(sponge *s, const void *data, size_t size) {
  const uint8_t *in = data;
  while (size > 0) {
    size_t piece = MIN(size, s->kind.rate - s->position), i = 0;
    uint8_t *block = (uint8_t *)s->state + s->position;
    for (; i + 8 <= piece; i += 8) store64(block + i, load64(block + i) ^ load64(in + i));
    for (; i < piece; i++) block[i] ^= in[i];
    in += piece;
    size -= piece;
    s->position += (uint32_t)piece;
    if (s->position == s->kind.rate) {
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
INLINE void sponge_pad(sponge *s, uint8_t suffix) {
  s->state[s->position / 8] ^= (uint64_t)suffix << s->position % 8 * 8;
  s->state[s->kind.rate / 8 - 1] ^= (uint64_t)1 << 63;
}

// The same for SHAKE, in an input that zeros follow. Returns its new size, in whole blocks.
INLINE size_t sponge_pad_input(uint8_t *input, size_t size, size_t rate) {
  const size_t padded = ROUND_UP(size + 1, rate);
  input[size] = SHAKE_SUFFIX;
  input[padded - 1] |= 0x80;
  return padded;
}

// Ends the input, and writes at most one block of output.
INLINE void sponge_finish(sponge *s, void *out, size_t size) {
  ASSERT(size <= s->kind.rate);
  sponge_pad(s, SHAKE_SUFFIX);
  memcpy(out, sponge_squeeze(s), size);
}

// Sponges whose inputs are one seed and a counter, as all bulk randomness here is made.
typedef struct {
  vec state[2 * KECCAK_WORDS];
} sponges;

// Lane j absorbs `seed`, a whole number of words, then counters[j] in `counter_size` bytes.
INLINE void sponges_start(sponges *s, xof kind, const uint8_t *seed, size_t seed_size, vec counters,
                          size_t counter_size) {
  size_t words = seed_size / 8;
  vec suffix = u64_splat((uint64_t)SHAKE_SUFFIX << 8 * counter_size);
  UNROLL for (size_t i = 0; i < words; i++) s->state[i] = u64_splat(load64(seed + 8 * i));
  s->state[words] = vec_or(counters, suffix);
  UNROLL for (size_t i = words + 1; i < KECCAK_WORDS; i++) {
    s->state[i] = u64_splat(i + 1 == kind.rate / 8u ? (uint64_t)1 << 63 : 0);
    KEEP_IN_MEMORY(); // plain stores: a call to fill memory takes longer
  }
}

// first, first + 1, first + 2...
INLINE vec consecutive_counters(uint32_t first) {
  static const uint64_t steps[4] = {0, 1, 2, 3};
  return u64_add(u64_splat(first), vec_load(steps));
}

// Writes lane j's next block to out + j·stride.
INLINE void sponges_squeeze(sponges *s, xof kind, uint8_t *out, size_t stride) {
  keccak_batch(s->state, kind.rounds);
  const size_t last = kind.rate / 8u - 1; // each rate is an odd number of words
  UNROLL for (size_t i = 0; i < last; i += 2) {
    u64_store_pairs(out + 8 * i, stride, s->state[i], s->state[i + 1]);
  }
  u64_store_lanes(out + 8 * last, stride, s->state[last]);
}

// The first lane can be lent to another hash, which is between blocks, and gets whole ones.
INLINE void sponges_lend_first(sponges *s, const sponge *to) {
  for (size_t i = 0; i < KECCAK_WORDS; i++) store64(&s->state[i], to->state[i]);
}

INLINE void sponges_absorb_first(sponges *s, const uint8_t *block, size_t rate) {
  static const uint64_t first[4] = {UINT64_MAX};
  for (size_t i = 0; i < rate / 8; i++) {
    s->state[i] = vec_xor(s->state[i], vec_and(u64_splat(load64(block + 8 * i)), vec_load(first)));
  }
}

INLINE void sponges_take_first(sponge *out, const sponges *s) {
  for (size_t i = 0; i < KECCAK_WORDS; i++) out->state[i] = load64(&s->state[i]);
}

#endif
