// Falcon's encodings (§3.11). Their bits run from the most significant down, so each is read and
// written backwards: that makes it a little-endian string, as codec/pack.h takes.
#ifndef LATTICE_FALCON_ENCODING_H
#define LATTICE_FALCON_ENCODING_H

#include "params.h"

#include "../../algebra/vector.h"
#include "../../codec/pack.h"

enum { PUBLIC_HEADER = 0x00, SIGNATURE_HEADER = 0x30, PRIVATE_HEADER = 0x50 };

// The reference code and its descendants refuse a larger coefficient of s2.
enum { S2_LIMIT = 2047 };

INLINE uint8_t header(uint8_t kind) { return (uint8_t)(kind | __builtin_ctz(falcon.set.n)); }

// For at least a vec of bytes. The last vec may overlap the one before.
KERNEL void reverse_bytes(uint8_t *out, const uint8_t *in, size_t size) {
  size_t last = size - VEC_BYTES;
  for (size_t i = 0; i < last; i += VEC_BYTES)
    vec_store(out + last - i, vec_reverse(vec_load(in + i)));
  vec_store(out, vec_reverse(vec_load(in + last)));
}

// Reads n fields, which are in two's complement if `is_signed`. Returns the end of their bytes.
KERNEL const uint8_t *read_fields(int32_t *out, const uint8_t *bytes, uint32_t bits,
                                  bool is_signed) {
  size_t n = falcon.set.n, size = n / 8 * bits;
  ALIGNED int32_t fields[n];
  uint8_t reversed[size + VEC_SLACK];
  memset(reversed + size, 0, VEC_SLACK);
  reverse_bytes(reversed, bytes, size);
  int32_t half = is_signed << (bits - 1);
  unpack_fields(fields, reversed, n, bits, half, -half);
  for (size_t j = 0; j < n; j++) out[j] = fields[n - 1 - j];
  return bytes + size;
}

// Writes n values modulo `modulus`. None is larger in magnitude.
KERNEL uint8_t *write_fields(uint8_t *bytes, const int32_t *values, uint32_t bits,
                             int32_t modulus) {
  size_t n = falcon.set.n, size = n / 8 * bits;
  int32_t fields[n];
  uint8_t reversed[size];
  for (size_t j = 0; j < n; j++)
    fields[n - 1 - j] = values[j] + (negative_mask(values[j]) & modulus);
  pack_singly(reversed, fields, n, bits);
  reverse_bytes(bytes, reversed, size);
  return bytes + size;
}

INLINE size_t compressed_bytes(void) { return falcon.set.signature_bytes - 1 - SALT_BYTES; }

// Whether s fits a padded signature. The other sets could take more, but would then keep an attempt
// that a padded set drops, and so give one point a second signature. Takes constant time.
INLINE bool compress_fits(const int32_t *s) {
  vec zeros = i32_splat(0);
  EACH_VEC(i, falcon.set.n) zeros = i32_add(zeros, u32_shr(i32_abs(vec_load(s + i)), 7));
  return (uint32_t)i32_total(zeros) + 9 * falcon.set.n <=
         8 * (falcon.set.sbytelen - 1 - SALT_BYTES);
}

// Algorithm 17, for a public s that fits.
KERNEL void compress(uint8_t *bytes, const int32_t *s) {
  size_t size = compressed_bytes(), at = 8 * size; // the bits that are still free
  uint8_t reversed[size + 8];
  memset(reversed, 0, sizeof reversed);
  uint64_t bits = 0; // the latest are the lowest
  for (size_t i = 0; i < falcon.set.n; i++) {
    uint32_t magnitude = (uint32_t)__builtin_abs(s[i]), unary = (magnitude >> 7) + 1;
    bits = (bits << 8 | (uint32_t)s[i] >> 31 << 7 | (magnitude & 127)) << unary | 1;
    at -= 8 + unary;
    store64(reversed + at / 8, bits << at % 8);
  }
  reverse_bytes(bytes, reversed, size);
}

// Algorithm 18. False unless the bytes are just what Compress gives for some s.
KERNEL bool decompress(int32_t *s, const uint8_t *bytes) {
  size_t n = falcon.set.n, size = compressed_bytes();
  uint8_t padded[8 + size], *reversed = padded + 8;
  store64(padded, 0);
  reverse_bytes(reversed, bytes, size);
  enum { RUN = 5 };
  ALIGNED uint8_t parts[2 * (n + RUN)]; // of each coefficient: its first byte, and then its zeros
  int32_t left = 8 * (int32_t)size;     // of the bits
  for (uint8_t *next = parts, *end = parts + 2 * n; next != end;) {
    // A window has 57 bits or more, which nearly always hold a whole run of coefficients.
    uint64_t window =
        word_rotl(load64(padded + (uint32_t)(left + 7) / 8), 8 + (-(uint32_t)left & 7));
    uint8_t *out = opaque_pointer(next); // one address for the ten stores below
    uint64_t zeros = 0;
    UNROLL for (size_t k = 0; k < RUN; k++) {
      uint64_t high = window ? (uint64_t)__builtin_clzll(window) : 64;
      out[2 * k] = (uint8_t)window, out[2 * k + 1] = (uint8_t)high;
      window = word_rotl(word_rotl(window, 9), high), zeros += high;
    }
    if (__builtin_expect(zeros <= 57 - 9 * RUN && end - next >= 2 * RUN, true)) {
      next += 2 * RUN, left -= 9 * RUN + (int32_t)zeros;
    } else {
      left -= 9 + next[1], next += 2;
    }
    if (left < 0) return false;
  }
  uint64_t rest = reversed[left / 8] & ((1 << left % 8) - 1);
  for (int32_t i = left / 8; i > 0; i -= 8) rest |= load64(padded + i);

  vec faults = i32_splat(0), limit = i32_constant(S2_LIMIT), zero = faults;
  EACH_VEC(i, n) {
    vec x = i32_load_i16(parts + 2 * i), sign = i32_shr(i32_shl(x, 24), 31);
    vec magnitude = vec_or(i32_shl(u32_shr(x, 8), 7), u32_shr(i32_shl(x, 25), 25));
    faults =
        vec_or(faults, vec_or(i32_gt(magnitude, limit), vec_and(sign, i32_eq(magnitude, zero))));
    vec_store(s + i, i32_sub(vec_xor(magnitude, sign), sign));
  }
  return rest == 0 && i32_signs(faults) == 0;
}

#endif
