// A backend of vec.h that stands for every backend of VEC_BYTES bytes. An operation touches as much
// memory as vec.h allows it to, and gives any result at all.

typedef unsigned __CPROVER_bitvector[8 * VEC_BYTES] vec;
typedef double real __attribute__((vector_size(VEC_BYTES)));

vec nondet_vec(void);
real nondet_real(void);

VEC_LOAD(vec_load, (READS(p, VEC_BYTES), nondet_vec()))
VEC_LOAD(i16_load_i8, (READS(p, VEC_BYTES / 2), nondet_vec()))
VEC_LOAD(i32_load_i16, (READS(p, VEC_BYTES / 2), nondet_vec()))
INLINE real real_load_i32(const int32_t *p) { return READS(p, VEC_BYTES / 2), nondet_real(); }
INLINE void vec_store(void *p, vec a) { WRITES(p, VEC_BYTES); }

INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) {
  return READS(p, (VEC_BYTES / 8 - 1) * stride + 8), nondet_vec();
}

INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) {
  WRITES(p, (VEC_BYTES / 8 - 1) * stride + 8);
}

INLINE vec i32_pick(const uint8_t *p, const uint32_t *starts, vec bytes) {
  READS(p + starts[0], 16);
  if (VEC_BYTES == 32) READS(p + starts[1], 16);
  return nondet_vec();
}

// A backend may look the mask up in a table.
INLINE vec i32_compress(vec a, uint32_t mask) {
  PROVE(mask < 1 << VEC_BYTES / 4);
  return nondet_vec();
}

INLINE uint32_t i32_signs(vec a) { return nondet_word() & ((1 << VEC_BYTES / 4) - 1); }

VEC_UNARY(vec_reverse, nondet_vec())
VEC_UNARY(i8_widen_low, nondet_vec())
VEC_UNARY(i8_widen_high, nondet_vec())
VEC_UNARY(i16_abs, nondet_vec())
VEC_UNARY(i16_widen_low, nondet_vec())
VEC_UNARY(i16_widen_high, nondet_vec())
VEC_UNARY(i32_abs, nondet_vec())
VEC_BINARY(vec_and, nondet_vec())
VEC_BINARY(vec_or, nondet_vec())
VEC_BINARY(vec_xor, nondet_vec())
VEC_BINARY(vec_andnot, nondet_vec())
VEC_BINARY(i8_add, nondet_vec())
VEC_BINARY(i8_sub, nondet_vec())
VEC_BINARY(i8_narrow, nondet_vec())
VEC_BINARY(i16_add, nondet_vec())
VEC_BINARY(i16_sub, nondet_vec())
VEC_BINARY(i16_gt, nondet_vec())
VEC_BINARY(i16_max, nondet_vec())
VEC_BINARY(i16_dot, nondet_vec())
VEC_BINARY(i16_narrow, nondet_vec())
VEC_BINARY(i32_add, nondet_vec())
VEC_BINARY(i32_sub, nondet_vec())
VEC_BINARY(i32_mul, nondet_vec())
VEC_BINARY(i32_gt, nondet_vec())
VEC_BINARY(i32_eq, nondet_vec())
VEC_BINARY(i32_min, nondet_vec())
VEC_BINARY(i32_max, nondet_vec())
VEC_BINARY(i32_zip_low, nondet_vec())
VEC_BINARY(i32_zip_high, nondet_vec())
VEC_BINARY(i32_evens, nondet_vec())
VEC_BINARY(i32_odds, nondet_vec())
VEC_BINARY(u64_add, nondet_vec())
VEC_BINARY(u64_sub, nondet_vec())
VEC_BINARY(i64_gt, nondet_vec())
VEC_SHIFT(i32_shl, nondet_vec())
VEC_SHIFT(i32_shr, nondet_vec())
VEC_SHIFT(u32_shr, nondet_vec())
VEC_SHIFT(u64_shl, nondet_vec())
VEC_SHIFT(u64_shr, nondet_vec())
VEC_SPLAT(i16_splat, int16_t, nondet_vec())
VEC_SPLAT(i32_splat, int32_t, nondet_vec())
VEC_SPLAT(u64_splat, uint64_t, nondet_vec())

#if VEC_BYTES == 16 // as SIMD128 has them, ML-DSA gets the same eight sponges
#define VEC_HAS_BYTE_MOVES
VEC_BINARY(u8_narrow, nondet_vec())
VEC_BINARY(i8_zip_low, nondet_vec())
VEC_BINARY(i8_zip_high, nondet_vec())
VEC_SHIFT(u16_shr, nondet_vec())
INLINE vec vec_rotate_bytes(vec a, size_t count) { return nondet_vec(); }
#endif

INLINE real real_splat(double x) { return nondet_real(); }
INLINE vec real_lt(real a, real b) { return nondet_vec(); }

// No decoder calls these. If one did, its proof would fail, as they have no bodies.
real real_firsts(real a, real b), real_seconds(real a, real b);
#if VEC_BYTES != 16
void real_transpose(real x[4]), real_untranspose(real x[4]), real_zip(real x[2]),
    real_unzip(real x[2]);
#endif
