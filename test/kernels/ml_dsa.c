#include "../../wasm-src/schemes/ml-dsa/ml_dsa.c"

#include "../../proofs/specs/ml_dsa.h"
#include "../../proofs/specs/ntt.h"
#include "ntt.h"

#define EACH_SET(index) FOR(index, COUNT(SETS)) if (lattice_setup(index) == DONE)

// The first two sets have both values of γ2.
#define EACH_GAMMA2(index) FOR(index, 2) if (lattice_setup(index) == DONE)

static void power2round_of_every_residue(void) {
  for (int32_t first = 0; first < Q; first += N) {
    int32_t t[N], t0[N];
    FOR(i, N) t[i] = MIN(first + i, Q - 1);
    round_power2(t, t0, N);
    FOR(i, N) {
      parts r = plain_power2round(MIN(first + i, Q - 1));
      CHECK(t[i] == r.high && t0[i] == r.low, first + i);
    }
  }
}

static void decompose_and_use_hint_of_every_residue(void) {
  enum { HINTS = 48 };
  EACH_GAMMA2(index) {
    uint8_t encoded[128] = {0};
    FOR(i, HINTS) encoded[i] = (uint8_t)i;
    FOR(row, set.k) encoded[set.omega + row] = HINTS;
    for (int32_t first = 0; first < Q; first += HINTS) {
      int32_t high[HINTS], low[HINTS], hinted[HINTS];
      FOR(i, HINTS) low[i] = unreduced(first + i, first / HINTS);
      round_decompose(high, low, HINTS);
      memcpy(hinted, high, sizeof high);
      CHECK(round_use_hints(hinted, low, encoded), first);
      FOR(i, HINTS) {
        parts r = plain_decompose((first + i) % Q);
        CHECK(high[i] == r.high && low[i] == r.low, first + i);
        CHECK(hinted[i] == plain_use_hint(true, (first + i) % Q), first + i);
      }
    }
  }
}

// Algorithm 39: whether moving by less than 2γ2 from the middle of a bucket changes the high bits.
static void make_hint_of_every_residue(void) {
  EACH_GAMMA2(index) FOR(high, (Q - 1) / (2 * set.gamma2)) {
    for (int32_t first = 1 - 2 * set.gamma2; first < 2 * set.gamma2; first += N) {
      int32_t h[N], r0[N], ct0[N], w1[N];
      FOR(i, N) r0[i] = first, ct0[i] = i, w1[i] = high;
      int32_t count = round_make_hints(h, r0, ct0, w1, N);
      FOR(i, N) {
        int32_t r = (high * 2 * set.gamma2 + first + i + Q) % Q;
        CHECK(h[i] == -(plain_decompose(r).high != high), r);
        count += h[i];
      }
      CHECK(count == 0, first);
    }
  }
}

// On SIMD128 these are the sliced ones, which no other module has.
static void sponges_give_what_one_sponge_does(void) {
  enum { BLOCKS = 3 };
  FOR(trial, 64) {
    const xof kinds[] = {SHAKE128, SHAKE256, TURBOSHAKE128}, kind = kinds[trial % 3];
    const size_t seed_size = 8 * (random_word() % 16);
    uint8_t seed[128], found[SPONGES][RATE_128 + SQUEEZE_SLACK];
    counter counters[SPONGES];
    sponge each[SPONGES];
    sponges all;
    FOR(i, sizeof seed) seed[i] = (uint8_t)random_word();
    FOR(j, SPONGES) {
      counters[j] = (uint16_t)random_word();
      sponge_start(&each[j], kind);
      sponge_absorb(&each[j], seed, seed_size);
      sponge_absorb(&each[j], &counters[j], NONCE_BYTES);
      sponge_pad(&each[j], SHAKE_SUFFIX);
    }
    sponges_start(&all, kind, seed, seed_size, vec_load(counters), NONCE_BYTES);
    FOR(block, BLOCKS) {
      sponges_squeeze(&all, kind, found[0], sizeof found[0]);
      FOR(j, SPONGES) CHECK(equal(found[j], sponge_squeeze(&each[j]), kind.rate), trial);
    }
  }
}

// Those that the mask leaves out must stay as they were.
static void every_choice_of_sponges_finishes_as_each_does_alone(void) {
  static uint8_t inputs[MAX_BATCH][3 * RATE_128];
  FOR(mask, 1 << MAX_BATCH) {
    const xof kind = mask % 3 ? SHAKE256 : TURBOSHAKE128;
    sponge together[MAX_BATCH], alone[MAX_BATCH];
    unread rest[MAX_BATCH];
    FOR(j, MAX_BATCH) {
      FOR(i, sizeof inputs[j]) inputs[j][i] = (uint8_t)random_word();
      const size_t size = j % 2 ? random_word() % sizeof inputs[j] : 2 * kind.rate - j / 4;
      const size_t head = random_word() % (size + 1);
      sponge_start(&together[j], kind);
      sponge_absorb(&together[j], inputs[j], head);
      rest[j] = (unread){inputs[j] + head, size - head};
      alone[j] = together[j];
      if (!(mask >> j & 1)) continue;
      sponge_absorb(&alone[j], rest[j].bytes, rest[j].size);
      sponge_pad(&alone[j], SHAKE_SUFFIX);
      sponge_squeeze(&alone[j]);
    }
    finish_each(together, rest, (uint32_t)mask);
    FOR(j, MAX_BATCH) CHECK(equal(together[j].state, alone[j].state, 8 * KECCAK_WORDS), mask);
  }
}

