// The matrix form's linear algebra (§3.1). R is kept in bytes, since signing does little but read
// it.
//
// Integer products are exact modulo 2^32. That is all that B and A·x need. The entries of R·Rᵀ are
// at most 2^14·nk < 2^29, and R·p₂ has a deviation under S·s < 2^25.2, so it leaves 32 bits with
// probability under 2^-2000.
#ifndef LATTICE_TRAPDOOR_MATRIX_H
#define LATTICE_TRAPDOOR_MATRIX_H

#include "../algebra/cholesky.h"
#include "../algebra/dots.h"
#include "trapdoor.h"

// Key generation multiplies a block of R by this many 16-bit rows at a time, which stay in cache.
enum { STRIP = 64 };

static struct {
  int32_t *public_rows; // [Ā | B], n × n(w - 1 + k)
  int8_t *secret_rows;  // R, wn × nk
  double *root;         // L, in panels
  // The rest serves key generation. It lies within the private key, to be wiped with it.
  double *inverses; // of L's diagonal
  int32_t *sums;    // R·Rᵀ, wn × wn, in strips; later part of B
  int16_t *block;   // n columns of R; later its blocks transposed, and a strip of Ā's limbs
} matrix;

INLINE size_t public_width(void) { return trapdoor.upper - trapdoor.n + trapdoor.lower; }

INLINE int32_t *public_at(size_t row, size_t block) {
  return matrix.public_rows + row * public_width() + block * trapdoor.n;
}

INLINE int8_t *secret_at(size_t row, size_t block) {
  return matrix.secret_rows + (row * trapdoor.k + block) * trapdoor.n;
}

KERNEL void store_public(size_t row, size_t block, const int32_t *entries) {
  memcpy(public_at(row, block), entries, trapdoor.n * sizeof *entries);
}

KERNEL void load_public(size_t row, size_t block, int32_t *entries) {
  memcpy(entries, public_at(row, block), trapdoor.n * sizeof *entries);
}

// Narrowing clamps an entry with probability under 2^-75.
KERNEL void store_secret(size_t row, size_t block, const int16_t *entries) {
  int8_t *out = secret_at(row, block);
  for (size_t i = 0; i < trapdoor.n; i += VEC_BYTES) {
    vec_store(out + i, i8_narrow(vec_load(entries + i), vec_load(entries + i + LANES16)));
  }
}

// x = low + 2^16·high modulo 2^32.
KERNEL void split_halves(int16_t *low, int16_t *high, const int32_t *x, size_t count) {
  matrix_split(low, high, x, count, 16);
}

INLINE uint32_t join_halves(const int32_t halves[2]) {
  return (uint32_t)halves[0] + ((uint32_t)halves[1] << 16);
}

KERNEL void public_tile(int32_t *out, size_t row, const int32_t *x, size_t length) {
  dots_add(out, public_at(row, 0), x, (tile){4, 1, public_width(), length, 1});
}

// Rows come from memory once, for all the vectors.
KERNEL void public_product(int32_t *out, const int32_t *x, size_t blocks, size_t count) {
  size_t n = trapdoor.n;
  memset(out, 0, count * n * sizeof *out);
  for (size_t row = 0; row < n; row += TILE_ROWS) {
    for (size_t i = 0; i < count; i++)
      public_tile(out + i * n + row, row, x + i * blocks * n, blocks * n);
  }
}

KERNEL void secret_tile(double *out, size_t row, const int16_t *halves, bool narrow) {
  size_t length = trapdoor.lower;
  int32_t sums[TILE_ROWS][2] = {0};
  if (narrow)
    dots_add(sums[0], secret_at(row, 0), halves, (tile){1, 1, length, length, 2});
  else
    dots_add(sums[0], secret_at(row, 0), halves, (tile){1, 2, length, length, 2});
  UNROLL for (size_t i = 0; i < TILE_ROWS; i++) out[i] = (int32_t)join_halves(sums[i]);
}

KERNEL void secret_product(double *out, const int32_t *x, bool narrow) {
  size_t length = trapdoor.lower;
  ALIGNED int16_t halves[2 * length];
  split_halves(halves, halves + length, x, length);
  for (size_t row = 0; row < trapdoor.upper; row += TILE_ROWS)
    secret_tile(out + row, row, halves, narrow);
}

KERNEL void root_product(double *out, const int32_t *g) {
  ALIGNED double x[trapdoor.upper];
  for (size_t i = 0; i < trapdoor.upper; i += LANES64) {
    real_store(x + i, real_load_i32(g + i));
  }
  for (size_t row = 0; row < trapdoor.upper; row += CHOLESKY_ROWS)
    cholesky_product(out + row, matrix.root + cholesky_offset(row), x, 1, row + CHOLESKY_ROWS);
}

// out[i][j] += row i of x times row j of the strip, for TILE_ROWS rows of x.
KERNEL void strip_tiles(int32_t *out, const int16_t *x, const int16_t *strip) {
  size_t n = trapdoor.n;
  for (size_t j = 0; j < STRIP; j += 2) {
    dots_add(out + j, x, strip + j * n, (tile){2, 2, n, n, STRIP});
  }
}

INLINE void strip_product(int32_t *out, const int16_t *x, size_t rows, const int16_t *strip) {
  for (size_t i = 0; i < rows; i += TILE_ROWS)
    strip_tiles(out + i * STRIP, x + i * trapdoor.n, strip);
}

INLINE int32_t *gram_at(size_t row, size_t column) {
  return matrix.sums + (column / STRIP * trapdoor.upper + row) * STRIP + column % STRIP;
}

