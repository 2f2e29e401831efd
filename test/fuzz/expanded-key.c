// An expanded ML-DSA key, or a Falcon key, that is taken exports as the same bytes, and its
// signatures verify. One that is refused leaves nothing behind.
#include "target.h"

static bool is_zero(region r) {
  const uint8_t *bytes = r.bytes;
  return bytes[0] == 0 && !memcmp(bytes, bytes + 1, r.size - 1);
}

static void prepare(void) {
  assert(host_run(JOB_EXPORT_PRIVATE) == DONE);
  add_seed(set->encoded_private);
}

static void check(const uint8_t *input) {
  memcpy(set->encoded_private.bytes, input, input_size);
  int32_t status = host_run(JOB_IMPORT_PRIVATE);
  assert(is_zero(set->encoded_private));
  if (status != DONE) {
    assert(status == ERROR_KEY);
    assert(is_zero(set->private_key));
    return;
  }
  decoded++;
  assert(host_run(JOB_EXPORT_PRIVATE) == DONE);
  assert(!memcmp(set->encoded_private.bytes, input, input_size));
  sign(0);
  assert(lattice_verify(1) == 1);
}
