// The known-answer procedure. transcript.ts describes it, and does the same over the wasm.
#include "../../wasm-src/host/host.h"

static uint32_t counter;
static uint8_t *signature, digest[512];

static uint32_t next(void) {
  uint32_t x = ++counter * 0x9e3779b9u;
  x = (x ^ (x >> 16)) * 0x85ebca6bu;
  return x ^ (x >> 13);
}

static uint32_t fill(region target, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) ((uint8_t *)target.bytes)[i] = (uint8_t)next();
  return size;
}

static void emit(region source) { fwrite(source.bytes, 1, source.size, stdout); }
static void emit_word(uint32_t word) { emit((region){&word, sizeof word}); }

// Verifies `count` copies of the last signature, with one bit flipped in those named by `damaged`.
static uint32_t verdicts(uint32_t count, uint32_t damaged) {
  for (uint32_t slot = 0; slot < count; slot++) {
    memcpy(slot_of(set->digests, slot), digest, set->digests.size);
    memcpy(slot_of(set->signatures, slot), signature, set->signatures.size);
    if (((damaged >> slot) & 1) == 0) continue;
    uint32_t bit = next() % (8 * set->signatures.size);
    slot_of(set->signatures, slot)[bit / 8] ^= 1 << (bit % 8);
    // The digest was made under the sound salt, and any other salt gives another.
    if ((uintptr_t)set->signatures.bytes + bit / 8 - (uintptr_t)set->salt.bytes < set->salt.size)
      *slot_of(set->digests, slot) ^= 1;
  }
  return lattice_verify(count);
}

static void make_key(void) {
  fill(set->seed, SEED_BYTES);
  REQUIRE(host_run(JOB_GENERATE) == DONE);
  if (set->encoded_private.size == 0) return;
  REQUIRE(host_run(JOB_EXPORT_PRIVATE) == DONE);
  emit(set->encoded_private);
  REQUIRE(host_run(JOB_IMPORT_PRIVATE) == DONE);
}

static void sign_and_verify(uint32_t turn) {
  bool salted = fill(set->salt, (uint32_t)set->salt.size);
  lattice_begin(fill(set->input, turn % 3 == 0 && !salted ? next() % 256 : 0), 0, 0);
  lattice_absorb(fill(set->input, next() % 64));
  lattice_absorb(fill(set->input, next() % 400));
  lattice_finish(0);
  memcpy(digest, set->digests.bytes, set->digests.size);
  fill(set->seed, SEED_BYTES);
  int32_t attempts = lattice_sign(set->bound == 0 || turn % 2 == 0);
  REQUIRE(attempts > 0);
  emit_word((uint32_t)attempts);
  emit(set->signatures);
  memcpy(signature, set->signatures.bytes, set->signatures.size);
  REQUIRE(verdicts(1, 0) == 1);
  emit_word(verdicts(1, 1));
}

static void import_and_verify(void) {
  REQUIRE(host_run(JOB_EXPORT_PUBLIC) == DONE);
  emit(set->encoded_public);
  REQUIRE(host_run(JOB_IMPORT_PUBLIC) == DONE);
  uint32_t count = 1 + next() % set->batch, damaged = next() & ~1u;
  REQUIRE(verdicts(count, damaged) == (~damaged & ((1u << count) - 1)));
}

int main(int argc, char **argv) {
  uint32_t counts[2];
  host_open_arguments(argc, argv, counts, 2, "Usage: PROGRAM SET KEYS SIGNATURES\n");
  const uint32_t keys = counts[0], signatures = counts[1];
  signature = allocate(set->signatures.size);
  for (uint32_t key = 0; key < keys; key++) {
    make_key();
    for (uint32_t i = 0; i < signatures; i++) sign_and_verify(key + i);
    import_and_verify();
  }
  free(signature);
  return fflush(stdout) != 0;
}