// Adds one block's share to a strip of R·Rᵀ, from the diagonal down.
KERNEL void gram_strip(size_t block, size_t first) {
  size_t n = trapdoor.n, upper = trapdoor.upper;
  for (size_t row = 0; first == 0 && row < upper; row++) {
    for (size_t i = 0; i < n; i += LANES16) {
      vec_store(matrix.block + row * n + i, i16_load_i8(secret_at(row, block) + i));
    }
  }
  if (block == 0) memset(gram_at(first, first), 0, (upper - first) * STRIP * sizeof(int32_t));
  const int16_t *strip = matrix.block + first * n;
  strip_product(gram_at(first, first), strip, upper - first, strip);
}

// Factors one panel of diagonal·I - weight·R·Rᵀ.
KERNEL uint32_t factor_panel(size_t first, double diagonal, double weight) {
  double *column = matrix.root + cholesky_offset(first);
  for (size_t j = 0; j < first + CHOLESKY_ROWS; j++, column += CHOLESKY_ROWS) {
    for (size_t i = 0; i < CHOLESKY_ROWS; i++) column[i] = -weight * *gram_at(first + i, j);
    if (j >= first) column[j - first] += diagonal;
  }
  return cholesky_panel(matrix.root, matrix.inverses, first);
}

// Makes R·Rᵀ. Then R is within S just if S²I - R·Rᵀ has a Cholesky factor.
KERNEL bool matrix_check(size_t unit) {
  size_t strips = trapdoor.upper / STRIP, gram_units = strips * trapdoor.k;
  if (unit < gram_units) return gram_strip(unit / strips, unit % strips * STRIP), true;
  // A rejected R is thrown away, and every R that is kept gives the same answers.
  return !declassified(
      factor_panel((unit - gram_units) * CHOLESKY_ROWS, trapdoor.singular_bound, 1));
}

KERNEL bool matrix_factor(size_t panel) {
  factor_panel(panel * CHOLESKY_ROWS, trapdoor.diagonal, trapdoor.weight);
  return true;
}

// Transposes the blocks of one column of R that Ā multiplies. It works on 32 rows at once, so that
// it writes whole cache lines.
KERNEL void transpose_blocks(size_t block) {
  size_t n = trapdoor.n, stride = trapdoor.lower;
  for (size_t first = n; first < trapdoor.upper; first += 32) {
    const int8_t *rows = secret_at(first, block);
    int16_t *out = matrix.block + (first / n - 1) * n * n + first % n;
    for (size_t j = 0; j < n; j++) {
      for (size_t i = 0; i < 32; i++) out[j * n + i] = rows[i * stride + j];
    }
  }
}

// STRIP/2 rows of one block of B. Each row of Ā is two of the strip.
KERNEL bool matrix_derive(size_t unit) {
  size_t n = trapdoor.n, uniform = trapdoor.w - 1, strips = 2 * n / STRIP;
  size_t block = unit / strips, first = unit % strips * STRIP / 2;
  int16_t *strip = matrix.block + uniform * n * n;
  if (first == 0) transpose_blocks(block);
  memset(matrix.sums, 0, n * STRIP * sizeof *matrix.sums);
  for (size_t j = 0; j < uniform; j++) {
    for (size_t i = 0; i < STRIP / 2; i++)
      split_halves(strip + 2 * i * n, strip + (2 * i + 1) * n, public_at(first + i, j), n);
    strip_product(matrix.sums, matrix.block + j * n * n, n, strip);
  }

  for (size_t i = 0; i < STRIP / 2; i++) {
    int32_t *b = public_at(first + i, uniform + block), mask = trapdoor.mask;
    const int8_t *r1 = secret_at(first + i, block);
    for (size_t j = 0; j < n; j++) {
      b[j] = (int32_t) - ((uint32_t)r1[j] + join_halves(matrix.sums + j * STRIP + 2 * i)) & mask;
    }
    b[first + i] = (b[first + i] + (1 << block)) & mask;
    DECLASSIFY(b, n * sizeof *b); // the public key
  }
  return true;
}

// Lays out the private key from `start`, and returns its size.
INLINE size_t matrix_layout(uintptr_t start) {
  size_t upper = trapdoor.upper;
  matrix.secret_rows = (int8_t *)start;
  uintptr_t next = start + upper * trapdoor.lower;
  matrix.root = (double *)next, next += cholesky_offset(upper) * sizeof(double);
  matrix.inverses = (double *)next, next += upper * sizeof(double);
  matrix.sums = (int32_t *)next, next += upper * upper * sizeof(int32_t);
  matrix.block = (int16_t *)next, next += (upper + STRIP) * trapdoor.n * sizeof(int16_t);
  return next - start;
}

INLINE form form_setup(void) {
  size_t n = trapdoor.n, k = trapdoor.k, upper = trapdoor.upper, panels = upper / CHOLESKY_ROWS;
  size_t strip_cost = upper * n / 512, panel_cost = upper * upper / 1024; // on average
  size_t strips = upper / STRIP * k;
  return (form){
      .rows = n,
      .public_size = n * public_width() * sizeof(int32_t),
      .private_size = matrix_layout(0),
      .stack_depth = MAX(2 * trapdoor.lower * sizeof(int16_t), upper * sizeof(double)),
      .check = {matrix_check, strips + panels,
                (strips * strip_cost + panels * panel_cost) / (strips + panels)},
      .factor = {matrix_factor, panels, panel_cost},
      .derive = {matrix_derive, 2 * n / STRIP * k, (upper - n) * n / 256},
  };
}

INLINE void form_attach(void *public_part, void *private_part) {
  matrix.public_rows = public_part;
  matrix_layout((uintptr_t)private_part);
}

#endif
