// The extended GCD in constant time, by Bernstein and Yang's division steps (TCHES 2019).
//
// A row is three numbers end to end, (u·a - v·b, u, v). The two rows start at a and b. STEPS
// steps are worked out on their lowest limbs, and then applied to all their limbs as one matrix.
#ifndef LATTICE_BEZOUT_H
#define LATTICE_BEZOUT_H

#include "../base/secret.h"
#include "big.h"

// A row's limbs have a bit for each step. That is more than those of big.h have, since the cost
// falls with its square.
enum { STEPS = 24 };
#define ROW_RADIX 0x1p24

// Takes (f, g) to matrix·(f, g) / 2^24, for an odd f. `zeta` is -(δ + 1/2), which it returns.
KERNEL int32_t division_steps(int32_t matrix[2][2], int32_t zeta, uint32_t f, uint32_t g) {
  uint32_t rows[2][3] = {{f, 1, 0}, {g, 0, 1}};
  for (size_t step = 0; step < STEPS; step++) {
    uint32_t odd = (uint32_t)negative_mask((int32_t)(rows[1][0] << 31));
    uint32_t swap = odd & (uint32_t)negative_mask(zeta);
    UNROLL for (size_t i = 0; i < 3; i++) {
      rows[1][i] += ((rows[0][i] ^ swap) - swap) & odd;
      rows[0][i] += rows[1][i] & swap;
    }
    zeta = (zeta ^ (int32_t)swap) - 1;
    rows[1][0] >>= 1, rows[0][1] <<= 1, rows[0][2] <<= 1;
  }
  for (size_t i = 0; i < 4; i++) matrix[i / 2][i % 2] = (int32_t)rows[i / 2][1 + i % 2];
  return zeta;
}

// out = Σ weights[i]·rows[i] / 2^24, where each number's lowest limb is a multiple of 2^24. Every
// limb carries once and at the same time, so the largest grows by less than 2^25. The sums are
// exact while limbs stay under 2^28. Nearly every matrix has small entries, and so shrinks them.
KERNEL void combine_rows(double *out, double *const rows[3], const int32_t weights[3],
                         size_t size) {
  ALIGNED double rests[size + LANES64];
  real w[3], rounder = real_constant(ROUNDER), radix = real_constant(ROW_RADIX);
  UNROLL for (size_t r = 0; r < 3; r++) w[r] = real_splat(weights[r] * (1 / ROW_RADIX));
  const double *a = rows[0], *b = rows[1], *c = rows[2];
  for (size_t i = 0; i < size; i += LANES64) {
    real x = real_add_exact(w[0] * real_load(a + i), w[1], real_load(b + i));
    x = real_add_exact(x, w[2], real_load(c + i));
    real whole = x + rounder - rounder;
    real_store(out + i, whole), real_store(rests + i, x - whole);
  }
  rests[size] = 0;
  for (size_t i = 0; i < size; i += LANES64) {
    real_store(out + i, real_load(out + i) + real_load(rests + i + 1) * radix);
  }
}

// Adds the number a to one of a row's numbers.
KERNEL void add_to_row(double *out, const big *a) {
  for (size_t i = 0; i < a->count; i++) {
    size_t at = i * LIMB_BITS / STEPS, shift = i * LIMB_BITS % STEPS;
    double x = a->limbs[i] * (1 << shift), carry = nearest_integer(x * (1 / ROW_RADIX));
    out[at] += x - carry * ROW_RADIX, out[at + 1] += carry;
  }
}

// out = scale times one of a row's numbers, which has `count` limbs. `out` is zero.
KERNEL void take_from_row(big *out, const double *limbs, size_t count, double scale) {
  for (size_t i = 0; i < count; i++) {
    out->limbs[i * STEPS / LIMB_BITS] = limbs[i] * scale * (1 << i * STEPS % LIMB_BITS);
  }
  big_carry(out, out->count);
}

// Finds u·a - v·b = scale, for an odd a. u and v are zero, with two limbs more than a and b. False
// if a and b have a common factor; rarely that goes unseen, and the result is wrong.
KERNEL bool bezout(big *u, big *v, const big *a, const big *b, int32_t scale) {
  size_t count = (a->count - 1) * LIMB_BITS / STEPS + 2, size = ROUND_UP(3 * count, 4);
  ALIGNED double room[5][size];
  memset(room, 0, sizeof room);
  double *rows[3] = {room[0], room[1], room[2]}, *next[2] = {room[3], room[4]};
  add_to_row(rows[0], a), add_to_row(rows[1], b);
  add_to_row(rows[2] + count, b), add_to_row(rows[2] + 2 * count, a); // the third row is (0, b, a)
  rows[0][count] = 1, rows[1][2 * count] = -1;
  uint32_t low = low_word(rows[0][0]), inverse = low; // of a, modulo 2^24, by Newton's method
  for (size_t i = 0; i < 3; i++) inverse *= 2 - low * inverse;

  // Random numbers need about two steps for each bit. Those that need more are refused.
  int32_t zeta = -1, matrix[2][2];
  for (size_t step = 0; step < (2 * a->count + a->count / 16) * LIMB_BITS; step += STEPS) {
    zeta = division_steps(matrix, zeta, low_word(rows[0][0]), low_word(rows[1][0]));
    for (size_t r = 0; r < 2; r++) {
      // Some of the third row makes v a multiple of 2^24, and then so is u.
      uint32_t rest = (uint32_t)matrix[r][0] * low_word(rows[0][2 * count]) +
                      (uint32_t)matrix[r][1] * low_word(rows[1][2 * count]);
      int32_t weights[3] = {matrix[r][0], matrix[r][1], (int32_t)(-rest * inverse << 8) >> 8};
      combine_rows(next[r], rows, weights, size);
    }
    for (size_t r = 0; r < 2; r++) {
      double *done = next[r];
      next[r] = rows[r], rows[r] = done;
    }
  }

  int32_t gcd = (int16_t)low_word(rows[0][0]);
  take_from_row(u, rows[0] + count, count, gcd * scale);
  take_from_row(v, rows[0] + 2 * count, count, gcd * scale);
  return opaque32((uint32_t)(gcd * gcd - 1) | (uint16_t)low_word(rows[1][0])) == 0;
}

#endif
