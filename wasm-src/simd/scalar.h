// Plain C: a vec is one 64-bit word. Comparisons are arithmetic, so that no lane decides a branch.
// See vec.h.
#include "../base/secret.h"

#define VEC_BYTES 8
typedef uint64_t vec;

// Lane j of `width` bits, with its sign.
INLINE int64_t lane(vec a, int32_t width, int32_t j) {
  return (int64_t)(a << (64 - width * (j + 1))) >> (64 - width);
}

// The vec whose lane j is `value`, which may use j.
#define LANEWISE(width, value)                                                                     \
  __extension__({                                                                                  \
    vec lanes = 0;                                                                                 \
    UNROLL for (int32_t j = 0; j < 64 / (width); j++) lanes |= (uint64_t)(uint##width##_t)(value)  \
                                                               << (width)*j;                       \
    lanes;                                                                                         \
  })

// Narrow lanes add all at once: their top bits, `tops`, are kept apart so that no carry crosses.
#define TOPS8 0x8080808080808080u
#define TOPS16 0x8000800080008000u
#define ADD_LANES(tops) (((a & ~(tops)) + (b & ~(tops))) ^ ((a ^ b) & (tops)))
#define SUB_LANES(tops) (((a | (tops)) - (b & ~(tops))) ^ ((a ^ ~b) & (tops)))

INLINE int64_t greater(int64_t a, int64_t b) { return negative_mask64(b - a); }

INLINE int64_t saturate(int64_t x, int32_t width) {
  int64_t high = ((int64_t)1 << (width - 1)) - 1, low = ~high;
  return x + ((high - x) & greater(x, high)) + ((low - x) & greater(low, x));
}

VEC_LOAD(vec_load, load64(p))
VEC_LOAD(i16_load_i8, LANEWISE(16, lane(load32(p), 8, j)))
VEC_LOAD(i32_load_i16, LANEWISE(32, lane(load32(p), 16, j)))
INLINE void vec_store(void *p, vec a) { store64(p, a); }

VEC_BINARY(vec_and, (a & b))
VEC_BINARY(vec_or, a | b)
VEC_BINARY(vec_xor, a ^ b)
VEC_BINARY(vec_andnot, a & ~b)
VEC_UNARY(vec_reverse, __builtin_bswap64(a))

VEC_BINARY(i8_add, ADD_LANES(TOPS8))
VEC_BINARY(i8_sub, SUB_LANES(TOPS8))
VEC_UNARY(i8_widen_low, LANEWISE(16, lane(a, 8, j)))
VEC_UNARY(i8_widen_high, i8_widen_low(a >> 32))

// This and i16_narrow are too long to inline.
KERNEL vec i8_narrow(vec a, vec b) {
  return LANEWISE(8, saturate(lane(j < 4 ? a : b, 16, j % 4), 8));
}

VEC_SPLAT(i16_splat, int16_t, LANEWISE(16, x))
VEC_BINARY(i16_add, ADD_LANES(TOPS16))
VEC_BINARY(i16_sub, SUB_LANES(TOPS16))
VEC_BINARY(i16_gt, LANEWISE(16, greater(lane(a, 16, j), lane(b, 16, j))))
VEC_BINARY(i16_max, b ^ ((a ^ b) & i16_gt(a, b)))
VEC_UNARY(i16_abs, i16_max(a, i16_sub(0, a)))
VEC_BINARY(i16_dot, LANEWISE(32, lane(a, 16, 2 * j) * lane(b, 16, 2 * j) +
                                     lane(a, 16, 2 * j + 1) * lane(b, 16, 2 * j + 1)))
VEC_UNARY(i16_widen_low, LANEWISE(32, lane(a, 16, j)))
VEC_UNARY(i16_widen_high, i16_widen_low(a >> 32))

KERNEL vec i16_narrow(vec a, vec b) {
  return LANEWISE(16, saturate(lane(j < 2 ? a : b, 32, j % 2), 16));
}

VEC_SPLAT(i32_splat, int32_t, LANEWISE(32, x))
VEC_BINARY(i32_add, LANEWISE(32, lane(a, 32, j) + lane(b, 32, j)))
VEC_BINARY(i32_sub, LANEWISE(32, lane(a, 32, j) - lane(b, 32, j)))
VEC_BINARY(i32_mul, LANEWISE(32, lane(a, 32, j) * lane(b, 32, j)))
VEC_BINARY(i32_gt, LANEWISE(32, greater(lane(a, 32, j), lane(b, 32, j))))
VEC_BINARY(i32_eq, ~(i32_gt(a, b) | i32_gt(b, a)))
VEC_BINARY(i32_min, a ^ ((a ^ b) & i32_gt(a, b)))
VEC_BINARY(i32_max, b ^ ((a ^ b) & i32_gt(a, b)))
VEC_UNARY(i32_abs, i32_max(a, i32_sub(0, a)))
VEC_SHIFT(i32_shl, LANEWISE(32, (uint32_t)lane(a, 32, j) << bits))
VEC_SHIFT(i32_shr, LANEWISE(32, lane(a, 32, j) >> bits))
VEC_SHIFT(u32_shr, LANEWISE(32, (uint32_t)lane(a, 32, j) >> bits))
VEC_BINARY(i32_zip_low, LANEWISE(32, lane(j ? b : a, 32, 0)))
VEC_BINARY(i32_zip_high, LANEWISE(32, lane(j ? b : a, 32, 1)))
VEC_BINARY(i32_evens, i32_zip_low(a, b))
VEC_BINARY(i32_odds, i32_zip_high(a, b))
INLINE uint32_t i32_signs(vec a) { return (uint32_t)((a >> 31 & 1) | (a >> 62 & 2)); }
INLINE vec i32_compress(vec a, uint32_t mask) { return a >> (~mask & 1) * 32; }

INLINE vec i32_pick(const uint8_t *p, const uint32_t starts[1], vec bytes) {
  return LANEWISE(32, load32(p + starts[0] + (uint8_t)(bytes >> 32 * j)));
}

VEC_SPLAT(u64_splat, uint64_t, x)
VEC_BINARY(u64_add, a + b)
VEC_SHIFT(u64_shl, a << bits)
VEC_SHIFT(u64_shr, a >> bits)
INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) { return (void)stride, load64(p); }
INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) { (void)stride, store64(p, a); }

typedef double real;

INLINE real real_splat(double x) { return x; }
INLINE real real_load_i32(const int32_t *p) { return *p; }
INLINE void real_transpose(real x[4]) { (void)x; }
INLINE void real_untranspose(real x[4]) { (void)x; }
INLINE void real_unzip(real x[2]) { (void)x; }
INLINE void real_zip(real x[2]) { (void)x; }

VEC_BINARY(i64_gt, (vec)greater((int64_t)a, (int64_t)b))
VEC_BINARY(u64_sub, a - b)

// The sign of a difference is exact, and unlike a comparison needs no flag.
INLINE vec real_lt(real a, real b) {
  real gap = a - b;
  return (vec)negative_mask64((int64_t)load64(&gap));
}
