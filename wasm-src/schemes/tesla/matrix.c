// Bai–Galbraith: the map of tesla.h is an M × N matrix, a global constant.
#ifndef SET
#define SET bg_912
#endif
#include "tesla.h"

#include "../../algebra/matrix.h"

_Static_assert(Q == (1 << 29) - 3 && Y_BITS <= 22, "the limbs and reductions below need these");
enum { A_LOW_BITS = 15, Y_LOW_BITS = 11, PAIRS = N / 2, PANELS = M / PANEL_ROWS };
enum { LIMB_RUN = MATRIX_RUN(1 << (A_LOW_BITS - 1), 1 << (Y_LOW_BITS - 1)) };

// JOB_LOAD_CONSTANT turns each panel's rows into its limbs, where they lie.
static ALIGNED union {
  int32_t rows[PANELS][PANEL_ROWS * N];
  column_pair panels[PANELS][PAIRS];
} a;

// A challenge picks OMEGA columns, so the keys are kept by column, and only those are fetched.
// sparse_sum reads past the end of a column, and the last has a spare after it.
static struct {
  uint8_t hash[DIGEST_BYTES];
  int32_t t[N + 1][M]; // centred
} public_key;

static struct {
  uint8_t seed[DIGEST_BYTES]; // padded to the size that the host always puts back
  int16_t s[N][N], e[N + 1][M];
} private_key;

INLINE const uint8_t *private_seed(void) { return private_key.seed; }

// x·2^bits mod Q, since 2^29 ≡ 3. With `bits` under 16, the result is within 2^19 of [0, 2^29).
INLINE vec times_power_of_two(vec x, int32_t bits, vec low_29) {
  vec over = i32_shr(x, 29 - bits);
  return i32_add(i32_add(vec_and(i32_shl(x, bits), low_29), over), i32_add(over, over));
}

// One of a panel's sums of limb products, each under 2^19, and its weight as a power of two.
typedef struct {
  const int32_t *values;
  int32_t weight;
} term;

enum { HIGH_A = A_LOW_BITS, HIGH_Y = Y_LOW_BITS, CARRY = 16 };

// Adds up terms of falling weight, by Horner's rule.
INLINE void add_terms(int32_t out[PANEL_ROWS], const term terms[], size_t count) {
  vec low_29 = i32_constant((1 << 29) - 1);
  EACH_VEC(row, PANEL_ROWS) {
    vec x = vec_load(terms[0].values + row);
    UNROLL for (size_t t = 1; t < count; t++) {
      x = times_power_of_two(x, terms[t - 1].weight - terms[t].weight, low_29);
      x = i32_add(x, vec_load(terms[t].values + row));
    }
    vec_store(out + row, x);
  }
}

KERNEL void matrix_combine(int32_t out[PANEL_ROWS], const panel_sums *sums) {
  const term terms[] = {
      {sums->carry[1][1], CARRY + HIGH_A + HIGH_Y},
      {sums->carry[1][0], CARRY + HIGH_A},
      {sums->carry[0][1], CARRY + HIGH_Y},
      {sums->low[1][1], HIGH_A + HIGH_Y},
      {sums->carry[0][0], CARRY},
      {sums->low[1][0], HIGH_A},
      {sums->low[0][1], HIGH_Y},
      {sums->low[0][0], 0},
  };
  add_terms(out, terms, COUNT(terms));
}

// The same where limb j of the vector is a vector of its own.
KERNEL void matrix_combine_limb(int32_t out[PANEL_ROWS], const panel_sums *sums, size_t j) {
  const term terms[] = {
      {sums->carry[1][j], CARRY + HIGH_A},
      {sums->carry[0][j], CARRY},
      {sums->low[1][j], HIGH_A},
      {sums->low[0][j], 0},
  };
  add_terms(out, terms, COUNT(terms));
}

KERNEL void round_loosely(residues w) {
  vec low_29 = i32_constant((1 << 29) - 1);
  EACH_VEC(i, M) vec_store(w + i, times_power_of_two(vec_load(w + i), 0, low_29));
}

