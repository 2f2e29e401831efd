// NTRUSolve and Reduce (Falcon, Algorithms 6 and 7): short F and G with f·G - g·F = q.
//
// Every loop's length depends on the depth alone. Arrays of two hold f and g, or F and G.
#ifndef LATTICE_NTRU_SOLVE_H
#define LATTICE_NTRU_SOLVE_H

#include "../algebra/fft_split.h"

#include "../algebra/bezout.h"
#include "../algebra/inverse.h"

// The FFT takes no less. A smaller ring is its subring in a power of x.
enum { LEAST_FFT = 32 };

// Falcon's f and g are about 2^6.16 at a root, and each field norm doubles that exponent.
INLINE size_t limbs_at(size_t depth) { return ((size_t)25 << depth) / 64 + 1; }

KERNEL void approximate_values(double *out, const big *a, size_t n) {
  memset(out, 0, n * sizeof *out);
  big_approximate(out, n >> __builtin_ctz((uint32_t)a->m), a);
  fft_of_reals(out, n);
}

// Subtracts k·(f, g), where k = ⌊(F·f* + G·g*) / (f·f* + g·g*)⌉ is found one limb at a time, from
// the top. That needs f·f* + g·g* to vary by less than about 2^70 from root to root.
KERNEL void reduce(big FG[2], const big fg[2]) {
  size_t n = MAX(fg->m, LEAST_FFT), spacing = n >> __builtin_ctz((uint32_t)fg->m);
  ALIGNED double over[2][n], values[2][n], room[2][FACTOR_SIZE(fg)], *k = values[0];
  big factors[2];
  for (size_t i = 0; i < 2; i++) {
    approximate_values(over[i], fg + i, n);
    factors[i] = big_factor(room[i], fg + i, 1, 1);
  }
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex f = complex_load(over[0] + j, n), g = complex_load(over[1] + j, n);
    real scale = -inverses(complex_norm(f) + complex_norm(g));
    complex_store(over[0] + j, n, complex_scale(f, scale));
    complex_store(over[1] + j, n, complex_scale(g, scale));
  }
  for (size_t shift = FG->count - fg->count;; shift--) {
    for (size_t i = 0; i < 2; i++) approximate_values(values[i], FG + i, n);
    for (size_t j = 0; j < n / 2; j += LANES64) {
      complex F = complex_mul_bar(complex_load(values[0] + j, n), complex_load(over[0] + j, n));
      complex G = complex_mul_bar(complex_load(values[1] + j, n), complex_load(over[1] + j, n));
      complex_store(k + j, n, complex_add(F, G));
    }
    fft_inverse_unscaled(k, n);
    for (size_t j = 0; j < n; j += spacing) k[j] = nearest_integer(k[j] * (2 / (double)n));
    for (size_t i = 0; i < 2; i++) big_add_product(FG + i, shift, k, spacing, 1, factors + i);
    if (shift == 0) break;
    for (size_t i = 0; i < 2; i++) big_shorten(FG + i);
  }
  for (size_t i = 0; i < 2; i++) big_carry(FG + i, fg->count);
}

// N(f) = f0² - x·f1², where f = f0(x²) + x·f1(x²). `out` is zero, and is left with `count` limbs.
KERNEL void field_norm(big *out, const big *f, size_t count) {
  double room[FACTOR_SIZE(f)];
  for (size_t odd = 0; odd < 2; odd++) {
    big half = {f->limbs + odd * f->stride, out->m, f->count, 2 * f->stride};
    big factor = big_factor(room, &half, odd ? -1 : 1, 1);
    factor.limbs -= odd * factor.count; // times x
    big_add_long_product(out, &half, 1, &factor);
  }
  big_carry(out, count);
}

// F = F′(x²)·g(-x), or G from G′ and f. `out` is zero.
KERNEL void lift(big *out, const big *below, const big *other) {
  double room[FACTOR_SIZE(other)];
  big factor = big_factor(room, other, 1, -1);
  big_add_long_product(out, below, 2, &factor);
}

// The limbs of F and G before they are reduced. Deeper down, f and g vary more from root to root,
// and k can be longer than the F′ and G′ that it comes from.
INLINE size_t solution_limbs(size_t m, size_t depth) {
  if (m == 1) return limbs_at(depth) + 2;
  return limbs_at(depth) + limbs_at(depth + 1) - 1 + depth / 3 + (m == 2 ? 2 : 0);
}

// FG is zero, with solution_limbs. The sum of f's coefficients is odd. False if there is no
// solution. If it returns true, the solution is still to be checked: see big.h.
KERNEL bool ntru_solve(big FG[2], const big fg[2], int32_t q, size_t depth) {
  if (fg->m == 1)
    return declassified(bezout(FG + 1, FG, fg, fg + 1, q)); // else f and g are dropped
  size_t m = fg->m / 2, count = limbs_at(depth + 1), uncarried = MAX(2 * fg->count - 1, count);
  BIG(f, m, uncarried);
  BIG(g, m, uncarried);
  BIG(F, m, solution_limbs(m, depth + 1));
  BIG(G, m, solution_limbs(m, depth + 1));
  field_norm(&f, fg, count), field_norm(&g, fg + 1, count);
  big below[2] = {F, G};
  if (!ntru_solve(below, (big[]){f, g}, q, depth + 1)) return false;
  for (size_t i = 0; i < 2; i++) lift(FG + i, below + i, fg + 1 - i);
  reduce(FG, fg);
  return true;
}

#endif
