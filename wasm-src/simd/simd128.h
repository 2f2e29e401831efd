// WebAssembly SIMD128, with no relaxed instruction. See vec.h.
#include <wasm_simd128.h>

#define VEC_BYTES 16
typedef v128_t vec;

VEC_LOAD(vec_load, wasm_v128_load(p))
VEC_LOAD(i16_load_i8, wasm_i16x8_load8x8(p))
VEC_LOAD(i32_load_i16, wasm_i32x4_load16x4(p))
INLINE void vec_store(void *p, vec a) { wasm_v128_store(p, a); }

VEC_BINARY(vec_and, wasm_v128_and(a, b))
VEC_BINARY(vec_or, wasm_v128_or(a, b))
VEC_BINARY(vec_xor, wasm_v128_xor(a, b))
VEC_BINARY(vec_andnot, wasm_v128_andnot(a, b))
VEC_UNARY(vec_reverse,
          wasm_i8x16_shuffle(a, a, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0))

VEC_BINARY(i8_add, wasm_i8x16_add(a, b))
VEC_BINARY(i8_sub, wasm_i8x16_sub(a, b))
VEC_UNARY(i8_widen_low, wasm_i16x8_extend_low_i8x16(a))
VEC_UNARY(i8_widen_high, wasm_i16x8_extend_high_i8x16(a))
VEC_BINARY(i8_narrow, wasm_i8x16_narrow_i16x8(a, b))

VEC_SPLAT(i16_splat, int16_t, wasm_i16x8_splat(x))
VEC_BINARY(i16_add, wasm_i16x8_add(a, b))
VEC_BINARY(i16_sub, wasm_i16x8_sub(a, b))
VEC_BINARY(i16_max, wasm_i16x8_max(a, b))
VEC_BINARY(i16_gt, wasm_i16x8_gt(a, b))
VEC_UNARY(i16_abs, wasm_i16x8_abs(a))
VEC_BINARY(i16_dot, wasm_i32x4_dot_i16x8(a, b))
VEC_UNARY(i16_widen_low, wasm_i32x4_extend_low_i16x8(a))
VEC_UNARY(i16_widen_high, wasm_i32x4_extend_high_i16x8(a))
VEC_BINARY(i16_narrow, wasm_i16x8_narrow_i32x4(a, b))

VEC_SPLAT(i32_splat, int32_t, wasm_i32x4_splat(x))
VEC_BINARY(i32_add, wasm_i32x4_add(a, b))
VEC_BINARY(i32_sub, wasm_i32x4_sub(a, b))
VEC_BINARY(i32_mul, wasm_i32x4_mul(a, b))
VEC_BINARY(i32_min, wasm_i32x4_min(a, b))
VEC_BINARY(i32_max, wasm_i32x4_max(a, b))
VEC_BINARY(i32_gt, wasm_i32x4_gt(a, b))
VEC_BINARY(i32_eq, wasm_i32x4_eq(a, b))
VEC_UNARY(i32_abs, wasm_i32x4_abs(a))
VEC_SHIFT(i32_shl, wasm_i32x4_shl(a, (uint32_t)bits))
VEC_SHIFT(i32_shr, wasm_i32x4_shr(a, (uint32_t)bits))
VEC_SHIFT(u32_shr, wasm_u32x4_shr(a, (uint32_t)bits))
VEC_BINARY(i32_zip_low, wasm_i32x4_shuffle(a, b, 0, 4, 1, 5))
VEC_BINARY(i32_zip_high, wasm_i32x4_shuffle(a, b, 2, 6, 3, 7))
VEC_BINARY(i32_evens, wasm_i32x4_shuffle(a, b, 0, 2, 4, 6))
VEC_BINARY(i32_odds, wasm_i32x4_shuffle(a, b, 1, 3, 5, 7))
INLINE uint32_t i32_signs(vec a) { return wasm_i32x4_bitmask(a); }

INLINE vec i32_compress(vec a, uint32_t mask) {
  return wasm_i8x16_swizzle(a, vec_load(COMPRESS_BYTES[mask]));
}

INLINE vec i32_pick(const uint8_t *p, const uint32_t starts[1], vec bytes) {
  return wasm_i8x16_swizzle(vec_load(p + starts[0]), bytes);
}

VEC_SPLAT(u64_splat, uint64_t, wasm_u64x2_splat(x))
VEC_BINARY(u64_add, wasm_i64x2_add(a, b))
VEC_SHIFT(u64_shl, wasm_i64x2_shl(a, (uint32_t)bits))
VEC_SHIFT(u64_shr, wasm_u64x2_shr(a, (uint32_t)bits))

INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) {
  return wasm_v128_load64_lane(p + stride, wasm_v128_load64_zero(p), 1);
}

INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) {
  wasm_v128_store64_lane(p, a, 0);
  wasm_v128_store64_lane(p + stride, a, 1);
}

#define VEC_HAS_STORE_PAIRS
INLINE void u64_store_pairs(uint8_t *p, size_t stride, vec a, vec b) {
  vec_store(p, wasm_i64x2_shuffle(a, b, 0, 2));
  vec_store(p + stride, wasm_i64x2_shuffle(a, b, 1, 3));
}

#define VEC_HAS_BYTE_MOVES
VEC_BINARY(u8_narrow, wasm_u8x16_narrow_i16x8(a, b))
VEC_BINARY(i8_zip_low,
           wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
VEC_BINARY(i8_zip_high,
           wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31))
VEC_SHIFT(u16_shr, wasm_u16x8_shr(a, (uint32_t)bits))

// The compiler makes one shuffle of this.
INLINE vec vec_rotate_bytes(vec a, size_t count) {
  typedef uint8_t bytes __attribute__((vector_size(VEC_BYTES)));
  bytes from = (bytes)a, to = from;
  UNROLL for (size_t i = 0; i < VEC_BYTES; i++) to[i] = from[(i - count) % VEC_BYTES];
  return (vec)to;
}

typedef double real __attribute__((vector_size(16)));

INLINE real real_splat(double x) { return (real){x, x}; }
INLINE real real_load_i32(const int32_t *p) {
  return (real)wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(p));
}

INLINE vec real_lt(real a, real b) { return wasm_f64x2_lt((vec)a, (vec)b); }
VEC_BINARY(i64_gt, wasm_i64x2_gt(a, b))
VEC_BINARY(u64_sub, wasm_i64x2_sub(a, b))

INLINE real real_firsts(real a, real b) { return (real)wasm_i64x2_shuffle((vec)a, (vec)b, 0, 2); }
INLINE real real_seconds(real a, real b) { return (real)wasm_i64x2_shuffle((vec)a, (vec)b, 1, 3); }
