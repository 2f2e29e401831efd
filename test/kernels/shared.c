// The kernels that know no scheme.
#include "../../wasm-src/algebra/matrix.h"
#include "../../wasm-src/algebra/sparse.h"
#include "../../wasm-src/algebra/vector.h"
#include "../../wasm-src/sample/uniform.h"
#include "check.h"

static void packing_at_every_width(void) {
  enum { MOST = 532, GUARD = 0xa5 };
  static const int32_t counts[] = {1, 2, 7, 8, 10, 30, 32, 64, 96, 256, MOST};
  for (uint32_t width = 1; width <= 31; width++) {
    FOR(trial, 4 * COUNT(counts)) {
      int32_t count = counts[trial / 4], size = PACKED_BYTES(count, (int32_t)width);
      int32_t top = (int32_t)((1u << width) - 1), values[MOST], copy[MOST + 1];
      uint8_t bytes[4 * MOST + VEC_SLACK];
      FOR(i, count) {
        int32_t choices[] = {0, top, i % 2 * top, (int32_t)random_word() & top};
        copy[i] = values[i] = choices[trial % 4];
      }
      memset(bytes, GUARD, sizeof bytes);
      pack(bytes, copy, count, width);
      FOR(i, count) CHECK(plain_field(bytes, i * width, width) == (uint32_t)values[i], width);
      CHECK(plain_field(bytes, count * width, 8 * size - count * width) == 0, width);
      FOR(i, VEC_SLACK) CHECK(bytes[size + i] == GUARD, width);

      memcpy(copy, values, sizeof values);
      pack((uint8_t *)copy, copy, count, width);
      FOR(i, size) CHECK(((uint8_t *)copy)[i] == bytes[i], width);

      CHECK(count * width % 8 == 0 || bytes[size - 1] >> count * width % 8 == 0, width);

      copy[count] = GUARD;
      unpack(copy, bytes, count, width, -5);
      FOR(i, count) CHECK(copy[i] == values[i] - 5, width);
      unpack_down(copy, bytes, count, width, 5);
      FOR(i, count) CHECK(copy[i] == 5 - values[i], width);
      CHECK(copy[count] == GUARD, width);
    }
  }
}

// Around each multiple of d and each half, where the estimate changes, and at both ends.
KERNEL void check_divisor(int32_t d, int32_t bound) {
  divisor by_d = divisor_of(d, bound);
  for (int64_t halves = -2 * (bound / d) - 2; halves <= 2 * (bound / d) + 2; halves++) {
    int32_t x[8], quotients[8], remainders[8];
    FOR(i, 8) x[i] = (int32_t)MAX(MIN(halves * d / 2 + i - 4, bound), -bound);
    x[0] = random_within(bound);
    EACH_VEC(i, 8) {
      division exact = divide(vec_load(x + i), by_d);
      vec_store(quotients + i, exact.quotient);
      vec_store(remainders + i, exact.remainder);
    }
    FOR(i, 8) {
      CHECK(quotients[i] == plain_floor(x[i], d) && remainders[i] == plain_mod(x[i], d), x[i]);
    }
  }
}

static void division_by_every_constant(void) {
  static const int32_t moduli[] = {2056193,  8380417,  8383489,      8399873,
                                   16760833, 39960577, (1 << 29) - 3};
  // Ranges of uniform values, and the buckets of GLP and of ML-DSA.
  static const int32_t others[][2] = {
      {3, 4},           {5, 16},          {9, 16},           {32769, 1 << 20},  {65537, 1 << 21},
      {65473, 2160609}, {32705, 8405185}, {65473, 16826561}, {190464, 8380417}, {523776, 8380417}};
  FOR(i, COUNT(moduli)) check_divisor(moduli[i], INT32_MAX - moduli[i]);
  FOR(i, COUNT(others)) check_divisor(others[i][0], others[i][1]);
}

static void range_check_at_every_position(void) {
  enum { LENGTH = 128, LOW = -1000, HIGH = (1 << 29) - 4 };
  static const int32_t values[] = {LOW, HIGH, LOW - 1, HIGH + 1, INT32_MIN, INT32_MAX};
  FOR(i, LENGTH) FOR(k, COUNT(values)) {
    int32_t x[LENGTH] = {0};
    x[i] = values[k];
    CHECK(vector_within(x, LENGTH, LOW, HIGH) == (k < 2), i);
  }
}

