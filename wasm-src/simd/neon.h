// AArch64 NEON. Its vectors are typed by lane, so each operation casts in and out. See vec.h.
#include <arm_neon.h>

#define VEC_BYTES 16
typedef int32x4_t vec;

#define I8(a) ((int8x16_t)(a))
#define I16(a) ((int16x8_t)(a))
#define U8(a) ((uint8x16_t)(a))
#define U32(a) ((uint32x4_t)(a))
#define U64(a) ((uint64x2_t)(a))

// As plain copies, which gcc pairs with their neighbours. It leaves vld1q and vst1q single.
INLINE vec vec_load(const void *p) {
  vec a;
  memcpy(&a, p, sizeof a);
  return a;
}
INLINE void vec_store(void *p, vec a) { memcpy(p, &a, sizeof a); }
VEC_LOAD(i16_load_i8, (vec)vmovl_s8(vld1_s8(p)))
VEC_LOAD(i32_load_i16, vmovl_s16((int16x4_t)vld1_s8(p)))

VEC_BINARY(vec_and, vandq_s32(a, b))
VEC_BINARY(vec_or, vorrq_s32(a, b))
VEC_BINARY(vec_xor, veorq_s32(a, b))
VEC_BINARY(vec_andnot, vbicq_s32(a, b))
VEC_UNARY(vec_reverse, (vec)vrev64q_u8(vextq_u8(U8(a), U8(a), 8)))

// Otherwise gcc carries a running sum through a loop twice, once for each type of lane.
INLINE vec as_one_vec(vec a) {
  __asm__("" : "+w"(a));
  return a;
}

VEC_BINARY(i8_add, as_one_vec((vec)vaddq_u8(U8(a), U8(b))))
VEC_BINARY(i8_sub, (vec)vsubq_u8(U8(a), U8(b)))
VEC_UNARY(i8_widen_low, (vec)vmovl_s8(vget_low_s8(I8(a))))
VEC_UNARY(i8_widen_high, (vec)vmovl_high_s8(I8(a)))
VEC_BINARY(i8_narrow, (vec)vqmovn_high_s16(vqmovn_s16(I16(a)), I16(b)))

VEC_SPLAT(i16_splat, int16_t, (vec)vdupq_n_s16(x))
VEC_BINARY(i16_add, as_one_vec((vec)vaddq_u16((uint16x8_t)a, (uint16x8_t)b)))
VEC_BINARY(i16_sub, (vec)vsubq_u16((uint16x8_t)a, (uint16x8_t)b))
VEC_BINARY(i16_max, (vec)vmaxq_s16(I16(a), I16(b)))
VEC_BINARY(i16_gt, (vec)vcgtq_s16(I16(a), I16(b)))
VEC_UNARY(i16_abs, (vec)vabsq_s16(I16(a)))
VEC_BINARY(i16_dot, vpaddq_s32(vmull_s16(vget_low_s16(I16(a)), vget_low_s16(I16(b))),
                               vmull_high_s16(I16(a), I16(b))))
VEC_UNARY(i16_widen_low, vmovl_s16(vget_low_s16(I16(a))))
VEC_UNARY(i16_widen_high, vmovl_high_s16(I16(a)))
VEC_BINARY(i16_narrow, (vec)vqmovn_high_s32(vqmovn_s32(a), b))

// The products of each half add up apart, and neighbours are joined only at the end.
#define VEC_HAS_DOT_SUM
typedef struct {
  vec low, high;
} dot_sum;

INLINE dot_sum dot_sum_of(vec a) {
  return (dot_sum){vzip1q_s32(a, vdupq_n_s32(0)), vzip2q_s32(a, vdupq_n_s32(0))};
}
INLINE dot_sum dot_sum_add(dot_sum sum, vec a, vec b) {
  return (dot_sum){vmlal_s16(sum.low, vget_low_s16(I16(a)), vget_low_s16(I16(b))),
                   vmlal_high_s16(sum.high, I16(a), I16(b))};
}
INLINE vec dot_sum_value(dot_sum sum) { return vpaddq_s32(sum.low, sum.high); }

