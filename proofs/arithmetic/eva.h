// What a harness for Frama-C's Eva includes first: the backend, and the words of the contracts.
//
// A harness fills memory with every value at once, and calls one function. Eva keeps only the
// values that the function requires, so the inputs are those of the contract and no fewer.
#ifndef LATTICE_EVA_H
#define LATTICE_EVA_H

#include <__fc_builtin.h>
#include <stdint.h>
#include <string.h>

#define LATTICE_BACKEND "../../proofs/arithmetic/backend.h"

// What Frama-C does not know, or not as a constant.
#define _Alignas(bytes)
#define __builtin_fabs(x) ((x) < 0 ? -(x) : (x))
#define LENGTH4(x) (((x) > 0) + ((x) > 1) + ((x) > 3) + ((x) > 7))
#define LENGTH16(x) (LENGTH4(x) + LENGTH4((x) >> 4) + LENGTH4((x) >> 8) + LENGTH4((x) >> 12))
#define __builtin_clz(x) (32 - LENGTH16(x) - LENGTH16((x) >> 16))
#define __builtin_ctz(x) (31 - __builtin_clz((x) & -(x)))

// clang-format off

// Each of the values is at most `bound` in magnitude. So is each lane of a vec, and each of the
// first `count` 32-bit lanes at a pointer.
#define WITHIN(values, bound) \subset(values, (-(bound) .. (bound)))
#define VEC_BOUNDED(x, bound) WITHIN((x).i32[0 .. 3], bound)
#define BOUNDED(lanes, count, bound)                                                               \
  (\initialized((int32_t *)(lanes) + (0 .. (count) - 1)) &&                                        \
   WITHIN(((int32_t *)(lanes))[0 .. (count) - 1], bound))

// `holds` for each index below `count`. Eva follows only one range at a time, so this is a list.
#define UP_TO_8(count, holds, ...)                                                                 \
  ((count) <= 8 &&                                                                                 \
   (0 < (count) ==> holds(0, __VA_ARGS__)) && (1 < (count) ==> holds(1, __VA_ARGS__)) &&           \
   (2 < (count) ==> holds(2, __VA_ARGS__)) && (3 < (count) ==> holds(3, __VA_ARGS__)) &&           \
   (4 < (count) ==> holds(4, __VA_ARGS__)) && (5 < (count) ==> holds(5, __VA_ARGS__)) &&           \
   (6 < (count) ==> holds(6, __VA_ARGS__)) && (7 < (count) ==> holds(7, __VA_ARGS__)))

// A factor's limbs are within NEAR_BOUND and FAR_BOUND.
#define LIMBS_WITHIN(x, bound)                                                                     \
  (WITHIN(x.i16[0], bound) && WITHIN(x.i16[1], bound) && WITHIN(x.i16[2], bound) &&                \
   WITHIN(x.i16[3], bound) && WITHIN(x.i16[4], bound) && WITHIN(x.i16[5], bound) &&                \
   WITHIN(x.i16[6], bound) && WITHIN(x.i16[7], bound))
#define FACTOR_BOUNDED(w) (LIMBS_WITHIN((w).near, NEAR_BOUND) && LIMBS_WITHIN((w).far, FAR_BOUND))
#define FACTORS_BOUNDED(first, count)                                                              \
  (\initialized((factor *)(first) + (0 .. (count) - 1)) &&                                         \
   FACTOR_BOUNDED(((factor *)(first))[0 .. (count) - 1]))

// So are those of `count` ntt_factors in a row, or of those that `count` pointers point to.
#define PREPARED(polys, count) FACTORS_BOUNDED(polys, (count) * NTT_VECS)
#define POINTS_TO_PREPARED(j, pointers) PREPARED((pointers)[j], 1)
#define EACH_PREPARED(pointers, count) UP_TO_8(count, POINTS_TO_PREPARED, pointers)

// clang-format on

#define ANY(object) Frama_C_make_unknown((char *)&(object), sizeof(object))

// A contract that nothing satisfies would prove anything, so the proof fails unless it gets here.
#define REACHABLE() Frama_C_show_each_reachable(0)

#endif
