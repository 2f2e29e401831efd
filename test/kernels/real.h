// The operations of simd/real.h, for vec.c.
#include "../../wasm-src/simd/real.h"

static const double REAL_EDGES[] = {
    0, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp-1, 1, 1 + 0x1p-52, 1.0 / 3, ROUNDER, 0x1p500};

// Each of those, and the negative of each but zero.
enum { REAL_COUNT = 2 * COUNT(REAL_EDGES) - 1 };

INLINE double real_edge(int32_t turn) {
  const int32_t i = turn % REAL_COUNT + 1;
  return i % 2 ? REAL_EDGES[i / 2] : -REAL_EDGES[i / 2];
}

INLINE uint64_t bits_of(double x) { return load64(&x); }

#define EXPECT_REAL(operation, value) EXPECT(real_bits(operation), u64, bits_of(value))

static void every_pair_of_real_edges(void) {
  FOR(first, REAL_COUNT) FOR(second, REAL_COUNT) {
    double a[LANES64], b[LANES64];
    lanes r;
    FOR(j, LANES64) a[j] = real_edge(first + j), b[j] = real_edge(second + 3 * j);
    real x = real_load(a), y = real_load(b);
    EXPECT(real_lt(x, y), u64, -(a[j] < b[j]));
    EXPECT_REAL(real_splat(a[0]), a[0]);
    EXPECT_REAL(real_from(vec_load(a)), a[j]);
    EXPECT_REAL(x + y, a[j] + b[j]);
    EXPECT_REAL(x - y, a[j] - b[j]);
    EXPECT_REAL(x * y, a[j] * b[j]);
    EXPECT_REAL(real_add_exact(x, y, real_splat(2)), a[j] + 2 * b[j]);
  }
}

static void conversions_at_their_edges(void) {
  FOR(turn, edge_count(4)) {
    const lanes a = edgy_lanes(4, turn, 7);
    double halves[LANES32];
    lanes r;
    EXPECT_REAL(real_load_i32(a.i32), a.i32[j]);
    FOR(j, LANES32) halves[j] = a.i32[j] + 0.5; // a tie goes to the even side
    EXPECT(i32_round(real_load(halves), real_load(halves + LANES64), real_splat(ROUNDER)), u32,
           a.u32[j] + a.u32[j] % 2);
  }
}

static void real_lanes_move(void) {
  real x[4];
  lanes r;
  FOR(v, 4) {
    double numbers[LANES64];
    FOR(j, LANES64) numbers[j] = v * LANES64 + j;
    x[v] = real_load(numbers);
  }
  real_transpose(x);
  FOR(v, 4) { EXPECT_REAL(x[v], 4 * j + v); }
  real_untranspose(x);
  FOR(v, 4) { EXPECT_REAL(x[v], v * LANES64 + j); }
  real_unzip(x);
  FOR(v, 2) { EXPECT_REAL(x[v], 2 * j + v); }
  real_zip(x);
  FOR(v, 2) { EXPECT_REAL(x[v], v * LANES64 + j); }
}
