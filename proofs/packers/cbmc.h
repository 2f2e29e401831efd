// What a harness of this folder includes first.
#include "../proof.h"
#include "../specs/plain.h"

// Any number below `count`. What is proved of it is proved of each.
static size_t any_below(size_t count) {
  uint16_t any;
  ASSUME(any < count);
  return any;
}

// Bit i of a string, from the least significant of each byte, or from the most.
static uint32_t bit_up(const uint8_t *bytes, size_t i) { return bytes[i / 8] >> i % 8 & 1; }
static uint32_t bit_down(const uint8_t *bytes, size_t i) { return bit_up(bytes, i ^ 7); }
