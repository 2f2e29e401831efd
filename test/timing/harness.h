// What the harnesses share. A target is a PREPARE, which makes one call's input, and a TIMED of the
// same name. Preparing takes the same branches and addresses for every class of secret, so that it
// leaves the caches and the branch predictor in the same state.
//
// Buffers are not static, or the compiler would drop the work whose results nothing reads.
#include "../../wasm-src/base/secret.h"

enum { RANDOM, FIXED, ZEROS, LARGEST }; // as in measure.js

static uint64_t public_state, secret_state;
static int32_t is_drawn, is_largest, is_fixed; // masks
static uint32_t planted_steps;
volatile uint64_t sink;

// Knuth's linear congruential generator, of which only the top half is used.
static uint32_t next_word(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(*state >> 32);
}

INLINE int32_t next_value(uint64_t *state, int32_t low, int32_t high) {
  return low + (int32_t)((uint64_t)next_word(state) * (uint32_t)(high - low + 1) >> 32);
}

// These two are random in every class.
KERNEL void public_values(int32_t *out, size_t count, int32_t low, int32_t high) {
  for (size_t i = 0; i < count; i++) out[i] = next_value(&public_state, low, high);
}

KERNEL void public_data(uint8_t *out, size_t size) {
  for (size_t i = 0; i < size; i++) out[i] = (uint8_t)next_value(&public_state, 0, UINT8_MAX);
}

// These follow the class.
INLINE int32_t secret_value(int32_t low, int32_t high) {
  return (next_value(&secret_state, low, high) & is_drawn) | (high & is_largest);
}

KERNEL void secret_values(int32_t *out, size_t count, int32_t low, int32_t high) {
  for (size_t i = 0; i < count; i++) out[i] = secret_value(low, high);
}

KERNEL void secret_data(uint8_t *out, size_t size) {
  for (size_t i = 0; i < size; i++) out[i] = (uint8_t)secret_value(0, UINT8_MAX);
}

// From 0 to just under 1.
INLINE double secret_fraction(void) { return secret_value(0, (1 << 30) - 1) * 0x1p-30; }

#define EXPORTED(name) __attribute__((export_name(name)))

EXPORTED("choose") void choose(int32_t class, uint32_t seed) {
  is_drawn = negative_mask(class - ZEROS);
  is_largest = negative_mask(ZEROS - class);
  is_fixed = negative_mask((class ^ FIXED) - 1);
  public_state = seed * 0x9e3779b97f4a7c15u;
  secret_state = ~public_state & (uint64_t)(int64_t)negative_mask(class - FIXED);
}

// Each step waits for the one before.
EXPORTED("delay") void delay(uint32_t steps) {
  for (uint64_t x = sink; steps > 0; steps--) sink = x = x * x + 1;
}

// From now on, a call with the fixed secret takes this many steps more.
EXPORTED("plant") void plant(uint32_t steps) { planted_steps = steps; }

#define PREPARE(name) EXPORTED("prepare " #name) void prepare_target_##name(void)

// Its body returns whether the call counts.
#define TIMED(name)                                                                                \
  INLINE bool target_##name(void);                                                                 \
  EXPORTED("time " #name) bool time_target_##name(void) {                                          \
    bool counts = target_##name();                                                                 \
    delay(planted_steps &(uint32_t)is_fixed);                                                      \
    return counts;                                                                                 \
  }                                                                                                \
  INLINE bool target_##name(void)
