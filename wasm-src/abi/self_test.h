// A known answer for the vector instructions, since engines have shipped with wrong ones.
#ifndef LATTICE_SELF_TEST_H
#define LATTICE_SELF_TEST_H

#include "../codec/pack.h"
#include "../hash/sponges.h"
#include "../simd/real.h"

// Mixes the results of the lane-by-lane operations into `x`.
INLINE vec stir(vec x, vec a, vec b) {
  real one = real_splat(1), c = word_fractions(a, 52, one), d = word_fractions(b, 52, one);
  vec results[] = {
      i8_add(a, b),  i8_sub(a, b),   i16_add(a, b), i16_sub(a, b), i16_max(a, b),
      i16_gt(a, b),  i16_abs(a),     i16_dot(a, b), i32_sub(a, b), i32_mul(a, b),
      i32_min(a, b), i32_max(a, b),  i32_gt(a, b),  i32_abs(a),    i32_shl(a, 5),
      i32_shr(a, 7), u32_shr(a, 11), u64_add(a, b), real_lt(c, d), real_bits(c * d + c),
  };
  for (size_t i = 0; i < COUNT(results); i++) x = i32_add(u64_rotl(x, 1), results[i]);
  return x;
}

// The same on every backend: the operations that cross lanes are used as they are meant to be, on
// arrays, and the rest mix word i of two blocks into word i of a third.
KERNEL uint64_t vector_checksum(void) {
  enum { BLOCKS = 4, WORDS = 32 };
  static const uint8_t seed[8] = "lattice";
  const xof two_rounds = {RATE_128, 2};
  uint8_t blocks[MAX(BLOCKS, SPONGES)][RATE_128 + SQUEEZE_SLACK];
  sponges lanes;
  for (uint32_t b = 0; b < BLOCKS; b += SPONGES) {
    sponges_start(&lanes, two_rounds, seed, sizeof seed, consecutive_counters(b), 1);
    sponges_squeeze(&lanes, two_rounds, blocks[b], sizeof *blocks);
  }
  int32_t fields[WORDS], moved[5 * WORDS + LANES32] = {0}, *kept = moved + 4 * WORDS;
  unpack(fields, blocks[3], WORDS, 17, -65536);
  for (size_t i = 0; i < WORDS; i += 2 * LANES32) {
    vec a = vec_load(fields + i), b = vec_load(fields + i + LANES32), narrow = i16_narrow(a, b);
    vec_store(moved + i, i16_widen_low(narrow));
    vec_store(moved + i + LANES32, i16_widen_high(narrow));
    vec left = vec_load(fields + i / 2), right = vec_load(fields + (WORDS + i) / 2);
    vec_store(moved + WORDS + i, i32_zip_low(left, right));
    vec_store(moved + WORDS + i + LANES32, i32_zip_high(left, right));
    vec_store(moved + 2 * WORDS + i / 2, i32_evens(a, b));
    vec_store(moved + 5 * WORDS / 2 + i / 2, i32_odds(a, b));
    vec bytes = vec_load(blocks[3] + i * 2);
    vec_store(moved + 3 * WORDS + i / 2, i8_narrow(i8_widen_low(bytes), i8_widen_high(bytes)));
  }
  for (size_t i = 0; i < WORDS; i += LANES32) {
    vec x = vec_load(fields + i);
    vec_store(kept, i32_compress(x, i32_signs(x)));
    kept += __builtin_popcount(i32_signs(x));
    vec_store(fields + i, stir(vec_load(blocks[0] + 4 * i), vec_load(blocks[1] + 4 * i),
                               vec_load(blocks[2] + 4 * i)));
  }
  uint64_t checksum = 0;
  for (size_t i = 0; moved + i < kept; i++) {
    checksum = checksum * 0x9e3779b97f4a7c15 + (uint32_t)(moved[i] ^ fields[i % WORDS]);
  }
  return checksum;
}

#define VECTOR_CHECKSUM 0xcb70d4191ab6769fu

#endif