KERNEL void multiply_by_a(int32_t *const v[], const int32_t *const y[], size_t count) {
  ALIGNED int16_t limbs[BATCH][2][ROW_LENGTH];
  ALIGNED panel_sums sums;
  for (size_t i = 0; i < count; i++) {
    ASSERT_BOUND(y[i], N, B);
    matrix_split(limbs[i][0], limbs[i][1], y[i], ROW_LENGTH, Y_LOW_BITS);
  }
  for (size_t panel = 0; panel < PANELS; panel++) {
    for (size_t i = 0; i < count; i++) {
      matrix_panel(&sums, a.panels[panel], limbs[i][0], limbs[i][1], PAIRS, LIMB_RUN);
      matrix_combine(v[i] + panel * PANEL_ROWS, &sums);
    }
  }
}

// A·s for an even number of columns of S. An entry fits one limb, so they go two at a time.
_Static_assert(MAGNITUDE_BITS < Y_LOW_BITS, "an entry of S is one limb");
KERNEL void multiply_secrets(residues products[], const int16_t s[][N], size_t count) {
  ALIGNED panel_sums sums;
  for (size_t panel = 0; panel < PANELS; panel++) {
    for (size_t i = 0; i < count; i++) {
      if (i % 2 == 0) matrix_panel(&sums, a.panels[panel], s[i], s[i + 1], PAIRS, LIMB_RUN);
      matrix_combine_limb(products[i] + panel * PANEL_ROWS, &sums, i % 2);
    }
  }
}

// sum = addend ± matrix·c, for columns of `length` lanes of `size` bytes. Residues are brought back
// to about [0, Q) after every five columns, so stay within 3.6Q. The key checks keep a product with
// S or E within 16 bits.
INLINE void add_columns(int32_t *sum, const int32_t *addend, const void *matrix, size_t length,
                        size_t size, const challenge *c, bool subtract) {
  const size_t run = size == sizeof(int32_t) ? 5 : OMEGA;
  UNROLL for (size_t negative = 0; negative < 2; negative++) {
    uint32_t starts[OMEGA];
    size_t terms = 0;
    for (size_t t = 0; t < OMEGA; t++) {
      if (c->negative[t] != negative) continue;
      starts[terms] = (uint32_t)(c->position[t] * length);
      host_fetch((const uint8_t *)matrix + starts[terms++] * size, length * size);
    }
    for (size_t t = 0; t < terms; t += run, addend = sum) {
      sparse_sum(sum, addend, ROUND_UP(length, SPARSE_VECS * VEC_BYTES / size), matrix, size,
                 starts + t, MIN(run, terms - t), subtract != negative);
      if (size == sizeof(int32_t)) round_loosely(sum);
    }
  }
}

KERNEL void sparse_add_s(short_vector z, const short_vector y, const challenge *c, size_t first) {
  ASSERT(first == 0);
  add_columns(z, y, private_key.s, N, sizeof(int16_t), c, false);
}

KERNEL void sparse_subtract_e(residues w, const residues v, const challenge *c, size_t first) {
  ASSERT(first == 0);
  add_columns(w, v, private_key.e, M, sizeof(int16_t), c, true);
}

KERNEL void sparse_subtract_t(residues w, const challenge *c) {
  add_columns(w, w, public_key.t, M, sizeof(int32_t), c, true);
}

// multiply_by_a, for vectors that lie end to end.
KERNEL void multiply_each(residues products[], const short_vector vectors[], size_t count) {
  const int32_t *in[BATCH];
  int32_t *out[BATCH];
  for (size_t i = 0; i < count; i++) in[i] = vectors[i], out[i] = products[i];
  multiply_by_a(out, in, count);
}

KERNEL void recover_w(residues w[], const short_vector z[], const challenge c[], size_t count) {
  multiply_each(w, z, count);
  for (size_t i = 0; i < count; i++) sparse_subtract_t(w[i], &c[i]);
}

KERNEL int32_t import_public(void) {
  for (size_t column = 0; column < N; column++) {
    if (decode_column(public_key.t[column], column) != DONE) return ERROR_KEY;
    round_centre(public_key.t[column], M);
  }
  hash_public_key(public_key.hash, encoded_public, PUBLIC_BYTES);
  return DONE;
}

