// FIPS 204 §7.5, for the set's N, Q and ROOT.
#include "plain.h"

// Entry i is the value at ζ^(2·BitRev(i) + 1).
KERNEL void plain_ntt(int32_t out[N], const int32_t in[N]) {
  int64_t powers[2 * N] = {1}, sums[N] = {0};
  int32_t exponents[N];
  FOR(i, 2 * N - 1) powers[i + 1] = powers[i] * ROOT % Q;
  FOR(i, N) {
    exponents[i] = 1;
    for (int32_t bit = 1; bit < N; bit *= 2) exponents[i] += i & bit ? N / bit : 0;
  }
  FOR(j, N) {
    if (in[j] == 0) continue;
    FOR(i, N) sums[i] += powers[exponents[i] * j % (2 * N)] * in[j] % Q;
  }
  FOR(i, N) out[i] = (int32_t)plain_mod(sums[i], Q);
}
