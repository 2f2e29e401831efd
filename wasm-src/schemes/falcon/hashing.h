// Falcon's hashes: the salt, the point that is signed, and the sampler's randomness.
//
// Two signatures of one point would differ by a short vector of the lattice, and can give the key
// away. So a point is signed in one way only, even if the fresh bytes repeat:
// - The sampler's randomness follows from the key and the point, so that one build, with one
//   encoding of the key, repeats its signature.
// - Another build may round differently, and another encoding gives another tree. The salt is a
//   hash of both, so that those never come to the same point.
#ifndef LATTICE_FALCON_HASHING_H
#define LATTICE_FALCON_HASHING_H

#include "params.h"

#include "../../abi/scheme.h"
#include "../../sample/uniform.h"

_Static_assert(TURBOSHAKE_RATE == (int)RATE_256, "params.h must be included first");

// The build writes the SHA-256 of the compiled code over this text: see scripts/build-id.ts.
#ifndef BUILD_ID
#error "Falcon needs a BUILD_ID: 32 characters in quotes, which no other build has."
#endif
static const char build_id[] = BUILD_ID;
_Static_assert(sizeof build_id == 32 + 1, "BUILD_ID must have 32 characters");

enum { PURPOSE_SALT = 16 };

// HashToPoint goes on squeezing, so a digest is SHAKE256's whole state after its first block.
enum { STATE_BYTES = 8 * KECCAK_WORDS };

INLINE void hash_private_key(size_t size) {
  sponge s;
  hash_start(&s, PURPOSE_KEY_HASH);
  sponge_absorb(&s, falcon.private_key.encoded, size);
  sponge_finish(&s, falcon.private_key.hash, STREAM_KEY_BYTES);
}

// Line 1 of Algorithm 10. To anyone without the private key, r is uniform.
KERNEL int32_t make_salt(void) {
  abi.stack_depth = 2048;
  sponge s;
  hash_start(&s, PURPOSE_SALT);
  sponge_absorb(&s, build_id, sizeof build_id - 1);
  sponge_absorb(&s, falcon.private_key.hash, STREAM_KEY_BYTES);
  sponge_absorb(&s, abi.seed, SEED_BYTES);
  sponge_finish(&s, abi.regions.salt.bytes, SALT_BYTES);
  DECLASSIFY(abi.regions.salt.bytes, SALT_BYTES); // a part of the signature
  return DONE;
}

INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode) {
  ASSERT(context && size == 0 && mode == 0);
  sponge_start(digest, SHAKE256);
  sponge_absorb(digest, signature_in(abi.slot) + 1, SALT_BYTES);
}

// A block's last candidates share a group with some that are never kept.
enum { POINT_GROUPS = DIVIDE_UP(RATE_256, 2 * GROUP), POINT_SLACK = POINT_GROUPS * GROUP };

// Lines 5 to 8 of Algorithm 3, for one block of output. Returns how many candidates it kept.
KERNEL size_t keep_block(int32_t *c, const sponge *s) {
  ALIGNED uint8_t bytes[ROUND_UP(RATE_256, VEC_BYTES) + 2 * VEC_SLACK];
  memset(bytes + RATE_256, 0, sizeof bytes - RATE_256);
  vec low_bytes = i32_constant(0x00ff00ff);
  UNROLL for (size_t i = 0; i < RATE_256; i += VEC_BYTES) { // candidates are big-endian
    vec x = vec_load((const uint8_t *)s->state + i);
    vec_store(bytes + i,
              vec_or(i32_shl(vec_and(x, low_bytes), 8), vec_and(u32_shr(x, 8), low_bytes)));
  }
  store64(bytes + RATE_256, UINT64_MAX);
  return uniform_accept(c, bytes, POINT_GROUPS, (uniform){16, 16, Q, 0});
}

INLINE size_t point_size(void) { return falcon.set.n + POINT_SLACK; }

// HashToPoint (Algorithm 3), from line 4, for `count` digests. Each point takes point_size()
// places, and is left to be reduced modulo q.
KERNEL void hash_to_points(int32_t *c, const uint8_t *digests, size_t count) {
  sponge s[MAX_BATCH];
  size_t kept[MAX_BATCH];
  for (size_t j = 0; j < count; j++) {
    s[j].kind = SHAKE256, kept[j] = 0;
    for (size_t i = 0; i < KECCAK_WORDS; i++, digests += 8) s[j].state[i] = load64(digests);
  }
  for (uint32_t missing = (1u << count) - 1; missing; permute_each(s, missing)) {
    missing = 0;
    for (size_t j = 0; j < count; j++) {
      if (kept[j] < falcon.set.n) kept[j] += keep_block(c + j * point_size() + kept[j], &s[j]);
      missing |= (uint32_t)(kept[j] < falcon.set.n) << j;
    }
  }
}

INLINE void start_sampling(stream *source, const uint8_t digest[STATE_BYTES]) {
  uint8_t key[STREAM_KEY_BYTES];
  sponge s;
  hash_start(&s, PURPOSE_SIGNING_KEY);
  sponge_absorb(&s, falcon.private_key.hash, STREAM_KEY_BYTES);
  sponge_absorb(&s, digest, DIGEST_BYTES);
  sponge_finish(&s, key, sizeof key);
  stream_start(source, PURPOSE_MASK, key, 0);
}

#endif
