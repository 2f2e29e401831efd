// What a scheme gives to exports.h, and the regions that all schemes share.
#ifndef LATTICE_SCHEME_H
#define LATTICE_SCHEME_H

#include "../base/secret.h"
#include "../hash/sponge.h"
#include "abi.h"

static struct {
  // scheme_setup fills in these three, but for the regions below.
  layout regions;
  int32_t (*jobs[JOBS])(void); // each runs slice number `step`; null if the set has no such job
  size_t stack_depth;          // of the deepest call that handles a secret, in bytes

  uint32_t step;
  uint8_t salt[40]; // of the digest, for a scheme whose `sponge` region starts here
  sponge digest;
  uint8_t seed[SEED_BYTES], digests[MAX_BATCH][DIGEST_BYTES];
  ALIGNED uint8_t input[32768];
} abi;

#define REGION(array) ((region){&(array), sizeof(array)})

INLINE region region_between(void *start, void *end) {
  return (region){start, (size_t)((uint8_t *)end - (uint8_t *)start)};
}

// The status of a job whose input is no key. `reason` is a string literal.
#define REFUSE(reason) (memcpy(abi.input, reason, sizeof reason), ERROR_KEY)

// Sets up the module's set number `index`. Returns DONE or an error.
KERNEL int32_t scheme_setup(uint32_t index);

// Starts a message's digest. If that is bound to the key, a prepared public key opens with the
// DIGEST_BYTES of its own hash.
INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode);

// These and the jobs are KERNELs, so that their frames lie where wipe_stack reaches.
KERNEL int32_t scheme_sign(const uint8_t digest[DIGEST_BYTES], const uint8_t *fresh_or_null,
                           bool stored);
KERNEL int32_t scheme_presign(uint32_t count, uint64_t counter, const uint8_t fresh[SEED_BYTES]);
KERNEL uint32_t scheme_verify(const uint8_t digests[][DIGEST_BYTES], uint32_t count);
KERNEL bool scheme_inspect(void);

#endif
