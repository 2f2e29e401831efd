// NTRUGen (Algorithm 5). Only candidates that are dropped take another path than the key does.
#ifndef LATTICE_FALCON_GENERATE_H
#define LATTICE_FALCON_GENERATE_H

#include "keys.h"

#include "../../sample/gaussian_table.h"
#include "../../trapdoor/ntru_solve.h"

// (1.17·√q)², in ten thousandths.
enum { GAMMA_SQUARED = 117 * 117 * Q };

// One candidate in 17 or so is kept, so these run out with probability under 2^-300.
enum { MOST_CANDIDATES = 4096 };

// Lines 2 to 6. The solver needs an odd resultant, as f has if its coefficients' sum is odd.
KERNEL void sample_short(int32_t *f, bool odd, stream *source, const rank_table *table) {
  size_t n = falcon.set.n;
  ALIGNED uint8_t bytes[8 * n];
  for (size_t tries = 0; tries < 256; tries++) {
    stream_read(source, bytes, sizeof bytes);
    rank_sample(f, bytes, 8, n, table);
    vec sum = i32_splat(0);
    EACH_VEC(i, n) {
      vec_store(f + i, rank_signed(vec_load(f + i)));
      sum = i32_add(sum, vec_load(f + i));
    }
    if (!odd || declassified((uint32_t)i32_total(sum) & 1)) return;
  }
}

// Lines 9 and 10. The second vector's squared norm is the mean of q² / (f·f* + g·g*) at the roots.
KERNEL bool basis_is_short(const int32_t *fg) {
  size_t n = falcon.set.n;
  if (declassified(vector_norm_squared(fg, 2 * n) > GAMMA_SQUARED / 10000)) return false;
  ALIGNED double f[n], g[n];
  fft(f, fg, n), fft(g, fg + n, n);
  for (size_t j = 0; j < n / 2; j += LANES64) {
    real G00 = complex_norm(complex_load(f + j, n)) + complex_norm(complex_load(g + j, n));
    real_store(f + j, inverses(G00));
  }
  double sum = 0;
  for (size_t j = 0; j < n / 2; j++) sum += f[j]; // in the same order on every backend
  return declassified(sign_bit(sum * (2.0 * Q * Q) - GAMMA_SQUARED / 10000.0 * (double)n));
}

// Line 12, and the encoding of §3.11.5, which has no G.
KERNEL bool solve_and_encode(const int32_t *fg) {
  size_t n = falcon.set.n;
  BIG(f, n, 1);
  BIG(g, n, 1);
  BIG(F, n, 1);
  BIG(G, n, 1);
  ASSERT(solution_limbs(n, 0) == 1);
  for (size_t j = 0; j < n; j++) f.limbs[j] = fg[j], g.limbs[j] = fg[n + j];
  if (!ntru_solve((big[]){F, G}, (big[]){f, g}, Q, 0)) return false;
  ALIGNED int32_t whole[n];
  for (size_t j = 0; j < n; j++) whole[j] = (int32_t)low_word(F.limbs[j]);
  if (!declassified(fits_bits(whole, F_BITS))) return false;

  uint8_t *next = falcon.encoded_private;
  *next++ = header(PRIVATE_HEADER);
  uint32_t bits = falcon.set.fg_bits;
  for (size_t i = 0; i < 2; i++) next = write_fields(next, fg + i * n, bits, 1 << bits);
  write_fields(next, whole, F_BITS, 1 << F_BITS);
  return true;
}

// A new key has passed every check that an imported one must, and line 7 is among those.
KERNEL int32_t generate(void) {
  size_t n = falcon.set.n;
  abi.stack_depth = 320 * n + 32768;
  rank_table table;
  rank_setup(&table, GAMMA_SQUARED, 2 * 10000 * (uint32_t)n);
  stream source;
  stream_start(&source, PURPOSE_SECRET, abi.seed, 0);
  ALIGNED int32_t fg[2 * n];
  int32_t status = ERROR_ATTEMPTS;
  for (size_t tries = 0; tries < MOST_CANDIDATES && status != DONE; tries++) {
    bool in_range = true;
    for (size_t i = 0; i < 2; i++) {
      sample_short(fg + i * n, i == 0, &source, &table);
      in_range &= declassified(fits_bits(fg + i * n, falcon.set.fg_bits));
    }
    if (in_range && basis_is_short(fg) && solve_and_encode(fg) && prepare_private() == DONE)
      status = DONE;
  }
  wipe(falcon.encoded_private, sizeof falcon.encoded_private);
  return status;
}

#endif