#define VEC_HAS_HIGH_PRODUCT
VEC_BINARY(i32_mul_high, vqrdmulhq_s32(a, b))
INLINE vec i32_less_product(vec a, vec b, vec c) { return vmlsq_s32(a, b, c); }

VEC_SPLAT(i32_splat, int32_t, vdupq_n_s32(x))
VEC_BINARY(i32_add, (vec)vaddq_u32(U32(a), U32(b)))
VEC_BINARY(i32_sub, (vec)vsubq_u32(U32(a), U32(b)))
VEC_BINARY(i32_mul, (vec)vmulq_u32(U32(a), U32(b)))
VEC_BINARY(i32_min, vminq_s32(a, b))
VEC_BINARY(i32_max, vmaxq_s32(a, b))
VEC_BINARY(i32_gt, (vec)vcgtq_s32(a, b))
VEC_BINARY(i32_eq, (vec)vceqq_s32(a, b))
VEC_UNARY(i32_abs, vabsq_s32(a))
VEC_SHIFT(i32_shl, (vec)(U32(a) << bits))
VEC_SHIFT(i32_shr, a >> bits)
VEC_SHIFT(u32_shr, (vec)(U32(a) >> bits))
VEC_BINARY(i32_zip_low, vzip1q_s32(a, b))
VEC_BINARY(i32_zip_high, vzip2q_s32(a, b))
VEC_BINARY(i32_evens, vuzp1q_s32(a, b))
VEC_BINARY(i32_odds, vuzp2q_s32(a, b))
INLINE uint32_t i32_signs(vec a) { return vaddvq_u32(U32(vandq_s32(a >> 31, (vec){1, 2, 4, 8}))); }

INLINE vec i32_compress(vec a, uint32_t mask) {
  return (vec)vqtbl1q_u8(U8(a), U8(vec_load(COMPRESS_BYTES[mask])));
}

INLINE vec i32_pick(const uint8_t *p, const uint32_t starts[1], vec bytes) {
  return (vec)vqtbl1q_u8(vld1q_u8(p + starts[0]), U8(bytes));
}

VEC_SPLAT(u64_splat, uint64_t, (vec)vdupq_n_u64(x))
VEC_BINARY(u64_add, (vec)vaddq_u64(U64(a), U64(b)))
VEC_SHIFT(u64_shl, (vec)(U64(a) << bits))
VEC_SHIFT(u64_shr, (vec)(U64(a) >> bits))

// A shift and an addition are one instruction, where a shift and an or are two.
#define VEC_HAS_ROTATE
VEC_SHIFT(u64_rotl, u64_add(u64_shl(a, bits), u64_shr(a, 64 - bits)))

INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) {
  return (vec)vcombine_u8(vld1_u8(p), vld1_u8(p + stride));
}

INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) {
  vst1_u8(p, vget_low_u8(U8(a)));
  vst1_u8(p + stride, vget_high_u8(U8(a)));
}

typedef float64x2_t real;

INLINE real real_splat(double x) { return vdupq_n_f64(x); }
INLINE real real_load_i32(const int32_t *p) { return vcvtq_f64_s64(vmovl_s32(vld1_s32(p))); }

#define VEC_HAS_FUSED_PRODUCT
INLINE real real_add_exact(real sum, real a, real b) { return vfmaq_f64(sum, a, b); }

INLINE vec real_lt(real a, real b) { return (vec)vcltq_f64(a, b); }
VEC_BINARY(i64_gt, (vec)vcgtq_u64(U64(a), U64(b)))
VEC_BINARY(u64_sub, (vec)vsubq_u64(U64(a), U64(b)))

INLINE real real_firsts(real a, real b) { return vzip1q_f64(a, b); }
INLINE real real_seconds(real a, real b) { return vzip2q_f64(a, b); }
