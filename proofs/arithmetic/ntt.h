// The rest of the contracts of algebra/ntt.h: what each function may write, and its tables.
#include "../../wasm-src/algebra/ntt.h"

// clang-format off
//@ assigns \result \from \nothing;
INLINE vec reduce_roughly(vec x, reducing r);
//@ assigns \result \from \nothing;
INLINE factor factor_of(vec w, vec w_shifted, factoring f);
//@ assigns *out \from \nothing;
KERNEL void ntt(ntt_poly *out, const int32_t in[N]);
//@ assigns out[0 .. N - 1], *sum \from \nothing;
KERNEL void ntt_inverse(int32_t out[N], ntt_sum *sum);
//@ assigns *out \from \nothing;
KERNEL void ntt_prepare(ntt_factor *out, const ntt_poly *in);
//@ assigns *out \from \nothing;
INLINE void ntt_dot(ntt_sum *out, const ntt_poly *x, const ntt_factor *const w[], size_t terms);

// ntt_setup has no input, so exhaustive/modulus.c runs it, and sees that it leaves these bounds.
#define TABLE_BOUNDED(table, most_of_zero)                                                         \
  (FACTORS_BOUNDED(table.outer, NTT_PAIRS) && BOUNDED(table.of_zero, N, most_of_zero) &&           \
   FACTORS_BOUNDED(table.inner, (LAYERS - OUTER_LAYERS) * NTT_PAIRS))
#define SET_UP                                                                                     \
  (TABLE_BOUNDED(forward, Q) && TABLE_BOUNDED(inverse, INVERSE_BOUND / 2) &&                       \
   FACTORS_BOUNDED(unscale, 2))

//@ assigns \result \from \nothing; ensures FACTOR_BOUNDED(\result);
factor bounded_factor(void);
// clang-format on

// Eva remembers what a function with a body gave, and so works this out only once.
static factor any_factor(void) { return bounded_factor(); }

// Leaves the same values as ANY and then FACTORS_BOUNDED would, but much sooner.
static void any_factors(void *first, size_t count) {
  ntt_factor poly;
  for (size_t i = 0; i < NTT_VECS; i++) poly.values[i] = any_factor();
  for (size_t i = 0; i < count / NTT_VECS; i++) ((ntt_factor *)first)[i] = poly;
  for (size_t i = count - count % NTT_VECS; i < count; i++) ((factor *)first)[i] = any_factor();
}

static void any_table(ntt_table *table, int32_t most_of_zero) {
  any_factors(table->outer, NTT_PAIRS);
  any_factors(table->inner, (LAYERS - OUTER_LAYERS) * NTT_PAIRS);
  ANY(table->of_zero);
  //@ admit BOUNDED(table->of_zero, N, most_of_zero);
}

// All that SET_UP allows.
static void any_tables(void) {
  any_table(&forward, Q);
  any_table(&inverse, INVERSE_BOUND / 2);
  any_factors(unscale, COUNT(unscale));
}
