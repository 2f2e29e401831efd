// What a native program does around the calls of abi.h, as ts/engine does for the wasm.
#ifndef LATTICE_HOST_H
#define LATTICE_HOST_H

#include "../abi/abi.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
  ((condition)                                                                                     \
       ? (void)0                                                                                   \
       : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))

// The one set that this process serves.
extern const layout *set;

// Chooses the module's set number `index`, and derives its constant. False if that fails.
bool host_open(uint32_t index);

// The open set, which is the module's first if none was open. Exits if that fails.
const layout *host_set(void);

// Opens set number `index` if none is open. Exits unless the open set then has this name.
void host_open_named(uint32_t index, const char *name);

// For a program whose arguments are the set's number and `count` more numbers. Opens the set and
// writes the others, or else prints `usage` and exits.
void host_open_arguments(int argc, char **argv, uint32_t *numbers, size_t count, const char *usage);

// Runs every slice of a job. Returns DONE or an error.
int32_t host_run(job which);

// Leaves a message's digest, with an empty context, in `slot`. The salt must be in place.
void host_digest(const uint8_t *message, size_t size, uint32_t slot);

// How many presigned units are in store. host_give and host_take keep them.
extern size_t host_units;

// Fills the seed region from the operating system, or aborts.
void host_draw_seed(void);

// Leaves a hedged signature in the first slot. Returns the number of attempts, or an error.
int32_t host_sign(const uint8_t *message, size_t size);

static inline uint8_t *allocate(size_t size) {
  uint8_t *bytes = calloc(size, 1);
  REQUIRE(bytes);
  return bytes;
}

// For tests that must repeat, never for a real key: sets every byte of the seed and of the salt.
static inline void host_fix_seed(uint8_t byte) {
  memset(set->seed.bytes, byte, SEED_BYTES);
  if (set->salt.size) memset(set->salt.bytes, byte, set->salt.size);
}

static inline uint8_t *slot_of(region slots, size_t slot) {
  return (uint8_t *)slots.bytes + slot * slots.size;
}

#endif
