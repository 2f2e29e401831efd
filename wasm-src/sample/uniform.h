// Uniform values by rejection. Candidates are independent, so which of them were rejected says
// nothing of the ones that are kept.
#ifndef LATTICE_UNIFORM_H
#define LATTICE_UNIFORM_H

#include "../algebra/vector.h"
#include "../base/secret.h"
#include "../codec/pack.h"
#include "../hash/stream.h"

// Candidates are fields of `stride` bits, of which the low `width` count. One that is under the
// last whole multiple of `range` gives the value offset + (candidate mod range).
typedef struct {
  uint32_t stride, width;
  int32_t range, offset;
} uniform;

INLINE int32_t uniform_limit(uniform u) { return (1 << u.width) / u.range * u.range; }

// Tries `groups` groups of candidates, and returns how many it kept. It writes up to GROUP of them
// for each group, and reads VEC_SLACK bytes past the last.
INLINE size_t uniform_accept(int32_t *out, const uint8_t *bytes, size_t groups, uniform u) {
  field_plan plan = field_plans[u.stride];
  vec limit = i32_constant(uniform_limit(u));
  UNROLL for (size_t v = 0; v < GROUP_VECS; v++) { // to the top of the lane, so no mask is needed
    plan.shift[v] = i32_shl(plan.shift[v], MAX_GATHERED_WIDTH - (int32_t)u.width);
  }
  const bool rarely_rejects = (1 << u.width) - uniform_limit(u) < (1 << u.width) / 512;
  int32_t *next = out;
  for (const uint8_t *end = bytes + groups * u.stride; bytes != end; bytes += u.stride) {
    UNROLL for (size_t v = 0; v < GROUP_VECS; v++) {
      vec x =
          u32_shr(i32_mul(i32_gather(bytes, plan.bytes[v]), plan.shift[v]), 32 - (int32_t)u.width);
      uint32_t kept = declassified(i32_signs(i32_sub(x, limit))); // see the top of this file
      if (rarely_rejects && __builtin_expect(kept == (1 << LANES32) - 1, true)) {
        vec_store(next, x);
        next += LANES32;
        continue;
      }
      vec_store(next, i32_compress(x, kept));
      next += __builtin_popcount(kept);
    }
  }
  return (size_t)(next - out);
}

// For a range of 2^m + 1 and candidates of at most 2m bits: low + 2^m·high ≡ low − high.
INLINE void uniform_fold(int32_t *values, size_t count, uniform u) {
  vec mask = i32_constant(u.range - 2), range = i32_constant(u.range),
      offset = i32_constant(u.offset);
  EACH_VEC(i, count) {
    vec x = vec_load(values + i);
    vec low = vec_and(x, mask), high = u32_shr(x, __builtin_ctz((uint32_t)u.range - 1));
    vec lift = i32_add(offset, vec_and(i32_gt(high, low), range));
    vec_store(values + i, i32_add(i32_sub(low, high), lift));
  }
}

// Turns the candidates that were kept into values.
INLINE void uniform_values(int32_t *values, size_t count, uniform u) {
  count = ROUND_UP(count, GROUP);
  if (uniform_limit(u) > u.range && __builtin_popcount((uint32_t)u.range - 1) == 1 &&
      u.range > 1 << DIVIDE_UP(u.width, 2)) {
    uniform_fold(values, count, u);
  } else if (uniform_limit(u) > u.range) {
    vector_remainders(values, values, count, u.range, uniform_limit(u), 0, u.offset);
  } else if (u.offset != 0) {
    vector_offset(values, values, count, u.offset, 1);
  }
}

// The first `count` values of a stream; `out` has room for GROUP more. Each round tries as many
// candidates as values are missing. At least 3 in 4 are kept, so the rounds run out, and it returns
// false, with probability under 2^-256.
INLINE bool uniform_fill(int32_t *out, size_t count, stream *source, uniform u) {
  enum { MOST_GROUPS = 128, SPARE_ROUNDS = 160 };
  uint8_t bytes[MOST_GROUPS * MAX_GATHERED_WIDTH + VEC_SLACK];
  size_t kept = 0;
  for (size_t round = 0; kept < count && round < count / MOST_GROUPS + SPARE_ROUNDS; round++) {
    size_t groups = MIN(DIVIDE_UP(count - kept, GROUP), MOST_GROUPS);
    stream_read(source, bytes, groups * u.stride);
    kept += uniform_accept(out + kept, bytes, groups, u);
  }
  uniform_values(out, count, u);
  return kept >= count;
}

// `count` residues modulo q for a global constant, from the stream with an all-zero key. Too wide
// to gather, candidates are 32-bit words cut to q's length; over half are kept.
KERNEL void uniform_constant(int32_t *out, size_t count, int32_t q, uint64_t nonce) {
  static const uint8_t no_key[STREAM_KEY_BYTES];
  uint32_t words[STREAM_BATCH / 4], mask = (1u << bit_length((uint32_t)q)) - 1;
  stream source;
  stream_start(&source, PURPOSE_CONSTANT, no_key, nonce);
  for (size_t kept = 0; kept < count;) {
    stream_read(&source, words, sizeof words);
    for (size_t i = 0; i < COUNT(words) && kept < count; i++) {
      out[kept] = (int32_t)(words[i] & mask);
      kept += out[kept] < q;
    }
  }
}

#endif