// Sums that fill their lanes, from terms that include both ends of the polynomial.
INLINE void check_sparse(size_t size, int32_t weight, int32_t bound) {
  enum { LENGTH = 256 };
  FOR(trial, 8 * PATTERNS) {
    int32_t s[LENGTH], dense[LENGTH], in[LENGTH], out[LENGTH];
    int16_t kept[ROTATABLE * LENGTH];
    int64_t product[LENGTH] = {0};
    uint32_t starts[MAX_WEIGHT];
    bool negated = trial & 1, subtract = trial & 2;
    challenge c = {0};
    FOR(t, weight) {
      challenge_append(&c, t * (LENGTH - 1) / (weight - 1), trial & 4 && random_word() % 2);
    }
    fill(s, LENGTH, trial / 8, bound);
    fill(in, LENGTH, PATTERNS - 1, 1 << 30);
    challenge_coefficients(dense, LENGTH, &c);
    FOR(t, weight) CHECK(dense[c.position[t]] == (c.negative[t] ? -1 : 1), t);
    plain_product(product, dense, s, LENGTH);
    sparse_keep(kept, s, LENGTH, size);
    sparse_rotations(starts, &c, LENGTH, negated);
    sparse_sum(out, in, LENGTH, kept, size, starts, weight, subtract);
    FOR(i, LENGTH) CHECK(out[i] == in[i] + (negated == subtract ? 1 : -1) * product[i], trial);
  }
}

static void sparse_products_that_fill_their_lanes(void) {
  check_sparse(sizeof(int8_t), 63, 2);
  check_sparse(sizeof(int16_t), 7, INT16_MAX / 7);
}

static void matrix_panel_at_extreme_limbs(void) {
  enum { COLUMNS = 1024, MATRIX_LIMB = 1 << 14, VECTOR_LIMB = 1 << 10 };
  static column_pair panel[COLUMNS / 2];
  static int16_t rows[PANEL_ROWS][2][COLUMNS], x[2][COLUMNS];
  int32_t values[COLUMNS];
  FOR(row, PANEL_ROWS) {
    FOR(limb, 2) {
      fill(values, COLUMNS, (row + limb) % PATTERNS, MATRIX_LIMB);
      FOR(i, COLUMNS) rows[row][limb][i] = (int16_t)values[i];
    }
    matrix_set_row(panel, row, rows[row][0], rows[row][1], COLUMNS / 2);
  }
  const int32_t run = MATRIX_RUN(MATRIX_LIMB, VECTOR_LIMB);
  const int32_t lengths[] = {1, run, run + 1, COLUMNS / 2};
  FOR(pattern, PATTERNS) FOR(k, COUNT(lengths)) {
    FOR(limb, 2) {
      fill(values, COLUMNS, (pattern + limb) % PATTERNS, VECTOR_LIMB);
      FOR(i, COLUMNS) x[limb][i] = (int16_t)values[i];
    }
    panel_sums sums;
    matrix_panel(&sums, panel, x[0], x[1], lengths[k], run);
    FOR(row, PANEL_ROWS) FOR(i, 2) FOR(j, 2) {
      int64_t sum = 0;
      FOR(column, 2 * lengths[k]) sum += rows[row][i][column] * x[j][column];
      CHECK(sums.low[i][j][row] + (int64_t)sums.carry[i][j][row] * 65536 == sum, pattern);
    }
  }
}

// Every rule that a scheme uses.
static const uniform RULES[] = {
    {2, 2, 3, -1},
    {4, 4, 5, 0},
    {4, 4, 9, 0},
    {20, 20, (1 << 15) + 1, -(1 << 14)},
    {21, 21, (1 << 16) + 1, -(1 << 15)},
    {22, 22, (1 << 22) - 1, 1 - (1 << 21)},
    {23, 23, (1 << 23) - 1, 1 - (1 << 22)},
    {24, 23, 8380417, 0},
};

