// The leak test appends this to a copy of ring.c or matrix.c whose first set is a tiny one.
//   PROGRAM SEED COUNT
// writes the public key whose seed is that byte 32 times. Then, over COUNT signatures x and as
// doubles, it writes the sums of x[i]·x[j] for the upper 2n values of i, and of the lower squares.
#include <stdio.h>

static void run_job(job which) {
  int32_t status = 1;
  for (uint32_t step = 0; status > 0; step++) status = lattice_run(which, step);
  if (status != DONE) abort();
}

int main(int argc, char **argv) {
  enum { N = 32, M = 18 * N };
  static double products[2 * N][M], lower;
  const layout *regions = lattice_setup(0) == DONE ? lattice_layout() : NULL;
  if (argc != 3 || !regions || trapdoor.n * (trapdoor.k + 2) != M) return 1;
  memset(abi.seed, atoi(argv[1]), SEED_BYTES);
  run_job(JOB_GENERATE);
  run_job(JOB_EXPORT_PUBLIC);
  fwrite(regions->encoded_public.bytes, 1, regions->encoded_public.size, stdout);

  for (uint64_t left = (uint64_t)atoi(argv[2]); left > 0; left--) {
    store64(abi.seed, left);
    if (lattice_sign(1) < 1 || lattice_verify(1) != 1 || !lattice_inspect()) return 1;
    int32_t u[N], image[N];
    ALIGNED double x[M];
    hash_target(u, abi.digests[0], gpv.signatures);
    public_product(image, gpv.vectors, trapdoor.k + 1, 1);
    for (size_t i = 0; i < N; i++) x[i] = (int16_t)((uint32_t)u[i] - (uint32_t)image[i]);
    for (size_t i = N; i < M; i++) x[i] = gpv.vectors[i - N];
    for (size_t i = 2 * N; i < M; i++) lower += x[i] * x[i];
    for (size_t i = 0; i < 2 * N; i++) {
      for (size_t j = 0; j < M; j += LANES64) {
        double *sum = &products[i][j];
        real_store(sum, real_load(sum) + real_splat(x[i]) * real_load(x + j));
      }
    }
  }
  fwrite(products, 1, sizeof products, stdout);
  fwrite(&lower, 1, sizeof lower, stdout);
  return 0;
}
