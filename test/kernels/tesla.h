// What Bai–Galbraith and ring-TESLA share, for the set that was included first.
#include "../../proofs/specs/tesla.h"
#include "check.h"

// Bai–Galbraith has 2^29 residues. A quick run takes all that are near an edge, and a sample.
INLINE bool passes_over(int32_t first) {
  return Q > 1 << 28 && (uint32_t)first / M % stride() != 0 && plain_stable(first, 16 * L);
}

static void high_part_of_every_residue(void) {
  for (int32_t first = -HALF, turn = 0; first <= HALF; first += M, turn++) {
    if (passes_over(first)) continue;
    residues v, high;
    FOR(i, M) v[i] = MIN(first + i, HALF) + (turn % 3 - 1) * (MOST_UNREDUCED / Q) * Q;
    round_centre(v, M);
    round_high_parts(high, v);
    FOR(i, M) {
      int32_t x = MIN(first + i, HALF);
      CHECK(v[i] == x && high[i] == plain_high(x) + plain_high(HALF), x);
    }
  }
}

// The signer does not reduce w = v − E·c, which may then be up to L past ±Q/2.
static void acceptance_of_every_residue(void) {
  static residues w, lone;
  for (int32_t first = -HALF - L; first <= HALF + L; first += M) {
    if (passes_over(first)) continue;
    FOR(i, M) {
      int32_t x = MIN(first + i, HALF + L);
      bool stable = plain_stable(plain_abs(x) > HALF ? (int32_t)plain_centred(x, Q) : x, L);
      w[i] = stable ? x : 0;
      if (stable) continue;
      lone[i] = x;
      CHECK(!round_is_stable(lone, M), x);
      lone[i] = 0;
    }
    CHECK(round_is_stable(w, M), first);
  }
}

KERNEL int32_t plain_largest_sum(const int16_t *row) {
  bool taken[N] = {0};
  int32_t sum = 0;
  FOR(t, OMEGA) {
    int32_t best = -1;
    FOR(i, N) if (!taken[i] && (best < 0 || plain_abs(row[i]) > plain_abs(row[best]))) best = i;
    taken[best] = true;
    sum += (int32_t)plain_abs(row[best]);
  }
  return sum;
}

static void sum_of_the_largest_magnitudes(void) {
  static const int32_t bounds[] = {0, 1, 2, 127, 128, 14 * SIGMA};
  static const int32_t counts[] = {1, OMEGA - 1, OMEGA, OMEGA + 1, N};
  FOR(pattern, PATTERNS) FOR(b, COUNT(bounds)) FOR(k, COUNT(counts)) {
    int32_t values[N];
    int16_t row[ROW_LENGTH] = {0};
    fill(values, N, PATTERNS - 1, bounds[b] / 2);
    fill(values + (b % 2 ? 0 : N - counts[k]), counts[k], pattern, bounds[b]);
    FOR(i, N) row[i] = (int16_t)values[i];
    CHECK(sample_largest_sum(row) == plain_largest_sum(row), bounds[b]);
  }
}

static void a_row_is_kept_at_its_limit_and_not_past_it(void) {
  static const uint8_t seed[SEED_BYTES] = {9};
  int16_t row[ROW_LENGTH];
  FOR(index, 8) {
    CHECK(sample_row(row, seed, index, INT16_MAX), index);
    int32_t sum = plain_largest_sum(row);
    CHECK(sample_row(row, seed, index, sum) && plain_largest_sum(row) == sum, index);
    CHECK(sample_row(row, seed, index, sum - 1) && plain_largest_sum(row) < sum, index);
  }
}

static void z_is_short_to_its_last_coefficient(void) {
  FOR(i, N) FOR(k, 4) {
    short_vector z = {0};
    z[i] = (k % 2 ? -1 : 1) * (B - U + k / 2);
    CHECK(is_short(z, N) == (k < 2), i);
  }
}

static void run_tesla_tests(void) {
  RUN(high_part_of_every_residue);
  RUN(acceptance_of_every_residue);
  RUN(sum_of_the_largest_magnitudes);
  RUN(a_row_is_kept_at_its_limit_and_not_past_it);
  RUN(z_is_short_to_its_last_coefficient);
}
