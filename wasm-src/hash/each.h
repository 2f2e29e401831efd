// Unrelated sponges of one kind, such as those of a batch's items, permuted side by side. Each
// stays an ordinary sponge between permutations, so the inputs may have any lengths.
#ifndef LATTICE_EACH_H
#define LATTICE_EACH_H

#include "sponges.h"

// Permutes the sponges s[j] that `mask` has a bit for.
KERNEL void permute_each(sponge *s, uint32_t mask) {
  while (mask) {
    sponge *first = s + __builtin_ctz(mask);
    if (SPONGES == 1 || __builtin_popcount(mask) <= SPONGES / 2) { // too few to pay
      sponge_squeeze(first);
      mask &= mask - 1;
      continue;
    }
    void *states[SPONGES];
    for (size_t j = 0; j < SPONGES; j++, mask &= mask - 1) {
      states[j] = mask ? s[__builtin_ctz(mask)].state : first->state; // a spare repeats the first
    }
    sponges_permute(states, first->kind.rounds);
  }
}

// The rest of a sponge's input.
typedef struct {
  const uint8_t *bytes;
  size_t size;
} unread;

// Each s[j] that `mask` has a bit for absorbs all of rest[j]. Its state then opens with its first
// block of output.
KERNEL void finish_each(sponge *s, unread *rest, uint32_t mask) {
  while (mask) {
    uint32_t unfinished = 0;
    for (size_t j = 0; mask >> j; j++) {
      if (!(mask >> j & 1)) continue;
      size_t piece = sponge_fill(s + j, rest[j].bytes, rest[j].size);
      rest[j].bytes += piece, rest[j].size -= piece;
      if (s[j].position == s[j].kind.rate) {
        unfinished |= 1u << j;
      } else {
        sponge_pad(s + j, SHAKE_SUFFIX);
      }
      s[j].position = 0;
    }
    permute_each(s, mask);
    mask = unfinished;
  }
}

#endif
