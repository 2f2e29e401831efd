// One fault of each kind that the sanitized build must stop at.
#include "../../wasm-src/host/host.h"

#include <string.h>

static uint8_t small[8];

int main(int argc, char **argv) {
  volatile int32_t largest = INT32_MAX;
  if (argc != 2 || !host_open(0)) return 0;
  if (strcmp(argv[1], "overrun") == 0) host_digest(small, sizeof small + 1, 0);
  if (strcmp(argv[1], "overflow") == 0) largest = largest + 1;
  if (strcmp(argv[1], "bound") == 0) lattice_begin(256, 0, 0);
  return 0;
}
