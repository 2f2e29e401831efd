#include "../../wasm-src/schemes/gpv/ring.c"

#include "harness.h"

enum { DIGITS = 256 };
ALIGNED double centres[ROUND_BATCH];
ALIGNED int32_t v[DIGITS], z[DIGITS];
ALIGNED int16_t pairs[DIGITS];
rounding rounder;
stream source;

// The two samplers that have no rejection: randomised rounding, and the gadget's digits.
PREPARE(samplers) {
  if (!rounder.scale) rounding_setup(&rounder, ROUNDING_NUMERATOR, ROUNDING_DENOMINATOR);
  secret_data(abi.seed, SEED_BYTES);
  stream_start(&source, PURPOSE_MASK, abi.seed, 0);
  for (size_t i = 0; i < ROUND_BATCH; i++) centres[i] = secret_fraction() * 0x1p20;
  secret_values(v, DIGITS, 0, (1 << trapdoor.k) - 1);
}
TIMED(samplers) {
  round_batch(z, centres, &source, &rounder);
  gadget_draw(pairs, DIGITS, &source);
  gadget_digits(z, v, pairs, DIGITS);
  return true;
}
