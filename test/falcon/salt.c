// Prints the salt that this build gives a fixed key, under fixed fresh bytes.
#include "../../wasm-src/host/host.h"

int main(void) {
  REQUIRE(host_open(0));
  host_fix_seed(1);
  REQUIRE(host_run(JOB_GENERATE) == DONE);
  host_fix_seed(2);
  REQUIRE(host_run(JOB_MAKE_SALT) == DONE);
  for (size_t i = 0; i < set->salt.size; i++) printf("%02x", ((uint8_t *)set->salt.bytes)[i]);
  return 0;
}
