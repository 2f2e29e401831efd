// Included after ring.c or matrix.c.
//   PROGRAM SET
// makes a key, and writes the squares of two norms, measured with more precise sums. The first is
// the Frobenius norm of the error in L·Lᵀ = ((s² − a² − t²/4)I − (r²s²/t²)R·Rᵀ)/t², from entries
// spread across that matrix. The second is the norm of the error in one L·g, over t. A wrong L
// still signs, and leaks R.
#include <stdio.h>

static int16_t *lines; // of R, as they are drawn

static int64_t entry_of_r(size_t i, size_t j) {
  size_t n = trapdoor.n, width = n * trapdoor.k;
  if (gpv.form.rows > 1) return lines[i * width + j];
  const int16_t *f = lines + i / n * width + j / n * n;
  return i % n >= j % n ? f[i % n - j % n] : -f[n + i % n - j % n];
}

int main(int argc, char **argv) {
  static const uint8_t seed[SEED_BYTES] = {7};
  if (argc != 2 || lattice_setup((uint32_t)atoi(argv[1])) != DONE) return 1;
  size_t upper = trapdoor.upper, width = trapdoor.lower;
  double(*columns)[upper] = malloc(upper * sizeof *columns);
  memcpy(abi.seed, seed, SEED_BYTES);
  for (uint32_t step = 0; lattice_run(JOB_GENERATE, step) > 0; step++) continue;

  lines = malloc(trapdoor.w * gpv.form.rows * width * sizeof *lines);
  for (size_t line = 0; line < trapdoor.w * gpv.form.rows; line++) { // this seed's first R is kept
    stream source;
    stream_start(&source, PURPOSE_SECRET, seed, line);
    gaussian_fill(lines + line * width, width, &source, &gpv.entries);
  }
  for (size_t j = 0; j < upper; j++) {
    int32_t unit[upper];
    for (size_t i = 0; i < upper; i++) unit[i] = i == j;
    root_product(columns[j], unit);
  }

  long double a2 = 13201. / 4096, r2 = 4 * a2, t2 = perturbation.full.variance, s2 = t2 + r2;
  long double root = 0, centre = 0;
  for (size_t i = 0; i < upper; i++) {
    size_t j = i % 4 ? i * 769 % upper : i;
    int64_t gram = 0;
    for (size_t l = 0; l < width; l++) gram += entry_of_r(i, l) * entry_of_r(j, l);
    long double error = ((i == j) * (s2 - a2 - t2 / 4) - r2 * s2 / t2 * (long double)gram) / t2;
    for (size_t l = 0; l < upper; l++) error -= (long double)columns[l][i] * columns[l][j];
    root += error * error * (i == j ? 4 : 4. / 3 * (double)upper); // the entries that it stands for
  }

  int32_t g[upper + WIDE_BATCH];
  double product[upper];
  stream source;
  stream_start(&source, PURPOSE_PREIMAGE, seed, 0);
  if (!wide_fill(g, upper, &source, &perturbation.full)) return 1;
  root_product(product, g);
  for (size_t i = 0; i < upper; i++) {
    long double error = product[i];
    for (size_t l = 0; l < upper; l++) error -= (long double)columns[l][i] * g[l];
    centre += error * error / t2;
  }
  double squares[] = {(double)root, (double)centre};
  return fwrite(squares, sizeof squares, 1, stdout) != 1;
}
