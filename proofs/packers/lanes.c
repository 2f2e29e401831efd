// codec/lanes.h gives back a group of any signed values of WIDTH bits.
#include "../../wasm-src/codec/lanes.h"

#include "cbmc.h"

void prove_lanes(void) {
  int32_t values[LANES_GROUP], back[LANES_GROUP];
  vec packed[WIDTH];
  FOR(j, LANES_GROUP) ASSUME(values[j] >= -(1 << (WIDTH - 1)) && values[j] < 1 << (WIDTH - 1));
  pack_lanes((uint8_t *)packed, values, LANES_GROUP, WIDTH);
  unpack_lanes(back, (uint8_t *)packed, LANES_GROUP, WIDTH);
  const size_t i = any_below(LANES_GROUP);
  PROVE(back[i] == values[i]);
  REACHABLE();
}
