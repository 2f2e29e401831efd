// The set that an instance serves, its memory, and the streams that keys and signatures share.
#ifndef LATTICE_GPV_STATE_H
#define LATTICE_GPV_STATE_H

#include "params.h"

#include "../../codec/rice.h"
#include "../../sample/gaussian.h"
#include "../../trapdoor/trapdoor.h"
#include "../research.h"

enum {
  PURPOSE_PUBLIC_SEED = 16, // stream: the seed of Ā
  PURPOSE_TARGET_KEY = 17,  // hash: the digest and the salt
  PURPOSE_TARGET = 18,      // stream: that hash, into u
  PURPOSE_PREIMAGE = 19,    // stream: a salt and its preimage
  PURPOSE_UNIT_SALT = 20,   // hash: the salt of a presigned attempt
};

enum { SALT_BYTES = 40 };

// Each prepared key opens with one of these, and the form's part follows.
typedef struct {
  uint8_t hash[DIGEST_BYTES], seed[SEED_BYTES], padding[32];
} public_header;

typedef struct {
  uint8_t seed[SEED_BYTES], padding[32];
} private_header;

static struct {
  const gpv_set *set;
  form form;
  gaussian entries; // of R
  rice_code code;
  public_header *public_key;
  private_header *private_key;
  uint8_t *encoded, *signatures;
  int32_t *vectors; // one decoded signature for each of a batch
} gpv;

// Residues modulo q.
KERNEL void expand_residues(int32_t *out, size_t count, purpose why, const uint8_t *key,
                            size_t nonce) {
  stream source;
  stream_start(&source, why, key, nonce);
  stream_read(&source, out, count * sizeof *out);
  vec mask = i32_splat(trapdoor.mask);
  EACH_VEC(i, count) vec_store(out + i, vec_and(vec_load(out + i), mask));
}

#endif
