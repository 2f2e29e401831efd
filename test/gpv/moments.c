// The leak test appends this to a copy of ring.c or matrix.c whose only set is a small one.
//   PROGRAM SEED COUNT [presigned]
// writes the public key whose seed is that byte 32 times. Then, over COUNT signatures x and as
// doubles, it writes the sums of x[i]·x[j] for the upper wn values of i, and of the lower squares.
#include <stdio.h>

#include "../../host/host.h"

static void run_job(job which) {
  int32_t status = 1;
  for (uint32_t step = 0; status > 0; step++) status = lattice_run(which, step);
  if (status != DONE) abort();
}

// The fresh bytes are all zero, so only the counter and their places keep units apart.
static int32_t sign_from_store(uint32_t counter) {
  enum { UNITS = 4 };
  if (host_units == 0) REQUIRE(lattice_presign(UNITS, counter, 0) == DONE);
  REQUIRE(host_units > 0); // or it would sign in the ordinary way
  return lattice_sign_presigned();
}

int main(int argc, char **argv) {
  enum { BLOCK = 16 }; // signatures, which share a pass over the sums
  const layout *regions = host_open(0) ? lattice_layout() : NULL;
  if (argc < 3 || !regions || atoi(argv[2]) % BLOCK != 0) return 1;
  size_t n = trapdoor.n, upper = trapdoor.upper, m = upper + trapdoor.lower;
  double(*products)[m] = calloc(upper, sizeof *products), xs[BLOCK][m], lower = 0;
  memset(abi.seed, atoi(argv[1]), SEED_BYTES);
  run_job(JOB_GENERATE);
  run_job(JOB_EXPORT_PUBLIC);
  fwrite(regions->encoded_public.bytes, 1, regions->encoded_public.size, stdout);

  for (uint64_t left = (uint64_t)atoi(argv[2]); left > 0; left--) {
    if (argc == 3) store64(abi.seed, left);
    int32_t attempts = argc == 3 ? lattice_sign(1) : sign_from_store((uint32_t)left);
    if (attempts < 1 || lattice_verify(1) != 1 || !lattice_inspect()) return 1;
    int32_t u[n], image[n];
    double *x = xs[(left - 1) % BLOCK];
    hash_target(u, abi.digests, gpv.signatures);
    public_product(image, gpv.vectors, m / n - 1, 1);
    EACH_VEC(i, n) {
      vec gap = i32_sub(vec_load(u + i), vec_load(image + i));
      vec_store(u + i, low_limb(gap, (int32_t)trapdoor.k));
    }
    for (size_t i = 0; i < m; i++) x[i] = i < n ? u[i] : gpv.vectors[i - n];
    for (size_t i = upper; i < m; i++) lower += x[i] * x[i];
    for (size_t i = 0; x == xs[0] && i < upper; i++) {
      for (size_t j = 0; j < m; j += LANES64) {
        real sum = real_load(&products[i][j]);
        UNROLL for (size_t b = 0; b < BLOCK; b++) sum +=
            real_splat(xs[b][i]) * real_load(xs[b] + j);
        real_store(&products[i][j], sum);
      }
    }
  }
  fwrite(products, sizeof *products, upper, stdout);
  fwrite(&lower, 1, sizeof lower, stdout);
  return 0;
}
