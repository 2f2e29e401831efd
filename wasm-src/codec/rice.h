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

// Low parts are packed and unpacked this many at a time.
enum { RICE_PIECE = 512 };

// Decoding writes up to this many values past the last.
enum { RICE_SLACK = 1 + GROUP };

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
  ALIGNED int32_t low_parts[RICE_PIECE], high_parts[RICE_PIECE];
  uint64_t word = 0;
  uint32_t bit = 0; // in that word
  for (size_t done = 0; done < code.count; done += RICE_PIECE) {
    size_t piece = MIN(code.count - done, RICE_PIECE);
    EACH_VEC(i, piece) {
      vec folded = rice_fold(vec_load(values + done + i));
      vec_store(low_parts + i, vec_and(folded, low));
      vec_store(high_parts + i, u32_shr(folded, (int32_t)code.low_bits));
    }
    pack(bytes + done / 8 * code.low_bits, low_parts, piece, code.low_bits);
    for (size_t i = 0; i < piece; i++, bit++) {
      bit += (uint32_t)high_parts[i];
      if (bit >= 64) store64(highs, word), highs += bit / 64 * 8, bit %= 64, word = 0;
      word |= (uint64_t)1 << bit;
    }
  }
  store64(highs, word);
}

// Lists the places of the ones in the high parts. False unless there are exactly `count`.
KERNEL bool rice_places(int32_t *places, const uint8_t *bytes, rice_code code) {
  static const int32_t lanes[GROUP] = {0, 1, 2, 3, 4, 5, 6, 7};
  const int32_t *end = places + code.count;
  vec here = vec_load(lanes), step = i32_constant(LANES32);
  for (size_t at = rice_low_bytes(code); at < code.size; at += 4) {
    uint32_t word = load32(bytes + at);
    if (__builtin_popcount(word) > end - places) return false;
    UNROLL for (size_t bit = 0; bit < 32; bit += LANES32) {
      uint32_t ones = word >> bit & ((1 << LANES32) - 1);
      vec_store(places, i32_compress(here, ones));
      places += __builtin_popcount(ones), here = i32_add(here, step);
    }
  }
  return places == end;
}

// False unless there are exactly `count` ones, and every value has at most RICE_WIDTH bits.
// `values` has room for RICE_SLACK more.
KERNEL bool rice_decode(int32_t *values, const uint8_t *bytes, rice_code code) {
  values[0] = -1; // a high part is the gap between one place and the next
  if (!rice_places(values + 1, bytes, code)) return false;

  ALIGNED int32_t low_parts[RICE_PIECE];
  vec one = i32_constant(1), highest = i32_splat(0);
  for (size_t done = 0; done < code.count; done += RICE_PIECE) {
    size_t piece = MIN(code.count - done, RICE_PIECE);
    unpack(low_parts, bytes + done / 8 * code.low_bits, piece, code.low_bits, 0);
    EACH_VEC(i, piece) {
      int32_t *at = values + done + i;
      vec high = i32_sub(i32_sub(vec_load(at + 1), vec_load(at)), one);
      vec folded = vec_or(i32_shl(high, (int32_t)code.low_bits), vec_load(low_parts + i));
      highest = i32_max(highest, high);
      vec_store(at, vec_xor(u32_shr(folded, 1), i32_shr(i32_shl(folded, 31), 31)));
    }
  }
  return i32_signs(i32_gt(highest, i32_splat((1 << (RICE_WIDTH - code.low_bits)) - 1))) == 0;
}

#endif
