// AVX2 with BMI2. Its shuffles stay within 128-bit halves, so some need a second step. See vec.h.
#include <immintrin.h>

#define VEC_BYTES 32
typedef __m256i vec;

#define IN_ORDER(quarters) _mm256_permute4x64_epi64(quarters, 0xd8)
#define PICK32(a, b, lanes)                                                                        \
  _mm256_castps_si256(_mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), lanes))

VEC_LOAD(vec_load, _mm256_loadu_si256(p))
VEC_LOAD(i16_load_i8, _mm256_cvtepi8_epi16(_mm_loadu_si128(p)))
VEC_LOAD(i32_load_i16, _mm256_cvtepi16_epi32(_mm_loadu_si128(p)))
INLINE void vec_store(void *p, vec a) { _mm256_storeu_si256(p, a); }

VEC_BINARY(vec_and, _mm256_and_si256(a, b))
VEC_BINARY(vec_or, _mm256_or_si256(a, b))
VEC_BINARY(vec_xor, _mm256_xor_si256(a, b))
VEC_BINARY(vec_andnot, _mm256_andnot_si256(b, a))

INLINE vec vec_reverse(vec a) {
  __m128i backwards = _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f);
  return _mm256_permute4x64_epi64(_mm256_shuffle_epi8(a, _mm256_set_m128i(backwards, backwards)),
                                  0x4e);
}

VEC_BINARY(i8_add, _mm256_add_epi8(a, b))
VEC_BINARY(i8_sub, _mm256_sub_epi8(a, b))
VEC_UNARY(i8_widen_low, _mm256_cvtepi8_epi16(_mm256_castsi256_si128(a)))
VEC_UNARY(i8_widen_high, _mm256_cvtepi8_epi16(_mm256_extracti128_si256(a, 1)))
VEC_BINARY(i8_narrow, IN_ORDER(_mm256_packs_epi16(a, b)))

VEC_SPLAT(i16_splat, int16_t, _mm256_set1_epi16(x))
VEC_BINARY(i16_add, _mm256_add_epi16(a, b))
VEC_BINARY(i16_sub, _mm256_sub_epi16(a, b))
VEC_BINARY(i16_max, _mm256_max_epi16(a, b))
VEC_BINARY(i16_gt, _mm256_cmpgt_epi16(a, b))
VEC_UNARY(i16_abs, _mm256_abs_epi16(a))
VEC_BINARY(i16_dot, _mm256_madd_epi16(a, b))
VEC_UNARY(i16_widen_low, _mm256_cvtepi16_epi32(_mm256_castsi256_si128(a)))
VEC_UNARY(i16_widen_high, _mm256_cvtepi16_epi32(_mm256_extracti128_si256(a, 1)))
VEC_BINARY(i16_narrow, IN_ORDER(_mm256_packs_epi32(a, b)))

VEC_SPLAT(i32_splat, int32_t, _mm256_set1_epi32(x))
VEC_BINARY(i32_add, _mm256_add_epi32(a, b))
VEC_BINARY(i32_sub, _mm256_sub_epi32(a, b))
VEC_BINARY(i32_mul, _mm256_mullo_epi32(a, b))
VEC_BINARY(i32_min, _mm256_min_epi32(a, b))
VEC_BINARY(i32_max, _mm256_max_epi32(a, b))
VEC_BINARY(i32_gt, _mm256_cmpgt_epi32(a, b))
VEC_BINARY(i32_eq, _mm256_cmpeq_epi32(a, b))
VEC_UNARY(i32_abs, _mm256_abs_epi32(a))
VEC_SHIFT(i32_shl, _mm256_slli_epi32(a, bits))
VEC_SHIFT(i32_shr, _mm256_srai_epi32(a, bits))
VEC_SHIFT(u32_shr, _mm256_srli_epi32(a, bits))
VEC_BINARY(i32_zip_low, _mm256_unpacklo_epi32(IN_ORDER(a), IN_ORDER(b)))
VEC_BINARY(i32_zip_high, _mm256_unpackhi_epi32(IN_ORDER(a), IN_ORDER(b)))
VEC_BINARY(i32_evens, IN_ORDER(PICK32(a, b, 0x88)))
VEC_BINARY(i32_odds, IN_ORDER(PICK32(a, b, 0xdd)))
INLINE uint32_t i32_signs(vec a) { return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(a)); }

INLINE vec i32_compress(vec a, uint32_t mask) {
  uint64_t lanes = _pext_u64(0x0706050403020100, _pdep_u64(mask, 0x0101010101010101) * 0xff);
  return _mm256_permutevar8x32_epi32(a, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)lanes)));
}

INLINE vec i32_pick(const uint8_t *p, const uint32_t starts[2], vec bytes) {
  vec halves = _mm256_loadu2_m128i((const void *)(p + starts[1]), (const void *)(p + starts[0]));
  return _mm256_shuffle_epi8(halves, bytes);
}

VEC_SPLAT(u64_splat, uint64_t, _mm256_set1_epi64x((int64_t)x))
VEC_BINARY(u64_add, _mm256_add_epi64(a, b))
VEC_SHIFT(u64_shl, _mm256_slli_epi64(a, bits))
VEC_SHIFT(u64_shr, _mm256_srli_epi64(a, bits))

INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) {
  return _mm256_setr_epi64x((int64_t)load64(p), (int64_t)load64(p + stride),
                            (int64_t)load64(p + 2 * stride), (int64_t)load64(p + 3 * stride));
}

INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) {
  UNROLL for (size_t j = 0; j < 4; j++) store64(p + j * stride, (uint64_t)a[j]);
}

typedef __m256d real;

INLINE real real_splat(double x) { return _mm256_set1_pd(x); }
INLINE real real_load_i32(const int32_t *p) {
  return _mm256_cvtepi32_pd(_mm_loadu_si128((const void *)p));
}

INLINE vec real_lt(real a, real b) { return (vec)_mm256_cmp_pd(a, b, _CMP_LT_OQ); }
VEC_BINARY(i64_gt, _mm256_cmpgt_epi64(a, b))
VEC_BINARY(u64_sub, _mm256_sub_epi64(a, b))

INLINE void real_transpose(real x[4]) {
  real a = _mm256_unpacklo_pd(x[0], x[1]), b = _mm256_unpackhi_pd(x[0], x[1]);
  real c = _mm256_unpacklo_pd(x[2], x[3]), d = _mm256_unpackhi_pd(x[2], x[3]);
  x[0] = _mm256_permute2f128_pd(a, c, 0x20), x[1] = _mm256_permute2f128_pd(b, d, 0x20);
  x[2] = _mm256_permute2f128_pd(a, c, 0x31), x[3] = _mm256_permute2f128_pd(b, d, 0x31);
}

INLINE void real_untranspose(real x[4]) { real_transpose(x); }

INLINE void real_unzip(real x[2]) {
  real evens = _mm256_unpacklo_pd(x[0], x[1]), odds = _mm256_unpackhi_pd(x[0], x[1]);
  x[0] = (real)IN_ORDER((vec)evens), x[1] = (real)IN_ORDER((vec)odds);
}

INLINE void real_zip(real x[2]) {
  real a = (real)IN_ORDER((vec)x[0]), b = (real)IN_ORDER((vec)x[1]);
  x[0] = _mm256_unpacklo_pd(a, b), x[1] = _mm256_unpackhi_pd(a, b);
}