KERNEL size_t plain_uniform(int32_t *out, const uint8_t *bytes, size_t candidates, uniform u) {
  size_t kept = 0;
  FOR(i, candidates) {
    int32_t x = (int32_t)plain_field(bytes, i * u.stride, u.width);
    if (x < (1 << u.width) / u.range * u.range) out[kept++] = x % u.range + u.offset;
  }
  return kept;
}

static void uniform_candidates_at_each_multiple_of_the_range(void) {
  enum { CANDIDATES = 4096 };
  static int32_t fields[CANDIDATES], values[CANDIDATES], expected[CANDIDATES];
  static uint8_t bytes[4 * CANDIDATES];
  FOR(rule, COUNT(RULES)) {
    uniform u = RULES[rule];
    int32_t multiples = (1 << u.width) / u.range;
    FOR(i, CANDIDATES) {
      int32_t multiple = random_word() % 2 ? multiples : (int32_t)(random_word() % multiples);
      fields[i] = (multiple * u.range + random_within(2)) & ((1 << u.width) - 1);
      fields[i] |= (int32_t)(random_word() % (1u << (u.stride - u.width))) << u.width;
    }
    pack(bytes, fields, CANDIDATES, u.stride);
    size_t kept = plain_uniform(expected, bytes, CANDIDATES, u);
    CHECK(kept < CANDIDATES && uniform_accept(values, bytes, CANDIDATES / GROUP, u) == kept, rule);
    uniform_values(values, kept, u);
    FOR(i, kept) CHECK(values[i] == expected[i], rule);
  }
}

static void uniform_values_from_a_stream(void) {
  static const int32_t counts[] = {1, 8, 532, 1024, 1025, 2048};
  static const uint8_t key[STREAM_KEY_BYTES] = {1};
  static int32_t values[2048 + GROUP], expected[4096];
  static uint8_t bytes[3 * COUNT(expected)];
  FOR(rule, COUNT(RULES)) FOR(k, COUNT(counts)) {
    stream source;
    stream_start(&source, PURPOSE_MASK, key, k);
    stream_read(&source, bytes, sizeof bytes);
    CHECK(plain_uniform(expected, bytes, COUNT(expected), RULES[rule]) >= 2048, rule);
    stream_start(&source, PURPOSE_MASK, key, k);
    CHECK(uniform_fill(values, counts[k], &source, RULES[rule]), rule);
    FOR(i, counts[k]) CHECK(values[i] == expected[i], rule);
  }
}

// A stream's blocks are made side by side. Each must be the single sponge's, however it is read.
static void stream_in_pieces_of_any_size(void) {
  enum { BLOCKS = 24 };
  static const uint8_t key[STREAM_KEY_BYTES] = {2, [STREAM_KEY_BYTES - 1] = 3};
  static uint8_t expected[BLOCKS * RATE_128], bytes[sizeof expected];
  const uint64_t nonce = 0x8877665544332211;
  FOR(block, BLOCKS) {
    sponge s;
    hash_start(&s, PURPOSE_SECRET);
    sponge_absorb(&s, key, sizeof key);
    sponge_absorb(&s, &nonce, sizeof nonce);
    sponge_absorb(&s, &block, sizeof block);
    sponge_finish(&s, expected + block * RATE_128, RATE_128);
  }
  for (size_t piece = 1; piece <= 8 * RATE_128 + 1; piece++) {
    stream source;
    stream_start(&source, PURPOSE_SECRET, key, nonce);
    for (size_t at = 0; at < sizeof bytes; at += piece) {
      stream_read(&source, bytes + at, MIN(piece, sizeof bytes - at));
    }
    CHECK(equal(bytes, expected, sizeof bytes), piece);
  }
}

static void run_tests(void) {
  pack_setup();
  domain_setup("test", 4);
  RUN(packing_at_every_width);
  RUN(division_by_every_constant);
  RUN(range_check_at_every_position);
  RUN(sparse_products_that_fill_their_lanes);
  RUN(matrix_panel_at_extreme_limbs);
  RUN(uniform_candidates_at_each_multiple_of_the_range);
  RUN(uniform_values_from_a_stream);
  RUN(stream_in_pieces_of_any_size);
}
