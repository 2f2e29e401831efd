// The vector layer: one untyped `vec` of VEC_BYTES bytes, and the same operations on every backend.
// The prefix of an operation says how it divides a vec into lanes. Nothing here knows a modulus,
// and no result that leaves a module depends on VEC_BYTES.
//
//   vec_load, vec_store         at any alignment
//   vec_and, _or, _xor, _andnot andnot(a, b) is a & ~b
//   vec_reverse                 the bytes in the opposite order
//   *_splat                     one value in every lane
//   *_add, _sub, _mul           wrapping
//   *_min, _max, _abs           signed
//   *_gt, _eq                   signed; all ones where true
//   *_shl, _shr, u*_shr         i*_shr keeps the sign; the count is public
//   i16_dot                     32-bit lane j is a[2j]·b[2j] + a[2j+1]·b[2j+1]
//   i16_load_i8, i32_load_i16   half a vec from memory, each lane widened with its sign
//   i8_widen_low, _high, i16_*  one half of a, each lane widened with its sign
//   i8_narrow, i16_narrow       the lanes of a and then of b, saturated to half their width
//   i32_zip_low, _zip_high      the two halves of a[0], b[0], a[1], b[1]...
//   i32_evens, _odds            every other lane of a and then of b; these undo the zips
//   i32_signs                   bit j is the sign of lane j
//   i32_compress                moves the lanes named by a public mask to the front, in order
//   i32_pick                    i32_gather's shuffle, of the 16 bytes at each start
//   u64_load_lanes, _store_lanes  lane j is at bytes + j·stride
//
// A backend also has the operations on doubles that real.h lists. It may have these too, and
// then defines the name on the right:
//
//   u64_rotl                    in place of the one below              VEC_HAS_ROTATE
//   u64_store_pairs             likewise                               VEC_HAS_STORE_PAIRS
//   dot_sum and its operations  likewise                               VEC_HAS_DOT_SUM
//   i32_mul_high                a·b / 2^31, rounded and saturated      VEC_HAS_HIGH_PRODUCT
//   i32_less_product            a − b·c, wrapping                      the same
//   vec_rotate_bytes            towards the top, by a constant         VEC_HAS_BYTE_MOVES
//   u8_narrow, u16_shr          as their signed forms                  the same
//   i8_zip_low, _zip_high       as their 32-bit forms                  the same
#ifndef LATTICE_VEC_H
#define LATTICE_VEC_H

#include "../base/base.h"

#define VEC_UNARY(name, result)                                                                    \
  INLINE vec name(vec a) { return result; }
#define VEC_BINARY(name, result)                                                                   \
  INLINE vec name(vec a, vec b) { return result; }
#define VEC_SHIFT(name, result)                                                                    \
  INLINE vec name(vec a, int32_t bits) { return result; }
#define VEC_SPLAT(name, type, result)                                                              \
  INLINE vec name(type x) { return result; }
#define VEC_LOAD(name, result)                                                                     \
  INLINE vec name(const void *p) { return result; }

// For backends that compress by a shuffle: row m lists the bytes of the lanes set in the mask m.
#define VEC_LANE(j) (0x03020100u + 0x04040404u * (j))
static const uint32_t COMPRESS_BYTES[16][4] __attribute__((aligned(16), unused)) = {
    {0},
    {VEC_LANE(0)},
    {VEC_LANE(1)},
    {VEC_LANE(0), VEC_LANE(1)},
    {VEC_LANE(2)},
    {VEC_LANE(0), VEC_LANE(2)},
    {VEC_LANE(1), VEC_LANE(2)},
    {VEC_LANE(0), VEC_LANE(1), VEC_LANE(2)},
    {VEC_LANE(3)},
    {VEC_LANE(0), VEC_LANE(3)},
    {VEC_LANE(1), VEC_LANE(3)},
    {VEC_LANE(0), VEC_LANE(1), VEC_LANE(3)},
    {VEC_LANE(2), VEC_LANE(3)},
    {VEC_LANE(0), VEC_LANE(2), VEC_LANE(3)},
    {VEC_LANE(1), VEC_LANE(2), VEC_LANE(3)},
    {VEC_LANE(0), VEC_LANE(1), VEC_LANE(2), VEC_LANE(3)},
};

#if defined(LATTICE_BACKEND) // the path of a header: the proofs have their own
#include LATTICE_BACKEND
#elif defined(LATTICE_SCALAR)
#include "scalar.h"
#elif defined(__wasm_simd128__)
#include "simd128.h"
#elif defined(__AVX2__)
#include "avx2.h"
#elif defined(__aarch64__)
#include "neon.h"
#else
#error "Enable SIMD128, AVX2 or AArch64 NEON, or define LATTICE_SCALAR."
#endif

enum { LANES16 = VEC_BYTES / 2, LANES32 = VEC_BYTES / 4, LANES64 = VEC_BYTES / 8, VEC_SLACK = 16 };

#ifndef VEC_HAS_ROTATE
VEC_SHIFT(u64_rotl, vec_or(u64_shl(a, bits), u64_shr(a, 64 - bits)))
#endif

#ifndef VEC_HAS_STORE_PAIRS
INLINE void u64_store_pairs(uint8_t *p, size_t stride, vec a, vec b) {
  u64_store_lanes(p, stride, a);
  u64_store_lanes(p + 8, stride, b);
}
#endif

// A vec to which many i16_dots are added.
#ifndef VEC_HAS_DOT_SUM
typedef vec dot_sum;
INLINE dot_sum dot_sum_of(vec a) { return a; }
INLINE dot_sum dot_sum_add(dot_sum sum, vec a, vec b) { return i32_add(sum, i16_dot(a, b)); }
INLINE vec dot_sum_value(dot_sum sum) { return sum; }
#endif

// Lanes of `a` where `mask` is all ones, and of `b` where it is zero.
INLINE vec vec_choose(vec mask, vec a, vec b) {
  return vec_or(vec_and(a, mask), vec_andnot(b, mask));
}

// Lane j of a gather is the four bytes at offsets[j]. Offsets ascend, and four in a row span at
// most 12 bytes. It may read VEC_SLACK bytes from any of them.
typedef struct {
  vec bytes;                              // each lane's, counted from its start
  uint32_t starts[DIVIDE_UP(LANES32, 4)]; // of each four lanes
} gather;

INLINE gather gather_plan(const uint32_t offsets[LANES32]) {
  gather plan;
  uint32_t bytes[LANES32];
  for (size_t j = 0; j < LANES32; j++) {
    plan.starts[j / 4] = offsets[j - j % 4];
    bytes[j] = VEC_LANE(0) + 0x01010101u * (offsets[j] - plan.starts[j / 4]);
  }
  plan.bytes = vec_load(bytes);
  return plan;
}

INLINE vec i32_gather(const uint8_t *p, gather plan) {
  return i32_pick(p, plan.starts, plan.bytes);
}

// The sum of the lanes, modulo 2^32.
INLINE int32_t i32_total(vec a) {
  uint32_t lanes[LANES32], total = 0;
  vec_store(lanes, a);
  UNROLL for (size_t j = 0; j < LANES32; j++) total += lanes[j];
  return (int32_t)total;
}

// A splat to make ahead of a loop. V8 rebuilds a literal vector from two 64-bit halves at each use,
// but keeps one that came from memory in a register.
INLINE vec i32_constant(int32_t x) {
#ifdef __wasm_simd128__
  volatile int32_t stored = x;
  return i32_splat(stored);
#else
  return i32_splat(x);
#endif
}

#endif
