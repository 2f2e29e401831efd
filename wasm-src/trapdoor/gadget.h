// Gaussian preimages under G (§3.1): z with G·z = v, a bit of v at a time.
#ifndef LATTICE_GADGET_H
#define LATTICE_GADGET_H

#include "../sample/gaussian_narrow.h"
#include "trapdoor.h"

// The even and the odd integers at parameter r are twice Z and twice Z + 1/2 at r/2 = a.
static narrow_gaussian gadget_even, gadget_odd;

INLINE void gadget_setup(void) {
  narrow_setup(&gadget_even, RANK_INTEGERS, ROUNDING_NUMERATOR, ROUNDING_DENOMINATOR);
  narrow_setup(&gadget_odd, RANK_HALVES, ROUNDING_NUMERATOR, ROUNDING_DENOMINATOR);
}

// A digit of z is 2·half + parity, and its parity is known only with the target. So each draw is
// looked up in both tables. A pair has the even case's half in its low byte, and the odd's above.
KERNEL void gadget_draw(int16_t *pairs, size_t count, stream *source) {
  enum { PIECE = 256 };
  ALIGNED double draws[PIECE];
  ALIGNED int32_t spares[PIECE], even[PIECE], odd[PIECE];
  vec low_byte = i32_constant(0xff);
  for (size_t piece; count > 0; count -= piece, pairs += piece) {
    piece = MIN(count, PIECE);
    draws_sample(draws, spares, piece, NARROW_DRAW, source);
    narrow_sample(even, draws, piece, &gadget_even);
    narrow_sample(odd, draws, piece, &gadget_odd);
    for (size_t i = 0; i < piece; i += LANES16) {
      vec both[2];
      UNROLL for (size_t v = 0; v < 2; v++) {
        size_t at = i + v * LANES32;
        vec negative = i32_shr(i32_shl(vec_load(spares + at), 31), 31);
        vec even_half = rank_signed(vec_xor(vec_load(even + at), negative));
        vec odd_half = vec_xor(vec_load(odd + at), negative);
        both[v] = vec_or(vec_and(even_half, low_byte), i32_shl(odd_half, 8));
      }
      vec_store(pairs + i, i16_narrow(both[0], both[1]));
    }
  }
}

// Picks z[i] in 2Z + v[i], and replaces v[i] by (v[i] - z[i])/2.
KERNEL void gadget_digits(int32_t *z, int32_t *v, const int16_t *pairs, size_t count) {
  vec one = i32_constant(1);
  EACH_VEC(i, count) {
    vec rest = vec_load(v + i), pair = i32_load_i16(pairs + i);
    vec half = vec_choose(i32_shr(i32_shl(rest, 31), 31), i32_shr(pair, 8),
                          i32_shr(i32_shl(pair, 24), 24));
    vec_store(z + i, vec_or(i32_shl(half, 1), vec_and(rest, one)));
    vec_store(v + i, i32_sub(i32_shr(rest, 1), half));
  }
}

// Overwrites v, of which only the low k bits count.
INLINE void gadget_sample(int32_t *z, int32_t *v, const int16_t *pairs) {
  for (size_t at = 0; at < trapdoor.lower; at += trapdoor.n)
    gadget_digits(z + at, v, pairs + at, trapdoor.n);
}

// v -= G·x.
KERNEL void gadget_subtract(int32_t *v, const int32_t *x) {
  size_t n = trapdoor.n;
  for (size_t block = 0; block < trapdoor.k; block++, x += n) {
    vec power = i32_splat(1 << block);
    EACH_VEC(i, n) vec_store(v + i, i32_sub(vec_load(v + i), i32_mul(vec_load(x + i), power)));
  }
}

#endif
