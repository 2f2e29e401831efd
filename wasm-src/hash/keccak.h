// Keccak-p[1600, rounds] (FIPS 202 §3), for one state and for LANES64 states side by side.
#ifndef LATTICE_KECCAK_H
#define LATTICE_KECCAK_H

#include "../simd/vec.h"

enum { KECCAK_WORDS = 25, KECCAK_ROUNDS = 24 };

static const uint64_t IOTA[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t RHO[5][5] = {
    {0, 1, 62, 28, 27},  {36, 44, 6, 55, 20}, {3, 10, 43, 25, 39},
    {41, 45, 15, 21, 8}, {18, 2, 61, 56, 14},
};

INLINE uint64_t word_xor(uint64_t a, uint64_t b) { return a ^ b; }

// Wasm has no and-not on integers. If these words are held inverted between rounds (the Keccak
// team's lane complementing), χ needs one NOT a row in place of five.
#ifdef __wasm__
enum { INVERTED_WORDS = 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20 };
#else
enum { INVERTED_WORDS = 0 };
#endif

// θ is linear, so inversions go through it as bits do.
INLINE bool inverted_after_theta(uint32_t words, size_t y, size_t x) {
  const uint32_t column = 0x108421;
  return __builtin_parity(words &
                          (1u << (5 * y + x) | column << (x + 4) % 5 | column << (x + 1) % 5));
}

// Word x of χ(row), inverted if `invert`, from a row whose words are held as `inverted` says. All
// but the row is constant, and by De Morgan's laws the NOTs mostly cancel.
INLINE uint64_t word_chi(const uint64_t row[5], const bool inverted[5], size_t x, bool invert) {
  size_t next = (x + 1) % 5, last = (x + 2) % 5;
  uint64_t a = row[x], b = row[next], c = row[last];
  invert ^= inverted[x];
  if (inverted[next] != inverted[last]) {
    return (invert ^ inverted[last] ? ~a : a) ^ (inverted[last] ? b | c : b & c);
  }
  if (inverted[last]) return a ^ (invert ? ~b | c : b & ~c);
  return a ^ (invert ? b | ~c : ~b & c);
}

INLINE vec vec_chi(const vec row[5], size_t x) {
  return vec_xor(row[x], vec_andnot(row[(x + 2) % 5], row[(x + 1) % 5]));
}

// A second round in the loop frees a register, which makes a single state 8% faster. To a batch it
// would only add weight.
#define UNROLLED 2
#define STRIDE 5
#define LAG 0
#define KECCAK keccak
#define KECCAK_ROUND keccak_round
#define WORD uint64_t
#define XOR word_xor
#define CHI word_chi
#define INVERTED INVERTED_WORDS
#define ROTL word_rotl
#define SPLAT
#include "permutation.h"

#if VEC_BYTES == 8
INLINE void keccak_batch(vec state[2 * KECCAK_WORDS], uint32_t rounds) { keccak(state, rounds); }
#else
// A vector's rotation is two shifts, which only some of a processor's pipes can do. So one row's ρ
// is spread among the steps of the row before.
#define UNROLLED 1
#define STRIDE 1
#define LAG 5
#define KECCAK keccak_batch
#define KECCAK_ROUND keccak_batch_round
#define WORD vec
#define XOR vec_xor
#define CHI(row, inverted, x, invert) ((void)(inverted), vec_chi(row, x))
#define INVERTED 0
#define ROTL u64_rotl
#define SPLAT u64_splat
#include "permutation.h"
#endif

#endif
