// Takes one key through its life with every secret marked undefined, so that Valgrind's memcheck
// reports each branch and address that depends on one. Usage: valgrind PROGRAM SET SIGNATURES
#include "../../wasm-src/host/host.h"

#include <valgrind/memcheck.h>

void lattice_declassify(const void *bytes, size_t size) { VALGRIND_MAKE_MEM_DEFINED(bytes, size); }

static void make_secret(region r) { VALGRIND_MAKE_MEM_UNDEFINED(r.bytes, r.size); }
static void must_be_public(region r) { VALGRIND_CHECK_MEM_IS_DEFINED(r.bytes, r.size); }

// If the marks did not reach the key, the run would show nothing.
static bool holds_secret(region r) {
  uint8_t *undefined = allocate(r.size), any = 0;
  REQUIRE(VALGRIND_GET_VBITS(r.bytes, undefined, r.size) == 1);
  for (size_t i = 0; i < r.size; i++) any |= undefined[i];
  free(undefined);
  return any;
}

static void sign(uint8_t message, bool hedged, bool stored) {
  host_fix_seed(message);
  make_secret(set->seed);
  make_secret(set->private_key);
  if (set->salt.size) REQUIRE(host_run(JOB_MAKE_SALT) == DONE);
  host_digest(&message, 1, 0);
  int32_t attempts = stored ? lattice_sign_presigned() : lattice_sign(hedged);
  if (!hedged && attempts == ERROR_UNSUPPORTED) return;
  REQUIRE(attempts > 0);
  must_be_public(set->signatures);
  // ML-DSA's matrix is read along with unset slack bytes. Memcheck cannot see them masked off.
  lattice_declassify(set->public_key.bytes, set->public_key.size);
  REQUIRE(lattice_verify(1) == 1);
}

static void presign(void) {
  make_secret(set->seed);
  REQUIRE(lattice_presign(5, 0, 0) == DONE && host_units == 5);
  for (uint8_t message = 0; host_units > 0; message++) sign(message, true, true);
}

static void import_expanded(void) {
  REQUIRE(host_run(JOB_EXPORT_PRIVATE) == DONE);
  size_t size = set->encoded_private.size;
  uint8_t *honest = memcpy(allocate(size), set->encoded_private.bytes, size);
  // A damage flips bits, or with none to flip sets the byte.
  const struct {
    size_t at;
    uint8_t flip, byte;
    const char *reason;
  } ml_dsa[] = {{128, 0, 0xff, "out of range"},
                {size - 1, 0xff, 0, "its t0"},
                {64, 0xff, 0, "its tr"},
                {0}},
    falcon[] = {{1, 0, 0x80, "out of range"},
                {size - 1, 1, 0, "NTRU"},
                {size / 2, 4, 0, "NTRU"},
                {0}},
    *damage = set->salt.size ? falcon : ml_dsa;
  for (size_t i = 0; i < 4; i++) {
    uint8_t *bytes = memcpy(set->encoded_private.bytes, honest, size);
    size_t at = damage[i].at;
    if (at) bytes[at] = damage[i].flip ? bytes[at] ^ damage[i].flip : damage[i].byte;
    make_secret(set->encoded_private);
    REQUIRE(host_run(JOB_IMPORT_PRIVATE) == (at ? ERROR_KEY : DONE));
    REQUIRE(!at || strstr(set->input.bytes, damage[i].reason));
  }
  free(honest);
  sign(0, true, false);
}

int main(int argc, char **argv) {
  REQUIRE(argc == 3 && RUNNING_ON_VALGRIND && host_open((uint32_t)atoi(argv[1])));
  memset(set->seed.bytes, 7, SEED_BYTES);
  make_secret(set->seed);
  REQUIRE(host_run(JOB_GENERATE) == DONE);
  REQUIRE(holds_secret(set->private_key));
  REQUIRE(host_run(JOB_EXPORT_PUBLIC) == DONE);
  must_be_public(set->encoded_public);
  for (int i = 0; i < atoi(argv[2]); i++) sign((uint8_t)i, i != 1, false);
  if (set->unit_bytes) presign();
  if (set->encoded_private.size) import_expanded();
  lattice_wipe();
  REQUIRE(!holds_secret(set->private_key));
  return 0;
}
