// sponges.h with a state in each 64-bit lane of the vectors.

enum { SPONGES = LANES64 };
typedef uint64_t counter;

typedef struct {
  vec state[2 * KECCAK_WORDS];
} sponges;

INLINE void sponges_setup(void) {}

INLINE void sponges_start(sponges *s, xof kind, const uint8_t *seed, size_t seed_size, vec counters,
                          size_t counter_size) {
  size_t words = seed_size / 8;
  vec suffix = u64_splat((uint64_t)SHAKE_SUFFIX << 8 * counter_size);
  UNROLL for (size_t i = 0; i < words; i++) s->state[i] = u64_splat(load64(seed + 8 * i));
  s->state[words] = vec_or(counters, suffix);
  UNROLL for (size_t i = words + 1; i < KECCAK_WORDS; i++) {
    s->state[i] = u64_splat(i + 1 == kind.rate / 8u ? (uint64_t)1 << 63 : 0);
    COMPILER_BARRIER(); // or else the zeros are written by a call to memset, which is slower
  }
}

INLINE vec consecutive_counters(uint32_t first) {
  static const uint64_t steps[4] = {0, 1, 2, 3};
  return u64_add(u64_splat(first), vec_load(steps));
}

INLINE void sponges_squeeze(sponges *s, xof kind, uint8_t *out, size_t stride) {
  keccak_batch(s->state, kind.rounds);
  const size_t last = kind.rate / 8u - 1; // each rate is an odd number of words
  UNROLL for (size_t i = 0; i < last; i += 2) {
    u64_store_pairs(out + 8 * i, stride, s->state[i], s->state[i + 1]);
  }
  u64_store_lanes(out + 8 * last, stride, s->state[last]);
}

INLINE void sponges_permute(void *const states[SPONGES], uint32_t rounds) {
  sponges s;
  uint8_t(*words)[SPONGES][8] = (void *)s.state;
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    UNROLL for (size_t j = 0; j < SPONGES; j++) memcpy(words[i][j], (uint64_t *)states[j] + i, 8);
  }
  keccak_batch(s.state, rounds);
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    UNROLL for (size_t j = 0; j < SPONGES; j++) memcpy((uint64_t *)states[j] + i, words[i][j], 8);
  }
}
