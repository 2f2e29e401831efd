// Makes a key, signs and verifies, all on fixed inputs, in a module that counts its instructions
// (bench/counts/instrument.ts). Prints the counters after each of the three, and then the attempts
// and a sum of the signatures, which must be the same on every backend.
#include "../wasm-src/host/host.h"

#include <inttypes.h>

enum { MESSAGE_BYTES = 59 };

extern uint64_t lattice_counters[];
extern const uint64_t lattice_counter_count;

static void clear_counters(void) {
  memset(lattice_counters, 0, lattice_counter_count * sizeof *lattice_counters);
}

static void print_counters(void) {
  for (size_t i = 0; i < lattice_counter_count; i++) printf("%" PRIu64 " ", lattice_counters[i]);
  putchar('\n');
  clear_counters();
}

static void digest_message(uint32_t number) {
  uint8_t message[MESSAGE_BYTES] = {0};
  memcpy(message, &number, sizeof number);
  host_digest(message, sizeof message, 0);
}

int main(int argc, char **argv) {
  uint32_t count;
  host_open_arguments(argc, argv, &count, 1, "Usage: PROGRAM SET SIGNATURES\n");
  size_t size = set->signatures.size;
  uint8_t *signatures = allocate(count * size);
  uint64_t attempts = 0, sum = 0;

  clear_counters();
  memset(set->seed.bytes, 1, SEED_BYTES);
  REQUIRE(host_run(JOB_GENERATE) == DONE);
  print_counters();

  for (uint32_t i = 0; i < count; i++) {
    host_fix_seed(2);
    digest_message(i);
    int32_t taken = lattice_sign(1);
    REQUIRE(taken > 0);
    attempts += (uint64_t)taken;
    memcpy(signatures + i * size, set->signatures.bytes, size);
  }
  print_counters();

  for (uint32_t i = 0; i < count; i++) {
    memcpy(set->signatures.bytes, signatures + i * size, size);
    digest_message(i);
    REQUIRE(lattice_verify(1) == 1);
  }
  print_counters();

  for (size_t i = 0; i < count * size; i++) sum = sum * 0x9e3779b97f4a7c15 + signatures[i];
  printf("%" PRIu64 " %" PRIx64 "\n", attempts, sum);
  free(signatures);
  return 0;
}
