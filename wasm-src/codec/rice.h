// A Golomb–Rice code of fixed length, with one encoding for each vector (docs/formats.md, "GPV").
//
// Values are folded, 0, -1, 1, -2... to 0, 1, 2, 3..., so there is no -0. All their low parts come
// first, as fields that unpack in vectors. Each high part h follows as h zeros and a one, and zeros
// fill the rest.
#ifndef LATTICE_RICE_H
#define LATTICE_RICE_H

#include "../algebra/vector.h"
#include "../simd/real.h"
#include "pack.h"

// `count` is a multiple of 32, and the high parts have a whole number of 64-bit words.
typedef struct {
  size_t count, size;
  uint32_t low_bits;
} rice_code;

// A folded value has at most this many bits.
enum { RICE_WIDTH = 25 };

INLINE size_t rice_low_bytes(rice_code code) { return code.count / 8 * code.low_bits; }
INLINE vec rice_fold(vec x) { return vec_xor(i32_shl(x, 1), i32_shr(x, 31)); }

// Whether values of at most RICE_WIDTH bits fit the code's size. Takes constant time.
KERNEL bool rice_fits(const int32_t *values, rice_code code) {
  vec zeros = i32_splat(0);
  EACH_VEC(i, code.count) {
    zeros = i32_add(zeros, u32_shr(rice_fold(vec_load(values + i)), (int32_t)code.low_bits));
  }
  return (size_t)i32_total(zeros) + code.count <= 8 * (code.size - rice_low_bytes(code));
}

// For public values that fit.
KERNEL void rice_encode(uint8_t *bytes, const int32_t *values, rice_code code) {
  uint8_t *highs = bytes + rice_low_bytes(code);
  memset(highs, 0, code.size - rice_low_bytes(code));
  vec low = i32_splat((1 << code.low_bits) - 1);
  ALIGNED int32_t piece[32];
  size_t bit = 0;
  for (size_t done = 0; done < code.count; done += COUNT(piece)) {
    EACH_VEC(i, COUNT(piece)) vec_store(piece + i, rice_fold(vec_load(values + done + i)));
    for (size_t i = 0; i < COUNT(piece); i++, bit++) {
      bit += (uint32_t)piece[i] >> code.low_bits;
      highs[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    EACH_VEC(i, COUNT(piece)) vec_store(piece + i, vec_and(vec_load(piece + i), low));
    pack(bytes + done / 8 * code.low_bits, piece, COUNT(piece), code.low_bits);
  }
}

// False unless there are exactly `count` ones, and every value has at most RICE_WIDTH bits.
KERNEL bool rice_decode(int32_t *values, const uint8_t *bytes, rice_code code) {
  unpack(values, bytes, code.count, code.low_bits, 0);
  int32_t *next = values;
  uint32_t highs = 0, start = 0; // where the current run of zeros began, from the current word
  for (size_t at = rice_low_bytes(code); at < code.size; at += 8, start -= 64) {
    uint64_t word = load64(bytes + at);
    if (__builtin_popcountll(word) > values + code.count - next) return false;
    for (; word; word &= word - 1) {
      uint32_t one = (uint32_t)__builtin_ctzll(word), high = one - start;
      start = one + 1;
      highs |= high;
      *next++ |= (int32_t)(high << code.low_bits);
    }
  }
  EACH_VEC(i, code.count) {
    vec folded = vec_load(values + i);
    vec_store(values + i, vec_xor(u32_shr(folded, 1), i32_shr(i32_shl(folded, 31), 31)));
  }
  return next == values + code.count && highs >> (RICE_WIDTH - code.low_bits) == 0;
}

#endif
