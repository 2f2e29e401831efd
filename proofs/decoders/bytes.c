// A word is read from its own eight bytes, least significant first.
#include "../../wasm-src/base/base.h"
#include "../proof.h"

void prove_load64(void) {
  uint8_t bytes[8];
  for (size_t i = 0; i < 8; i++) PROVE((uint8_t)(load64(bytes) >> 8 * i) == bytes[i]);
  REACHABLE();
}
