// Every operation of simd/vec.h, lane by lane, at the edges of each width. The proofs rest on this.
#include "check.h"

typedef union {
  uint8_t bytes[VEC_BYTES];
  int8_t i8[VEC_BYTES];
  int16_t i16[LANES16];
  int32_t i32[LANES32];
  uint32_t u32[LANES32];
  uint64_t u64[LANES64];
} lanes;

// Zero, and where 8 and 16 bits end with a sign and without, each with its neighbours.
static const int16_t EDGES[] = {0,      1,      -1,     2,       -2,     0x7f,  -0x7f,
                                0x80,   -0x80,  0x81,   -0x81,   0xff,   -0xff, 0x100,
                                -0x100, 0x7ffe, 0x7fff, -0x7fff, -0x8000};
static const int32_t WIDE_EDGES[] = {0, 1, -1, INT32_MAX, INT32_MIN};

// A byte takes every value. Each half of a wider lane takes every edge.
INLINE int32_t edge_count(size_t size) {
  const size_t halves = size == 4 ? COUNT(EDGES) : COUNT(WIDE_EDGES);
  return size == 1 ? 256 : (int32_t)(halves * halves);
}

// Lanes of 1, 4 or 8 bytes. As `turn` counts up, each takes every edge, out of step with the rest.
KERNEL lanes edgy_lanes(size_t size, int32_t turn, int32_t step) {
  lanes x;
  FOR(j, VEC_BYTES / size) {
    const size_t edge = (size_t)((turn + j * step) % edge_count(size));
    if (size == 1) x.bytes[j] = (uint8_t)edge;
    FOR(half, 2) {
      if (size == 4) x.i16[2 * j + half] = EDGES[half ? edge / COUNT(EDGES) : edge % COUNT(EDGES)];
      if (size == 8) {
        x.i32[2 * j + half] =
            WIDE_EDGES[half ? edge / COUNT(WIDE_EDGES) : edge % COUNT(WIDE_EDGES)];
      }
    }
  }
  return x;
}

KERNEL lanes random_lanes(void) {
  lanes x;
  FOR(j, LANES32) x.u32[j] = random_word();
  return x;
}

INLINE int32_t clamped(int32_t x, int32_t most) { return MAX(MIN(x, most), -most - 1); }

