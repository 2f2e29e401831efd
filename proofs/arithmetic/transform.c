// The contracts of algebra/ntt.h, for the modulus of SET. TERMS is the scheme's longest sum.
//
// Eva does not check an `assigns`. So the assertions show that all else keeps its bounds.
#include "eva.h"

#include "ntt.h"

static int32_t coefficients[N];
static ntt_poly polys[TERMS];
static ntt_factor factors[TERMS];
static ntt_sum sum;

static void call_ntt(void) {
  ntt_poly out;
  ANY(coefficients);
  ntt(&out, coefficients);
  //@ assert BOUNDED(coefficients, N, Q);
}

static void call_ntt_inverse(void) {
  int32_t out[N];
  ANY(sum);
  ntt_inverse(out, &sum);
}

static void call_ntt_prepare(void) {
  ntt_factor out;
  ANY(polys);
  ntt_prepare(&out, polys);
  //@ assert BOUNDED(polys, N, NTT_BOUND);
}

static void call_ntt_of_values(void) {
  ntt_poly out;
  ANY(coefficients);
  ntt_of_values(&out, coefficients);
}

static void call_ntt_dot(void) {
  const ntt_factor *w[TERMS];
  ANY(polys), any_factors(factors, TERMS * NTT_VECS);
  for (size_t terms = 1; terms <= TERMS; terms++) {
    ntt_sum out;
    w[terms - 1] = &factors[terms - 1];
    ntt_dot(&out, polys, w, terms);
    //@ assert BOUNDED(polys, terms * N, NTT_BOUND) && EACH_PREPARED(w, terms);
  }
}

// CALLS is one or more of the above.
void prove(void) {
  any_tables();
  CALLS;
  //@ assert SET_UP;
  REACHABLE();
}
