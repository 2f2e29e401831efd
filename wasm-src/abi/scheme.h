// What a scheme gives to exports.h, and the regions that all schemes share.
#ifndef LATTICE_SCHEME_H
#define LATTICE_SCHEME_H

#include "../base/secret.h"
#include "../hash/each.h"
#include "abi.h"

static struct {
  // scheme_setup fills in these, but for the regions below. What a set cannot do stays null.
  layout regions;
  int32_t (*jobs[JOBS])(void); // each runs slice number `step`
  int32_t (*presign)(uint32_t count, uint64_t counter);
  int32_t (*sign_presigned)(const uint8_t *digest);
  size_t stack_depth; // of the deepest call that handles a secret, in bytes

  uint32_t step;
  uint32_t slot; // of the signature whose digest is being begun
  bool deterministic;
  sponge digest;
  uint8_t seed[SEED_BYTES], digests[MAX_BATCH * 8 * KECCAK_WORDS];
  ALIGNED uint8_t input[32768];
} abi;

// Those of the signature that is being made, or null if it is to be deterministic.
INLINE const uint8_t *fresh_bytes(void) { return abi.deterministic ? NULL : abi.seed; }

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

// These and the functions in `abi` are KERNELs, so that their frames lie where wipe_stack reaches.
KERNEL int32_t scheme_sign(const uint8_t *digest);
KERNEL uint32_t scheme_verify(const uint8_t *digests, uint32_t count); // end to end
KERNEL bool scheme_inspect(void);

#endif
