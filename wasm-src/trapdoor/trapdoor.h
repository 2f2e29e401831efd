// A Micciancio–Peikert trapdoor modulo q = 2^k (El Bansarkhani and Buchmann, §3):
//
//   A = [I | Ā | B],  B = G - [I | Ā]·R,  G = [I | 2I | 4I | ...],  so that A·[R; I] = G.
//
// A block is an n×n matrix, or in the ring form a polynomial modulo X^n + 1. [I | Ā] has w blocks,
// G and B have k, and R has w×k. With w = 2, B looks uniform by LWE; with about log n, it is close
// to uniform. This file says what a form provides; all else is shared.
#ifndef LATTICE_TRAPDOOR_H
#define LATTICE_TRAPDOOR_H

#include "../algebra/matrix.h"
#include "../algebra/vector.h"
#include "../base/secret.h"
#include "../simd/real.h"

enum { MAX_N = 1024, MAX_K = 30, MAX_W = 10 };

// The paper's parameters are √(2π) times a deviation, and ours are variances. These are for
// rounding, a = 4.50001, and for the gadget, r = 2a.
enum { ROUNDING_NUMERATOR = 13201, ROUNDING_DENOMINATOR = 4096 };
#define ROUNDING_VARIANCE ((double)ROUNDING_NUMERATOR / ROUNDING_DENOMINATOR)
#define GADGET_VARIANCE (4 * ROUNDING_VARIANCE)

static struct {
  size_t n, k, w;
  size_t upper, lower;   // R has wn rows and nk columns
  int32_t mask;          // q - 1
  double singular_bound; // S²: no eigenvalue of R·Rᵀ is larger
  // The perturbation's root L has L·Lᵀ = diagonal·I - weight·R·Rᵀ. See perturbation.h.
  double diagonal, weight;
} trapdoor;

INLINE void trapdoor_setup(size_t n, size_t k, size_t w, double singular_bound) {
  ASSERT(n <= MAX_N && k <= MAX_K && w <= MAX_W);
  trapdoor.n = n, trapdoor.k = k, trapdoor.w = w, trapdoor.upper = w * n, trapdoor.lower = n * k;
  trapdoor.mask = (1 << k) - 1, trapdoor.singular_bound = singular_bound;
}

// Part of a long job: `units` calls of `run`, which each take about `cost` thousand cycles. A call
// returns false if R is longer than S allows.
typedef struct {
  bool (*run)(size_t unit);
  size_t units, cost;
} stage;

typedef struct {
  size_t rows;                      // of a block as it is drawn or sent: n, or 1
  size_t public_size, private_size; // in bytes
  size_t stack_depth;               // of the arrays that its products keep on the stack
  stage check, factor, derive;      // R·Rᵀ and the test against S; then L; then B
} form;

// Describes the form, once `trapdoor` is set; and gives it its memory.
INLINE form form_setup(void);
INLINE void form_attach(void *public_part, void *private_part);

// n entries of a row of [Ā | B], in [0, q), and of R.
KERNEL void store_public(size_t row, size_t block, const int32_t *entries);
KERNEL void load_public(size_t row, size_t block, int32_t *entries);
KERNEL void store_secret(size_t row, size_t block, const int16_t *entries);

// The first `blocks` blocks of [Ā | B], times each of `count` vectors that lie end to end. Results
// are right modulo q for vectors shorter than 2^23.
KERNEL void public_product(int32_t *out, const int32_t *x, size_t blocks, size_t count);

// R·x, exactly, for a Gaussian x. It is `narrow` if its entries fit 16 bits.
KERNEL void secret_product(double *out, const int32_t *x, bool narrow);

// L·g.
KERNEL void root_product(double *out, const int32_t *g);

// Rounds doubles to integers modulo 2^32.
INLINE vec load_rounded(const double *p) {
  return i32_round(real_load(p), real_load(p + LANES64), real_splat(ROUNDER));
}

// x = low + 2^bits·high, with low centred.
INLINE void store_limbs(int32_t *low, int32_t *high, vec x, int32_t bits) {
  vec_store(low, low_limb(x, bits)), vec_store(high, high_limb(x, bits));
}

#endif
