// The integer operations of simd/vec.h in plain C, with as many lanes as wasm SIMD has. Lanes are
// C's own signed integers. So wherever a backend would silently wrap, this one overflows, and a
// verifier reports it. With -fwrapv it wraps too, and test/kernels tests it as it does the others.
#define VEC_BYTES 16

typedef union __attribute__((packed, may_alias)) {
  int32_t i32[4];
  int16_t i16[8];
  int8_t i8[16];
  uint64_t u64[2];
} vec;

// The vec whose lane j is `value`, which may use j.
#define LANEWISE(lanes, value)                                                                     \
  __extension__({                                                                                  \
    vec r;                                                                                         \
    for (int j = 0; j < (int)COUNT(r.lanes); j++) r.lanes[j] = (value);                            \
    r;                                                                                             \
  })

// Lane i of a followed by b.
#define JOINED_LANE(lanes, i) ((i) < (int)COUNT(a.lanes) ? a : b).lanes[(i) % (int)COUNT(a.lanes)]

// The signed halves of a 32-bit lane. Eva keeps a range for each piece in which a vec was written.
// These carry the range of a whole lane over to its upper half, which reading .i16 would not.
#define HIGH_HALF(a) ((a).i32[j] >> 16)
#define LOW_HALF(a) ((((a).i32[j] & 0xffff) ^ 0x8000) - 0x8000)

INLINE int32_t saturated(int32_t x, int32_t most) {
  //@ assert no_saturation: -most - 1 <= x <= most;
  return MAX(MIN(x, most), -most - 1);
}

VEC_LOAD(vec_load, *(const vec *)p)
INLINE void vec_store(void *p, vec a) { *(vec *)p = a; }
VEC_LOAD(i16_load_i8, LANEWISE(i16, ((const int8_t *)p)[j]))
VEC_LOAD(i32_load_i16, LANEWISE(i32, ((const int16_t *)p)[j]))

VEC_BINARY(vec_and, LANEWISE(i32, a.i32[j] & b.i32[j]))
VEC_BINARY(vec_or, LANEWISE(i32, a.i32[j] | b.i32[j]))
VEC_BINARY(vec_andnot, LANEWISE(i32, a.i32[j] & ~b.i32[j]))
VEC_BINARY(vec_xor,
           LANEWISE(i32, (HIGH_HALF(a) ^ HIGH_HALF(b)) * 65536 + ((a.i32[j] ^ b.i32[j]) & 0xffff)))
VEC_UNARY(vec_reverse, LANEWISE(i8, a.i8[15 - j]))

VEC_BINARY(i8_add, LANEWISE(i8, (int8_t)(a.i8[j] + b.i8[j])))
VEC_BINARY(i8_sub, LANEWISE(i8, (int8_t)(a.i8[j] - b.i8[j])))
VEC_UNARY(i8_widen_low, LANEWISE(i16, a.i8[j]))
VEC_UNARY(i8_widen_high, LANEWISE(i16, a.i8[8 + j]))
VEC_BINARY(i8_narrow, LANEWISE(i8, (int8_t)saturated(JOINED_LANE(i16, j), INT8_MAX)))

VEC_SPLAT(i16_splat, int16_t, LANEWISE(i16, x))
VEC_BINARY(i16_add, LANEWISE(i16, (int16_t)(a.i16[j] + b.i16[j])))
VEC_BINARY(i16_sub, LANEWISE(i16, (int16_t)(a.i16[j] - b.i16[j])))
VEC_BINARY(i16_max, LANEWISE(i16, MAX(a.i16[j], b.i16[j])))
VEC_BINARY(i16_gt, LANEWISE(i16, (int16_t)(-(a.i16[j] > b.i16[j]))))
VEC_UNARY(i16_abs, LANEWISE(i16, (int16_t)MAX(a.i16[j], -a.i16[j])))
VEC_BINARY(i16_dot, LANEWISE(i32, LOW_HALF(a) * b.i16[2 * j] + HIGH_HALF(a) * b.i16[2 * j + 1]))
VEC_UNARY(i16_widen_low, LANEWISE(i32, a.i16[j]))
VEC_UNARY(i16_widen_high, LANEWISE(i32, a.i16[4 + j]))
VEC_BINARY(i16_narrow, LANEWISE(i16, (int16_t)saturated(JOINED_LANE(i32, j), INT16_MAX)))

VEC_SPLAT(i32_splat, int32_t, LANEWISE(i32, x))
VEC_BINARY(i32_add, LANEWISE(i32, a.i32[j] + b.i32[j]))
VEC_BINARY(i32_sub, LANEWISE(i32, a.i32[j] - b.i32[j]))
VEC_BINARY(i32_mul, LANEWISE(i32, a.i32[j] * b.i32[j]))
VEC_BINARY(i32_min, LANEWISE(i32, MIN(a.i32[j], b.i32[j])))
VEC_BINARY(i32_max, LANEWISE(i32, MAX(a.i32[j], b.i32[j])))
VEC_BINARY(i32_gt, LANEWISE(i32, -(a.i32[j] > b.i32[j])))
VEC_BINARY(i32_eq, LANEWISE(i32, -(a.i32[j] == b.i32[j])))
VEC_UNARY(i32_abs, LANEWISE(i32, a.i32[j] < 0 ? -a.i32[j] : a.i32[j]))
VEC_SHIFT(i32_shl, LANEWISE(i32, (int32_t)(a.i32[j] * ((int64_t)1 << bits))))
VEC_SHIFT(i32_shr, LANEWISE(i32, a.i32[j] >> bits))
VEC_SHIFT(u32_shr, LANEWISE(i32, (int32_t)((uint32_t)a.i32[j] >> bits)))
VEC_BINARY(i32_zip_low, LANEWISE(i32, JOINED_LANE(i32, j % 2 * 4 + j / 2)))
VEC_BINARY(i32_zip_high, LANEWISE(i32, JOINED_LANE(i32, j % 2 * 4 + j / 2 + 2)))
VEC_BINARY(i32_evens, LANEWISE(i32, JOINED_LANE(i32, 2 * j)))
VEC_BINARY(i32_odds, LANEWISE(i32, JOINED_LANE(i32, 2 * j + 1)))

INLINE uint32_t i32_signs(vec a) {
  uint32_t signs = 0;
  for (int j = 0; j < 4; j++) signs |= (uint32_t)(a.i32[j] < 0) << j;
  return signs;
}

INLINE vec i32_compress(vec a, uint32_t mask) {
  for (int j = 0, kept = 0; j < 4; j++) {
    if (mask >> j & 1) a.i32[kept++] = a.i32[j];
  }
  return a;
}

INLINE vec i32_pick(const uint8_t *p, const uint32_t starts[1], vec bytes) {
  return LANEWISE(i8, ((const int8_t *)p)[starts[0] + (uint8_t)bytes.i8[j]]);
}

VEC_SPLAT(u64_splat, uint64_t, LANEWISE(u64, x))
VEC_BINARY(u64_add, LANEWISE(u64, a.u64[j] + b.u64[j]))
VEC_SHIFT(u64_shl, LANEWISE(u64, a.u64[j] << bits))
VEC_SHIFT(u64_shr, LANEWISE(u64, a.u64[j] >> bits))

INLINE vec u64_load_lanes(const uint8_t *p, size_t stride) {
  return LANEWISE(u64, load64(p + j * stride));
}

INLINE void u64_store_lanes(uint8_t *p, size_t stride, vec a) {
  for (size_t j = 0; j < 2; j++) store64(p + j * stride, a.u64[j]);
}
