// Cholesky's factorisation M = L·Lᵀ, a panel of rows at a time, and products with L.
//
// Panel p holds rows PANEL·p and on, column by column, as far as its last diagonal entry. Lanes
// run across rows, so every sum is taken in the same order on every backend.
#ifndef LATTICE_CHOLESKY_H
#define LATTICE_CHOLESKY_H

#include "../base/secret.h"
#include "inverse.h"

// Long sums are taken a chunk at a time, which keeps their rounding errors small enough for the
// bounds of docs/gpv.md.
enum { CHOLESKY_ROWS = 16, CHOLESKY_CHUNK = 32 };

// Where the panel that starts at `row` begins. At the matrix's order, that is its size.
INLINE size_t cholesky_offset(size_t row) { return row * (row + CHOLESKY_ROWS) / 2; }

// The panel's first `count` columns, times the vector at x, x + stride...
KERNEL void cholesky_product(double out[CHOLESKY_ROWS], const double *panel, const double *x,
                             size_t stride, size_t count) {
  real sums[CHOLESKY_ROWS / LANES64];
  UNROLL for (size_t i = 0; i < COUNT(sums); i++) real_store(out + i * LANES64, real_splat(0));
  for (size_t j = 0; j < count;) {
    UNROLL for (size_t i = 0; i < COUNT(sums); i++) sums[i] = real_splat(0);
    for (size_t end = MIN(j + CHOLESKY_CHUNK, count); j < end; j++) {
      UNROLL for (size_t i = 0; i < COUNT(sums); i++) {
        sums[i] += real_load(panel + i * LANES64) * real_splat(*x);
      }
      panel += CHOLESKY_ROWS, x += stride;
    }
    UNROLL for (size_t i = 0; i < COUNT(sums); i++) {
      real_store(out + i * LANES64, real_load(out + i * LANES64) + sums[i]);
    }
  }
}

// Turns the panel of M at `row` into that of L, once the panels above are done. `inverses` keeps
// the reciprocals of L's diagonal. Returns 0, a secret, if every pivot was positive.
KERNEL uint32_t cholesky_panel(double *matrix, double *inverses, size_t row) {
  double *panel = matrix + cholesky_offset(row), known[CHOLESKY_ROWS];
  uint32_t failed = 0;
  for (size_t j = 0; j < row + CHOLESKY_ROWS; j++) {
    size_t place = j % CHOLESKY_ROWS;
    double *column = panel + j * CHOLESKY_ROWS;
    cholesky_product(known, panel, matrix + cholesky_offset(j - place) + place, CHOLESKY_ROWS, j);
    if (j >= row) {
      double pivot = column[place] - known[place];
      failed |= sign_bit(pivot - 0x1p-20);
      inverses[j] = inverse_root(pivot);
    }
    for (size_t i = 0; i < CHOLESKY_ROWS; i += LANES64) {
      real_store(column + i,
                 (real_load(column + i) - real_load(known + i)) * real_splat(inverses[j]));
    }
    if (j >= row) memset(column, 0, place * sizeof *column); // above the diagonal
  }
  return failed;
}

#endif