// No seed is known for which an entry of Â needs a sixth block. These ranges reject far more than q
// does, so that the sponges need many blocks, and not all the same number.
static void polynomials_that_reject_many_candidates(void) {
  FOR(trial, 64) {
    const int32_t range = Q - trial * 65000;
    const size_t count = 1 + (size_t)trial % SPONGES;
    const uint64_t seed = random_word();
    candidates found[SPONGES];
    sponges all;
    sponges_start(&all, SHAKE128, (const uint8_t *)&seed, 8, consecutive_counters(0), NONCE_BYTES);
    keep_candidates(found, count, &all, RATE_128, (uniform){24, 23, range, 0});
    FOR(j, count) {
      sponge one;
      sponge_start(&one, SHAKE128);
      sponge_absorb(&one, &seed, 8);
      sponge_absorb(&one, &j, NONCE_BYTES);
      sponge_pad(&one, SHAKE_SUFFIX);
      for (size_t kept = 0; kept < N;) {
        const uint8_t *block = sponge_squeeze(&one);
        for (size_t at = 0; at < RATE_128 && kept < N; at += 3) {
          const int32_t value = (int32_t)(load32(block + at) & 0x7fffff);
          if (value >= range) continue;
          CHECK(found[j][kept] == value, trial);
          kept++;
        }
      }
    }
  }
}

// Â is drawn in the transform's domain, so it is there that its limbs can be extreme.
static void products_with_an_extreme_matrix(void) {
  static const int32_t entries[] = {Q - 1, 0x7f7fff, 0x7f8000, 0};
  static int32_t y[(MAX_L + 1) * N], y_hat[MAX_L + 1][N], a_hat[MAX_K][N], w[MAX_K * N];
  EACH_SET(index) FOR(pattern, PATTERNS) {
    FOR(j, set.l + 1) {
      fill(y + j * N, N, pattern, set.gamma1);
      plain_ntt(y_hat[j], y + j * N);
    }
    FOR(r, set.k) {
      FOR(i, N) a_hat[r][i] = entries[r < 3 ? (size_t)r : random_word() % COUNT(entries)];
      FOR(j, set.l + 1) ntt_of_values(&public_key.matrix[r * (set.l + 1) + j], a_hat[r]);
    }
    const ntt_factor *prepared = NULL;
    for (cache.uses = 0; !prepared;) prepared = matrix_factors();
    FOR(way, 2) {
      matrix_multiply(w, way ? prepared : NULL, y, set.l + 1u);
      FOR(r, set.k) {
        int32_t w_hat[N];
        plain_ntt(w_hat, w + r * N);
        FOR(i, N) {
          int64_t sum = 0;
          FOR(j, set.l + 1) sum += (int64_t)a_hat[r][i] * y_hat[j][i];
          CHECK(w_hat[i] == sum % Q, index);
        }
      }
    }
  }
}

// τ·η is past what 8 bits hold, and τ·2^12 past 16.
static void sparse_products_of_extreme_secrets(void) {
  EACH_SET(index) FOR(trial, 2 * PATTERNS) {
    int32_t s[N], t0[N], dense[N], cs1[MAX_L * N] = {0}, cs2[MAX_K * N] = {0}, ct0[MAX_K * N];
    int64_t expected_cs[N] = {0}, expected_ct0[N] = {0};
    challenge c = {0};
    FOR(t, set.tau) challenge_append(&c, t, trial % 2);
    fill(s, N, trial / 2, set.eta);
    fill(t0, N, trial / 2, 4096);
    challenge_coefficients(dense, N, &c);
    plain_product(expected_cs, dense, s, N);
    plain_product(expected_ct0, dense, t0, N);
    FOR(r, set.k) {
      sparse_keep(private_key.rows[r].s1, s, N, sizeof(int8_t));
      sparse_keep(private_key.rows[r].s2, s, N, sizeof(int8_t));
      sparse_keep(private_key.rows[r].t0, t0, N, sizeof(int16_t));
    }
    sparse_add_cs1(cs1, &c);
    sparse_subtract_cs2(cs2, &c);
    sparse_ct0(ct0, &c);
    FOR(i, set.l * N) CHECK(cs1[i] == expected_cs[i % N], index);
    FOR(i, set.k * N) CHECK(cs2[i] == -expected_cs[i % N] && ct0[i] == expected_ct0[i % N], index);
  }
}

static void run_tests(void) {
  lattice_setup(0);
  RUN(factors_are_right_and_within_their_bounds);
  RUN(products_of_extreme_polynomials);
  RUN(sponges_give_what_one_sponge_does);
  RUN(every_choice_of_sponges_finishes_as_each_does_alone);
  RUN(polynomials_that_reject_many_candidates);
  RUN(products_with_an_extreme_matrix);
  RUN(sparse_products_of_extreme_secrets);
  RUN(power2round_of_every_residue);
  RUN(decompose_and_use_hint_of_every_residue);
  RUN(make_hint_of_every_residue);
}
