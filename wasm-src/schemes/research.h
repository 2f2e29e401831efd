// The hashes that all four research schemes share (docs/formats.md, "Hashes and streams").
#ifndef LATTICE_RESEARCH_H
#define LATTICE_RESEARCH_H

#include "../abi/scheme.h"
#include "../hash/stream.h"

INLINE void research_setup(const char *name, size_t size) {
  domain_setup(name, size);
  abi.regions.name = (region){domain, size};
}

INLINE void hash_public_key(uint8_t out[DIGEST_BYTES], const uint8_t *encoded, size_t size) {
  sponge s;
  hash_start(&s, PURPOSE_KEY_HASH);
  sponge_absorb(&s, encoded, size);
  sponge_finish(&s, out, DIGEST_BYTES);
}

INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode) {
  ASSERT(mode == 0);
  hash_start(digest, PURPOSE_MESSAGE);
  sponge_absorb(digest, abi.regions.public_key.bytes, DIGEST_BYTES);
  sponge_absorb(digest, &size, 1);
  sponge_absorb(digest, context, size);
}

// The key of the streams for one subject: a message's digest, or a counter. It is secret, and new
// for each subject, even if the fresh bytes are bad.
KERNEL void hash_signing_key(uint8_t out[STREAM_KEY_BYTES], purpose why,
                             const uint8_t seed[SEED_BYTES], const void *subject, size_t size,
                             const uint8_t *fresh) {
  sponge s;
  hash_start(&s, why);
  sponge_absorb(&s, seed, SEED_BYTES);
  sponge_absorb(&s, subject, size);
  if (fresh) sponge_absorb(&s, fresh, SEED_BYTES);
  sponge_finish(&s, out, STREAM_KEY_BYTES);
}

// c = H(high parts, digest), the Fiat–Shamir hash.
INLINE void hash_commitment(uint8_t *c, size_t c_size, const uint8_t digest[DIGEST_BYTES],
                            const uint8_t *packed_high, size_t size) {
  sponge s;
  hash_start(&s, PURPOSE_COMMITMENT);
  sponge_absorb(&s, digest, DIGEST_BYTES);
  sponge_absorb(&s, packed_high, size);
  sponge_finish(&s, c, c_size);
}

#endif