KERNEL int32_t export_public(void) {
  host_fetch(public_key.t, sizeof public_key.t);
  for (size_t column = 0; column < N; column++) {
    encode_column(encoded_public + column * COLUMN_BYTES, public_key.t[column]);
  }
  return DONE;
}

KERNEL void scatter_row(int16_t *first, size_t stride, const int16_t row[N]) {
  for (size_t column = 0; column < N; column++) first[column * stride] = row[column];
}

KERNEL int32_t generate(void) {
  enum { COLUMNS = 4 }; // to a pass
  ALIGNED int16_t row[ROW_LENGTH];
  ALIGNED residues as[COLUMNS];
  uint8_t encoded[COLUMN_BYTES];
  sponge key_hash;
  for (uint32_t i = 0; i < N + M; i++) {
    if (!sample_row(row, abi.seed, i, i < N ? U : L)) return ERROR_ATTEMPTS;
    scatter_row(i < N ? &private_key.s[0][i] : &private_key.e[0][i - N], i < N ? N : M, row);
  }
  memcpy(private_key.seed, abi.seed, SEED_BYTES);
  // The key is hashed as it is made, so that encoded_public takes no memory unless it is used.
  hash_start(&key_hash, PURPOSE_KEY_HASH);
  for (size_t first = 0; first < N; first += COLUMNS) {
    multiply_secrets(as, private_key.s + first, COLUMNS);
    for (size_t i = 0; i < COLUMNS; i++) {
      int32_t *t = public_key.t[first + i];
      vector_widen(t, private_key.e[first + i], M);
      vector_add(t, t, as[i], M);
      round_centre(t, M);
      DECLASSIFY(t, M * sizeof *t); // the public key
      encode_column(encoded, t);
      sponge_absorb(&key_hash, encoded, sizeof encoded);
    }
  }
  sponge_finish(&key_hash, public_key.hash, DIGEST_BYTES);
  return DONE;
}

KERNEL void load_panel(size_t panel) {
  ALIGNED int32_t rows[PANEL_ROWS * N + LANES16] = {0};
  ALIGNED int16_t low[ROW_LENGTH], high[ROW_LENGTH];
  memcpy(rows, a.rows[panel], sizeof a.rows[panel]);
  round_centre(rows, PANEL_ROWS * N);
  for (size_t row = 0; row < PANEL_ROWS; row++) {
    matrix_split(low, high, rows + row * N, ROW_LENGTH, A_LOW_BITS);
    matrix_set_row(a.panels[panel], row, low, high, PAIRS);
  }
}

KERNEL int32_t derive_constant(void) {
  for (size_t row = 0; row < M; row++) {
    uniform_constant(a.rows[row / PANEL_ROWS] + row % PANEL_ROWS * N, N, Q, row);
  }
  return DONE;
}

KERNEL int32_t hash_constant(void) {
  sponge s;
  sponge_start(&s, TURBOSHAKE128);
  for (size_t panel = 0; panel < PANELS; panel++) {
    sponge_absorb(&s, a.rows[panel], sizeof a.rows[0]);
  }
  sponge_finish(&s, abi.digests, DIGEST_BYTES);
  return DONE;
}

KERNEL int32_t load_constant(void) {
  for (size_t panel = 0; panel < PANELS; panel++) load_panel(panel);
  return DONE;
}

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index != 0) return ERROR_UNSUPPORTED;
  tesla_setup();
  abi.regions.public_key = REGION(public_key);
  abi.regions.private_key = REGION(private_key);
  abi.regions.constant = REGION(a);
  abi.regions.paged = 1;
  abi.jobs[JOB_GENERATE] = generate;
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public;
  abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  abi.jobs[JOB_DERIVE_CONSTANT] = derive_constant;
  abi.jobs[JOB_HASH_CONSTANT] = hash_constant;
  abi.jobs[JOB_LOAD_CONSTANT] = load_constant;
  abi.stack_depth = 13 * sizeof(short_vector) + 5 * sizeof(residues) + 8192;
  return DONE;
}
