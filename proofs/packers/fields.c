// codec/pack.h against SimpleBitPack, SimpleBitUnpack and BitUnpack (FIPS 204, Algorithms 16, 18
// and 19), for every width from LEAST to MOST.
#include "../../wasm-src/codec/pack.h"

#include "cbmc.h"

enum { LONGEST = 128 };

// After their joins, 16 narrow fields go once round each loop. 28 wide ones go twice, and end
// short.
static size_t count_for(uint32_t width) {
  return width >= 15 ? 28 : width >= 8 ? 32 : width >= 4 ? 64 : LONGEST;
}

static void packs(uint32_t width) {
  int32_t values[LONGEST];
  uint8_t apart[LONGEST], *bytes = IN_PLACE ? (uint8_t *)values : apart;
  const size_t count = count_for(width), i = any_below(count), bit = any_below(width);
  FOR(j, count) values[j] &= (1u << width) - 1;
  const int32_t value = values[i];
  const uint8_t after = apart[PACKED_BYTES(count, width)];
  pack(bytes, values, count, width);
  PROVE(bit_up(bytes, i * width + bit) == (value >> bit & 1));
  PROVE(apart[PACKED_BYTES(count, width)] == after);
}

void prove_pack(void) {
  for (uint32_t width = LEAST; width <= MOST; width++) packs(width);
  REACHABLE();
}

// Two groups, and part of a third.
static void unpacks(uint32_t width, bool down) {
  enum { FIELDS = 2 * GROUP + 2 };
  int32_t values[FIELDS];
  uint8_t bytes[4 * FIELDS + VEC_SLACK];
  const int32_t offset = down ? 1 << 19 : -5;
  if (down) unpack_down(values, bytes, FIELDS, width, offset);
  if (!down) unpack(values, bytes, FIELDS, width, offset);
  const size_t i = any_below(FIELDS), bit = any_below(32);
  const int32_t field = down ? offset - values[i] : values[i] - offset;
  PROVE((field >> bit & 1) == (bit < width && bit_up(bytes, i * width + bit)));
}

void prove_unpack(void) {
  pack_setup();
  for (uint32_t width = LEAST; width <= MOST; width++) unpacks(width, false);
  const uint32_t bit_unpacked[] = {3, 4, 18, 20}; // ML-DSA's secrets, and its y and z
  FOR(k, COUNT(bit_unpacked)) unpacks(bit_unpacked[k], true);
  REACHABLE();
}
