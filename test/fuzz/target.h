// What the fuzz targets share. Each is linked with one module, and serves the set in LATTICE_SET.
#ifndef LATTICE_FUZZ_TARGET_H
#define LATTICE_FUZZ_TARGET_H

#include "../../wasm-src/host/host.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each target defines these. `prepare` runs once, with a key pair in place, and calls add_seed.
static void prepare(void);
static void check(const uint8_t *input);

static const uint8_t MESSAGE[] = "fuzz";
static size_t input_size;
static unsigned long decoded; // inputs that the decoder took

static uint8_t *copy_of(const void *bytes, size_t size) {
  uint8_t *copy = malloc(size);
  assert(copy);
  return memcpy(copy, bytes, size);
}

// Leaves a signature of MESSAGE in the first slot. The same `fresh` gives the same one.
static void sign(uint8_t fresh) {
  host_fix_seed(fresh);
  host_digest(MESSAGE, sizeof MESSAGE, 0);
  assert(lattice_sign(1) > 0);
}

// Writes a region into the corpus, which libFuzzer reads after `prepare`.
static void add_seed(region honest) {
  static unsigned count;
  char path[4096];
  snprintf(path, sizeof path, "%s/honest-%u", getenv("LATTICE_CORPUS"), count++);
  FILE *file = fopen(path, "wb");
  assert(file && fwrite(honest.bytes, honest.size, 1, file) == 1 && fclose(file) == 0);
  input_size = honest.size;
}

static void report(void) { fprintf(stderr, "stat::decoded: %lu\n", decoded); }

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  assert(host_open((uint32_t)atoi(getenv("LATTICE_SET"))));
  memset(set->seed.bytes, 1, SEED_BYTES);
  assert(host_run(JOB_GENERATE) == DONE);
  prepare();
  return atexit(report);
}

// The host checks lengths before it calls the C, so every input keeps the honest length.
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  assert(most >= input_size);
  if (size < input_size) memset(data + size, 0, input_size - size);
  // Hints, padding and the end of a Rice code all lie in the tail, so it gets a share of its own.
  size_t span = seed % 3 ? input_size : 128;
  LLVMFuzzerMutate(data + input_size - span, span, span);
  return input_size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == input_size) check(data);
  return 0;
}

#endif
