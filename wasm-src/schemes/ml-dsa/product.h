// The prepared public key, and products with its matrix.
//
// In the contracts (see algebra/ntt.h), MATRIX_BOUNDED says that its entries are within NTT_BOUND,
// and CACHE_PREPARED that a full cache is PREPARED.
#ifndef LATTICE_ML_DSA_PRODUCT_H
#define LATTICE_ML_DSA_PRODUCT_H

#include "params.h"

#include "../../abi/scheme.h"
#include "../../algebra/ntt.h"

// A set uses only the front of it.
static struct {
  uint8_t tr[DIGEST_BYTES], encoded[MAX_PUBLIC_BYTES + VEC_SLACK];
  ntt_poly matrix[MAX_K * (MAX_L + 1)]; // k rows: those of Â, each followed by its −t1·2^d
} public_key;

// One side of each product must first be turned into factors (see ntt_prepare). The vector is a
// k-th of the size of the matrix, but is new every time. So the matrix of a key that stays in use
// is turned into factors once, and cached.
enum { USES_TO_CACHE = 12 };
static struct {
  uint8_t tr[DIGEST_BYTES];
  uint32_t uses;
  ntt_factor matrix[MAX_K * (MAX_L + 1)];
} cache;

// Counts a use of the public key. Gives its matrix as factors, or NULL if that does not yet pay.
/*@ requires MATRIX_BOUNDED && CACHE_PREPARED;
    ensures CACHE_PREPARED && (\result == \null || PREPARED(\result, set.k * (set.l + 1))); */
KERNEL const ntt_factor *matrix_factors(void) {
  if (!equal(cache.tr, public_key.tr, DIGEST_BYTES)) {
    memcpy(cache.tr, public_key.tr, DIGEST_BYTES);
    cache.uses = 0;
  }
  if (cache.uses == USES_TO_CACHE) return cache.matrix;
  if (cache.uses == USES_TO_CACHE - 1) {
    for (size_t i = 0; i < set.k * (set.l + 1u); i++) {
      ntt_prepare(&cache.matrix[i], &public_key.matrix[i]);
    }
    // Not for speed: the count must be stored last, in case an exception unwinds through this.
    COMPILER_BARRIER();
  }
  return ++cache.uses == USES_TO_CACHE ? cache.matrix : NULL;
}

// w = the first `columns` columns of the matrix times the polynomials y, not reduced. `prepared` is
// from matrix_factors, or NULL.
/*@ requires 0 < columns <= set.l + 1 && BOUNDED(y, columns * N, Q);
    requires MATRIX_BOUNDED && (prepared == \null || PREPARED(prepared, set.k * (set.l + 1)));
    ensures BOUNDED(w, set.k * N, INVERSE_BOUND); */
KERNEL void matrix_multiply(int32_t *w, const ntt_factor *prepared, const int32_t *y,
                            size_t columns) {
  union {
    ntt_poly plain[MAX_L + 1];
    ntt_factor factors[MAX_L + 1];
  } y_hat;
  for (size_t j = 0; j < columns; j++) {
    if (prepared) {
      ntt(&y_hat.plain[j], y + j * N);
    } else {
      ntt_factor_of(&y_hat.factors[j], y + j * N);
    }
  }
  for (size_t r = 0; r < set.k; r++) { // w[r] = NTT⁻¹(Σ Â[r, j] ∘ ŷ[j])
    const size_t row = r * (set.l + 1u);
    const ntt_poly *plain = prepared ? y_hat.plain : &public_key.matrix[row];
    const ntt_factor *factors[MAX_L + 1];
    ntt_sum sum;
    for (size_t j = 0; j < columns; j++) {
      factors[j] = prepared ? &prepared[row + j] : &y_hat.factors[j];
    }
    ntt_dot(&sum, plain, factors, columns);
    ntt_inverse(w + r * N, &sum);
  }
}

#endif
