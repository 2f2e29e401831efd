// Reaches SamplerZ. Reads doubles, and writes doubles.
//
//   scripted   for each μ, σ′, σmin and the random bytes of a batch and a tie: the sample
//   counted N  for each μ, σ′ and σmin: N samples, counted from ⌊μ⌋ - 20 to ⌊μ⌋ + 20, then their
//   trials powers     for each x: 2^x table      the base sampler's
#define WITH_TURBOSHAKE256
#include "../../wasm-src/hash/stream.h"

#include <stdio.h>
#include <stdlib.h>

static const uint8_t *script;
static size_t bytes_read;

static void probed_read(stream *s, void *bytes, size_t size) {
  bytes_read += size;
  if (!script) return stream_read(s, bytes, size);
  memcpy(bytes, script, size);
  script += size;
}

#define stream_read probed_read
#include "../../wasm-src/schemes/falcon/falcon.c"

static void put(double x) { fwrite(&x, sizeof x, 1, stdout); }
static bool get(void *bytes, size_t size) { return fread(bytes, size, 1, stdin) == 1; }

static sampler s;
static struct { double mu, sigma, sigma_min; } given;

static double sample(void) {
  return sampler_z(&s, s.queues, given.mu,
                   leaf_of(1 / (given.sigma * given.sigma), given.sigma_min));
}

static void count_samples(uint64_t nonce, size_t count) {
  static const uint8_t key[STREAM_KEY_BYTES];
  double counts[41] = {0};
  sampler_start(&s);
  stream_start(&s.source, PURPOSE_MASK, key, nonce);
  bytes_read = 0;
  int64_t floor = (int64_t)(given.mu + 1e6) - 1000000;
  while (count-- > 0) counts[(int64_t)sample() - floor + 20]++;
  fwrite(counts, sizeof counts, 1, stdout);
  put((double)bytes_read / (double)TRIAL_DRAW.size);
}

int main(int argc, char **argv) {
  if (argc < 2 || lattice_setup(0) != DONE) return 1;
  uint8_t bytes[11 * (TRIAL_BATCH + 8)];
  if (argv[1][0] == 's') {
    while (get(&given, sizeof given) && get(bytes, sizeof bytes)) {
      sampler_start(&s);
      script = bytes;
      put(sample());
    }
  } else if (argv[1][0] == 'c') {
    for (uint64_t i = 0; get(&given, sizeof given); i++) count_samples(i, (size_t)atol(argv[2]));
  } else if (argv[1][0] == 'p') {
    for (double x; get(&x, sizeof x);) {
      real power = power_of_two(real_splat(x), real_splat(ROUNDER));
      fwrite(&power, sizeof x, 1, stdout);
    }
  } else {
    fwrite(&BASE_SAMPLER, sizeof BASE_SAMPLER, 1, stdout);
  }
  return 0;
}
