// From a salt and a message to the point that is signed, and to the sampler's randomness.
#ifndef LATTICE_FALCON_HASHING_H
#define LATTICE_FALCON_HASHING_H

#include "params.h"

#include "../../abi/scheme.h"
#include "../../sample/uniform.h"

_Static_assert(sizeof abi.salt == SALT_BYTES, "the salt stays with its digest");

INLINE void scheme_begin(sponge *digest, const uint8_t *context, uint8_t size, uint32_t mode) {
  ASSERT(size == 0 && mode == 0);
  (void)context;
  memcpy(abi.salt, falcon.signature + 1, SALT_BYTES);
  sponge_start(digest, SHAKE256);
  sponge_absorb(digest, abi.salt, SALT_BYTES);
}

// A block's last candidates share a group with some that are never kept.
enum { POINT_GROUPS = DIVIDE_UP(RATE_256, 2 * GROUP), POINT_SLACK = POINT_GROUPS * GROUP };

// HashToPoint (Algorithm 3), from the digest's first block on. `c` has POINT_SLACK more places,
// and is left to be reduced modulo q.
KERNEL void hash_to_point(int32_t *c) {
  sponge s;
  s.kind = SHAKE256;
  // In small pieces, which are plain loads and stores.
  UNROLL for (size_t i = 0; i < KECCAK_WORDS; i += 5) memcpy(s.state + i, abi.digest.state + i, 40);
  ALIGNED uint8_t bytes[ROUND_UP(RATE_256, VEC_BYTES) + 2 * VEC_SLACK];
  memset(bytes + RATE_256, 0, sizeof bytes - RATE_256);
  vec low_bytes = i32_constant(0x00ff00ff);
  for (size_t kept = 0;; sponge_squeeze(&s)) {
    const uint8_t *block = unfolded(s.state);
    UNROLL for (size_t i = 0; i < RATE_256; i += VEC_BYTES) { // candidates are big-endian
      vec x = vec_load(block + i);
      vec_store(bytes + i,
                vec_or(i32_shl(vec_and(x, low_bytes), 8), vec_and(u32_shr(x, 8), low_bytes)));
    }
    store64(bytes + RATE_256, UINT64_MAX);
    kept += uniform_accept(c + kept, bytes, POINT_GROUPS, (uniform){16, 16, Q, 0});
    if (kept >= falcon.set.n) return;
  }
}

INLINE void hash_private_key(size_t size) {
  sponge s;
  hash_start(&s, PURPOSE_KEY_HASH);
  sponge_absorb(&s, falcon.private_key.encoded, size);
  sponge_finish(&s, falcon.private_key.hash, STREAM_KEY_BYTES);
}

// Two signatures of one point would differ by a short vector of the lattice. So the only fresh
// bytes here are the salt's, which the point depends on too: if ever it repeats, so does the
// signature.
INLINE void start_sampling(stream *source) {
  uint8_t key[STREAM_KEY_BYTES];
  sponge s;
  hash_start(&s, PURPOSE_SIGNING_KEY);
  sponge_absorb(&s, falcon.private_key.hash, STREAM_KEY_BYTES);
  sponge_absorb(&s, abi.salt, SALT_BYTES);
  sponge_absorb(&s, abi.digest.state, DIGEST_BYTES);
  sponge_finish(&s, key, sizeof key);
  stream_start(source, PURPOSE_MASK, key, 0);
}

#endif
