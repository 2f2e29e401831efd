#include "host.h"

#include <sys/random.h>

const layout *set;

bool host_open(uint32_t index) {
  if (lattice_setup(index) != DONE) return false;
  set = lattice_layout();
  if (set->constant.size == 0) return true;
  return host_run(JOB_DERIVE_CONSTANT) == DONE && host_run(JOB_LOAD_CONSTANT) == DONE;
}

const layout *host_set(void) {
  if (!set) REQUIRE(host_open(0));
  return set;
}

void host_open_named(uint32_t index, const char *name) {
  bool open = set || host_open(index);
  if (open && set->name.size == strlen(name) && !memcmp(set->name.bytes, name, set->name.size))
    return;
  fprintf(stderr, "Cannot open %s: %s.\n", name,
          open ? "another set is open, or the program has another set's module"
               : "the program has another set's module, too little memory, or a failed self-test");
  exit(2);
}

static uint32_t number(const char *text, const char *usage) {
  char *end;
  unsigned long value = strtoul(text, &end, 10);
  if (end != text && *end == 0 && value <= INT32_MAX) return (uint32_t)value;
  fprintf(stderr, "\"%s\" is not a count.\n%s", text, usage);
  exit(2);
}

void host_open_arguments(int argc, char **argv, uint32_t *numbers, size_t count,
                         const char *usage) {
  if ((size_t)argc != count + 2) fputs(usage, stderr), exit(2);
  for (size_t i = 0; i < count; i++) numbers[i] = number(argv[i + 2], usage);
  if (host_open(number(argv[1], usage))) return;
  fputs("There is no such set, too little memory, or the self-test failed.\n", stderr);
  exit(2);
}

int32_t host_run(job which) {
  for (uint32_t step = 0;; step++) {
    int32_t status = lattice_run(which, step);
    if (status <= DONE) return status;
  }
}

void host_digest(const uint8_t *message, size_t size, uint32_t slot) {
  lattice_begin(0, 0, slot);
  for (size_t at = 0; at < size; at += set->input.size) {
    size_t piece = size - at < set->input.size ? size - at : set->input.size;
    memcpy(set->input.bytes, message + at, piece);
    lattice_absorb((uint32_t)piece);
  }
  lattice_finish(slot);
}

void host_draw_seed(void) {
  if (getentropy(set->seed.bytes, SEED_BYTES) != 0) abort();
}

int32_t host_sign(const uint8_t *message, size_t size) {
  host_draw_seed();
  if (set->salt.size) REQUIRE(host_run(JOB_MAKE_SALT) == DONE);
  host_digest(message, size, 0);
  return lattice_sign(1);
}

// A native program holds whole keys.
void host_fetch(const void *bytes, size_t size) { (void)bytes, (void)size; }

static uint8_t *store;
size_t host_units;

void host_give(const void *unit) {
  REQUIRE(store = realloc(store, (host_units + 1) * set->unit_bytes));
  memcpy(store + host_units++ * set->unit_bytes, unit, set->unit_bytes);
}

uint32_t host_take(void *unit) {
  if (host_units == 0) return 0;
  uint8_t *last = store + --host_units * set->unit_bytes;
  memcpy(unit, last, set->unit_bytes);
  memset(last, 0, set->unit_bytes);
  return 1;
}
