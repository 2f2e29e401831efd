// The contracts of ML-DSA's products, for the set at INDEX.
#include "ml_dsa.h"

static int32_t in[3][(MAX_L + 1) * N];
static challenge c;

static void any_cached_matrix(void) { any_factors(cache.matrix, set.k * (set.l + 1u) * NTT_VECS); }

// The cache is not yet full, or is full. Either may be of this key or of another.
static void call_matrix_factors(void) {
  ANY(public_key), ANY(cache);
  cache.uses = Frama_C_unsigned_int_interval(0, USES_TO_CACHE - 1);
  matrix_factors();
  ANY(cache), any_cached_matrix();
  cache.uses = USES_TO_CACHE;
  matrix_factors();
}

// In both forms. Keys and signing take l columns, and verifying l + 1.
static void call_matrix_multiply(void) {
  ANY(in), ANY(public_key), any_cached_matrix();
  for (size_t columns = set.l; columns <= set.l + 1u; columns++) {
    int32_t w[2][MAX_K * N];
    matrix_multiply(w[0], NULL, in[0], columns);
    matrix_multiply(w[1], cache.matrix, in[0], columns);
  }
}

static void call_prepare_private(void) {
  uint8_t key[KEY_BYTES];
  ANY(in), ANY(private_key), ANY(key);
  prepare_private(key, in[0], in[1], in[2]);
}

static void call_sparse_add_cs1(void) {
  ANY(in), ANY(private_key), ANY(c);
  sparse_add_cs1(in[0], &c);
}

static void call_sparse_subtract_cs2(void) {
  ANY(in), ANY(private_key), ANY(c);
  sparse_subtract_cs2(in[0], &c);
}

static void call_sparse_ct0(void) {
  ANY(in), ANY(private_key), ANY(c);
  sparse_ct0(in[0], &c);
}

// CALLS is one or more of the above.
void prove(void) {
  set = SETS[INDEX];
  CALLS;
  REACHABLE();
}
