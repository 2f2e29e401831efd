// A public key that is taken exports as the same bytes, and verifies no other key's signature.
#include "target.h"

static uint8_t *honest;

static void prepare(void) {
  sign(0);
  assert(host_run(JOB_EXPORT_PUBLIC) == DONE);
  add_seed(set->encoded_public);
  honest = copy_of(set->encoded_public.bytes, input_size);
}

static void check(const uint8_t *input) {
  bool is_honest = !memcmp(input, honest, input_size);
  memcpy(set->encoded_public.bytes, input, input_size);
  int32_t status = host_run(JOB_IMPORT_PUBLIC);
  if (status != DONE) {
    assert(status == ERROR_KEY && !is_honest);
    return;
  }
  decoded++;
  memset(set->encoded_public.bytes, 0xff, input_size);
  assert(host_run(JOB_EXPORT_PUBLIC) == DONE);
  assert(!memcmp(set->encoded_public.bytes, input, input_size));
  host_digest(MESSAGE, sizeof MESSAGE, 0);
  assert(lattice_verify(1) == is_honest);
}