// Lane j of `operation`, read as `type`, is `value`, wrapped.
#define EXPECT(operation, type, value)                                                             \
  vec_store(&r, operation);                                                                        \
  FOR(j, COUNT(r.type)) {                                                                          \
    checked = true;                                                                                \
    if (r.type[j] != (__typeof__(r.type[0]))(value)) fail(#operation, j);                          \
  }

KERNEL void check_arithmetic(lanes a, lanes b) {
  vec x = vec_load(&a), y = vec_load(&b);
  lanes r;
  EXPECT(vec_and(x, y), bytes, a.bytes[j] & b.bytes[j]);
  EXPECT(vec_or(x, y), bytes, a.bytes[j] | b.bytes[j]);
  EXPECT(vec_xor(x, y), bytes, a.bytes[j] ^ b.bytes[j]);
  EXPECT(vec_andnot(x, y), bytes, a.bytes[j] & ~b.bytes[j]);
  EXPECT(vec_choose(i32_gt(x, y), x, y), i32, MAX(a.i32[j], b.i32[j]));
  EXPECT(i8_add(x, y), i8, a.i8[j] + b.i8[j]);
  EXPECT(i8_sub(x, y), i8, a.i8[j] - b.i8[j]);
  EXPECT(i16_add(x, y), i16, a.i16[j] + b.i16[j]);
  EXPECT(i16_sub(x, y), i16, a.i16[j] - b.i16[j]);
  EXPECT(i16_max(x, y), i16, MAX(a.i16[j], b.i16[j]));
  EXPECT(i16_gt(x, y), i16, -(a.i16[j] > b.i16[j]));
  EXPECT(i16_abs(x), i16, plain_abs(a.i16[j]));
  EXPECT(i16_dot(x, y), i32,
         (int64_t)a.i16[2 * j] * b.i16[2 * j] + a.i16[2 * j + 1] * b.i16[2 * j + 1]);
  EXPECT(dot_sum_value(dot_sum_add(dot_sum_of(y), x, y)), u32,
         b.u32[j] + (int64_t)a.i16[2 * j] * b.i16[2 * j] + a.i16[2 * j + 1] * b.i16[2 * j + 1]);
#ifdef VEC_HAS_HIGH_PRODUCT
  EXPECT(i32_mul_high(x, y), i32, MIN(((int64_t)a.i32[j] * b.i32[j] + (1 << 30)) >> 31, INT32_MAX));
  EXPECT(i32_less_product(vec_xor(x, y), x, y), u32, (a.u32[j] ^ b.u32[j]) - a.u32[j] * b.u32[j]);
#endif
  EXPECT(i32_add(x, y), u32, a.u32[j] + b.u32[j]);
  EXPECT(i32_sub(x, y), u32, a.u32[j] - b.u32[j]);
  EXPECT(i32_mul(x, y), u32, a.u32[j] * b.u32[j]);
  EXPECT(i32_min(x, y), i32, MIN(a.i32[j], b.i32[j]));
  EXPECT(i32_max(x, y), i32, MAX(a.i32[j], b.i32[j]));
  EXPECT(i32_gt(x, y), i32, -(a.i32[j] > b.i32[j]));
  EXPECT(i32_eq(x, y), i32, -(a.i32[j] == b.i32[j]));
  EXPECT(i32_abs(x), i32, plain_abs(a.i32[j]));
  EXPECT(u64_add(x, y), u64, a.u64[j] + b.u64[j]);
#ifndef LATTICE_BACKEND
  EXPECT(u64_sub(x, y), u64, a.u64[j] - b.u64[j]);
  EXPECT(i64_gt(u64_shr(x, 1), u64_shr(y, 1)), u64, -(a.u64[j] / 2 > b.u64[j] / 2));
#endif
  uint32_t total = 0;
  FOR(j, LANES32) total += a.u32[j];
  CHECK(i32_total(x) == (int32_t)total, total);
}

KERNEL void check_shifts(lanes a, int32_t bits) {
  vec x = vec_load(&a);
  lanes r;
  EXPECT(i32_shl(x, bits % 32), u32, a.u32[j] << bits % 32);
  EXPECT(i32_shr(x, bits % 32), i32, a.i32[j] >> bits % 32);
  EXPECT(u32_shr(x, bits % 32), u32, a.u32[j] >> bits % 32);
  EXPECT(u64_shl(x, bits), u64, a.u64[j] << bits);
  EXPECT(u64_shr(x, bits), u64, a.u64[j] >> bits);
#ifdef VEC_HAS_BYTE_MOVES
  EXPECT(u16_shr(x, bits % 16), i16, (uint16_t)a.i16[j] >> bits % 16);
#endif
  if (bits == 0) return;
  EXPECT(u64_rotl(x, bits), u64, a.u64[j] << bits | a.u64[j] >> (64 - bits));
}

// Lane i of a followed by b.
#define JOINED(type, i) ((size_t)(i) < COUNT(a.type) ? a : b).type[(i) % COUNT(a.type)]

KERNEL void check_movement(lanes a, lanes b) {
  vec x = vec_load(&a), y = vec_load(&b);
  lanes r;
  EXPECT(i16_splat(a.i16[0]), i16, a.i16[0]);
  EXPECT(i32_splat(a.i32[0]), i32, a.i32[0]);
  EXPECT(i32_constant(a.i32[0]), i32, a.i32[0]);
  EXPECT(u64_splat(a.u64[0]), u64, a.u64[0]);
  EXPECT(vec_reverse(x), bytes, a.bytes[VEC_BYTES - 1 - j]);
  EXPECT(i16_load_i8(a.i8 + 1), i16, a.i8[j + 1]);
  EXPECT(i32_load_i16(a.i16 + 1), i32, a.i16[j + 1]);
  EXPECT(i8_widen_low(x), i16, a.i8[j]);
  EXPECT(i8_widen_high(x), i16, a.i8[LANES16 + j]);
  EXPECT(i16_widen_low(x), i32, a.i16[j]);
  EXPECT(i16_widen_high(x), i32, a.i16[LANES32 + j]);
  EXPECT(i8_narrow(x, y), i8, clamped(JOINED(i16, j), INT8_MAX));
  EXPECT(i16_narrow(x, y), i16, clamped(JOINED(i32, j), INT16_MAX));
  EXPECT(i32_zip_low(x, y), i32, (j % 2 ? b : a).i32[j / 2]);
  EXPECT(i32_zip_high(x, y), i32, (j % 2 ? b : a).i32[(LANES32 + j) / 2]);
  EXPECT(i32_evens(x, y), i32, JOINED(i32, 2 * j));
  EXPECT(i32_odds(x, y), i32, JOINED(i32, 2 * j + 1));
#ifdef VEC_HAS_BYTE_MOVES
  EXPECT(u8_narrow(x, y), bytes, MAX(MIN(JOINED(i16, j), UINT8_MAX), 0));
  EXPECT(i8_zip_low(x, y), i8, (j % 2 ? b : a).i8[j / 2]);
  EXPECT(i8_zip_high(x, y), i8, (j % 2 ? b : a).i8[(VEC_BYTES + j) / 2]);
  UNROLL FOR(count, VEC_BYTES + 1) {
    EXPECT(vec_rotate_bytes(x, (size_t)count), bytes, a.bytes[(VEC_BYTES + j - count) % VEC_BYTES]);
  }
#endif
  uint32_t signs = 0;
  FOR(j, LANES32) signs |= (uint32_t)(a.i32[j] < 0) << j;
  CHECK(i32_signs(x) == signs, signs);
}

static const size_t SIZES[] = {1, 4, 8};

static void every_pair_of_edges_in_every_lane(void) {
  FOR(s, COUNT(SIZES)) FOR(first, edge_count(SIZES[s])) FOR(second, edge_count(SIZES[s])) {
    lanes a = edgy_lanes(SIZES[s], first, 7), b = edgy_lanes(SIZES[s], second, 23);
    check_arithmetic(a, b);
    check_movement(a, b);
  }
}

static void every_shift_of_every_edge(void) {
  FOR(s, COUNT(SIZES)) FOR(turn, edge_count(SIZES[s])) FOR(bits, 64) {
    check_shifts(edgy_lanes(SIZES[s], turn, 7), bits);
  }
}

static void random_values(void) {
  FOR(trial, 5000) {
    lanes a = random_lanes(), b = random_lanes();
    check_arithmetic(a, b);
    check_movement(a, b);
    check_shifts(a, trial % 64);
  }
}

static void compress_with_every_mask(void) {
  lanes a = {0}, r;
  FOR(mask, 1 << LANES32) {
    FOR(j, LANES32) a.u32[j] = random_word();
    vec_store(&r, i32_compress(vec_load(&a), (uint32_t)mask));
    size_t kept = 0;
    FOR(j, LANES32) if (mask >> j & 1) CHECK(r.u32[kept++] == a.u32[j], mask);
  }
}

static void memory_at_any_alignment(void) {
  FOR(trial, 2000) {
    uint8_t from[128], to[128] = {0}, *start = from + trial % 32;
    FOR(i, sizeof from) from[i] = (uint8_t)random_word();
    uint32_t offsets[LANES32], offset = random_word() % 8;
    FOR(j, LANES32) offsets[j] = offset, offset += random_word() % 5;
    size_t gap = 16 + random_word() % 8, at = random_word() % 32;
    lanes r;
    EXPECT(vec_load(start), bytes, start[j]);
    EXPECT(i32_gather(start, gather_plan(offsets)), u32, load32(start + offsets[j]));
    EXPECT(u64_load_lanes(start, gap), u64, load64(start + j * gap));
    u64_store_lanes(to + at, gap, vec_load(start));
    FOR(i, sizeof to) {
      size_t j = (i - at) / gap, byte = (i - at) % gap;
      CHECK(to[i] == (j < LANES64 && byte < 8 ? start[8 * j + byte] : 0), i);
    }
    u64_store_pairs(to + at, gap, vec_load(start + 1), vec_load(start + 2));
    FOR(i, sizeof to) {
      size_t j = (i - at) / gap, byte = (i - at) % gap;
      CHECK(to[i] == (j < LANES64 && byte < 16 ? start[1 + byte / 8 + 8 * j + byte % 8] : 0), i);
    }
    memset(to, 0, sizeof to);
    vec_store(to + at, vec_load(start));
    FOR(i, sizeof to) CHECK(to[i] == (i - at < VEC_BYTES ? start[i - at] : 0), i);
  }
}

#ifndef LATTICE_BACKEND // the proofs' backend has no doubles
#include "real.h"
#endif

static void run_tests(void) {
  RUN(every_pair_of_edges_in_every_lane);
  RUN(every_shift_of_every_edge);
  RUN(random_values);
  RUN(compress_with_every_mask);
  RUN(memory_at_any_alignment);
#ifndef LATTICE_BACKEND
  RUN(every_pair_of_real_edges);
  RUN(conversions_at_their_edges);
  RUN(real_lanes_move);
#endif
}
