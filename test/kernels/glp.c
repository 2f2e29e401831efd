#include "../../wasm-src/schemes/glp/glp.c"

#include "../../proofs/specs/glp.h"
#include "ntt.h"

static void high_part_of_every_residue(void) {
  for (int32_t first = 0; first < Q; first += N) {
    int32_t w[N], high[N];
    FOR(i, N) w[i] = unreduced(first + i, first / N);
    round_high_parts(high, w);
    FOR(i, N) CHECK(high[i] == plain_high(first + i), first + i);
  }
}

static void hints_of_every_residue(void) {
  static options lists[N];
  for (int32_t first = 0; first < Q; first += N) {
    int32_t u[N], hints[N], high[N], w[N], z2[N], longest = 0;
    FOR(i, N) {
      plain_options(&lists[i], first + i);
      longest = MAX(longest, lists[i].length);
    }
    FOR(entry, longest) {
      // The signer, with z2 at one end or the other of the values that lead to this entry.
      FOR(i, N) {
        int32_t hint = MIN(entry, lists[i].length - 1);
        z2[i] = i % 2 ? lists[i].from[hint] : lists[i].from[hint + 1] - 1;
        u[i] = unreduced(first + i, first / N);
        w[i] = u[i] + z2[i];
      }
      round_make_hints(hints, w, z2);
      FOR(i, N) CHECK(hints[i] == MIN(entry, lists[i].length - 1), first + i);
      CHECK(round_use_hints(high, hints, u), first);
      FOR(i, N) CHECK(high[i] == lists[i].high[MIN(entry, lists[i].length - 1)], first + i);
    }
  }
}

// A refusal takes a whole call, so a quick run tries both sides of each change of list, and a
// sample between.
static void hints_past_the_list_are_refused(void) {
  static int32_t u[N], hints[N], high[N];
  options list, next;
  plain_options(&next, 0);
  bool changed = true;
  for (int32_t x = 0, skip = 0; x < Q; x++) {
    list = next;
    plain_options(&next, x + 1);
    bool changes = next.length != list.length || next.high[0] != list.high[0];
    if (changed || changes || skip-- == 0) {
      skip = 128 * ((int32_t)stride() - 1);
      for (int32_t hint = list.length; hint < 4; hint++) {
        memset(hints, 0, sizeof hints);
        memset(u, 0, sizeof u);
        u[x % N] = unreduced(x, x);
        hints[x % N] = hint;
        CHECK(!round_use_hints(high, hints, u), x);
      }
    }
    changed = changes;
  }
}

// Keys of one sign, under challenges of one sign, fill every run of terms to its limit.
static void products_of_extreme_keys(void) {
  static int32_t s[2 * N], c[N], y[2 * N], z[2 * N];
  FOR(first, PATTERNS) FOR(second, PATTERNS) FOR(signs, 3) {
    challenge chosen = {0};
    uint32_t rotations[WEIGHT];
    int64_t expected[2 * N] = {0};
    FOR(t, WEIGHT) challenge_append(&chosen, 2 * t + random_word() % 2, signs < 2 ? signs : t % 2);
    challenge_coefficients(c, N, &chosen);
    sparse_rotations(rotations, &chosen, N, false);
    fill(s, N, first, 1), fill(s + N, N, second, 1), fill(y, 2 * N, PATTERNS - 1, 1 << LOG_K);
    keep_secrets(s);
    FOR(piece, N / PIECE) sparse_add(z, rotations, y, piece * PIECE);
    FOR(half, 2) plain_product(expected + half * N, c, s + half * N, N);
    FOR(i, 2 * N) CHECK(z[i] == expected[i] + y[i], i);
  }
}

static void run_tests(void) {
  lattice_setup(0);
  RUN(factors_are_right_and_within_their_bounds);
  RUN(products_of_extreme_polynomials);
  RUN(products_of_extreme_keys);
  RUN(high_part_of_every_residue);
  RUN(hints_of_every_residue);
  RUN(hints_past_the_list_are_refused);
}
