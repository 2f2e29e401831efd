// Included after ring.c or matrix.c.
//   PROGRAM SET
// makes a key, and writes as a double the largest error in L·Lᵀ = ((s² − a²)I − (r²s²/t²)R·Rᵀ)/t²
// over entries spread across that matrix. A wrong L still signs, and leaks R.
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
  static ALIGNED double columns[2 * MAX_N][2 * MAX_N];
  if (argc != 2 || lattice_setup((uint32_t)atoi(argv[1])) != DONE) return 1;
  size_t upper = 2 * trapdoor.n, width = trapdoor.n * trapdoor.k;
  memcpy(abi.seed, seed, SEED_BYTES);
  for (uint32_t step = 0; lattice_run(JOB_GENERATE, step) > 0; step++) continue;

  lines = malloc(2 * gpv.form.rows * width * sizeof *lines);
  for (size_t line = 0; line < 2 * gpv.form.rows; line++) { // this seed's first R is kept
    stream source;
    stream_start(&source, PURPOSE_SECRET, seed, line);
    gaussian_fill(lines + line * width, width, &source, &gpv.entries);
  }
  for (size_t j = 0; j < upper; j++) {
    ALIGNED int32_t unit[2 * MAX_N] = {0};
    unit[j] = 1;
    root_product(columns[j], unit);
  }

  double a2 = 13201. / 4096, r2 = 4 * a2, t2 = perturbation.lower.variance, s2 = t2 + r2, worst = 0;
  for (size_t i = 0; i < upper; i++) {
    size_t j = i % 4 ? i * 769 % upper : i;
    int64_t gram = 0;
    for (size_t l = 0; l < width; l++) gram += entry_of_r(i, l) * entry_of_r(j, l);
    double error = ((i == j) * (s2 - a2) - r2 * s2 / t2 * (double)gram) / t2;
    for (size_t l = 0; l < upper; l++) error -= columns[l][i] * columns[l][j];
    if (!(__builtin_fabs(error) <= worst)) worst = __builtin_fabs(error);
  }
  return fwrite(&worst, sizeof worst, 1, stdout) != 1;
}
