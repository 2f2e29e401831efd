// The signing loop of the research schemes. An attempt has a step that needs no message, and a step
// that does. Presigning takes the first step ahead of time, and the host stores the result: a unit.
#ifndef LATTICE_ATTEMPTS_H
#define LATTICE_ATTEMPTS_H

#include "research.h"

enum { MAX_PER_PASS = 2 };

// For a scheme whose unit is one attempt's `made`, as it stands.
INLINE void give_whole(void *made, uint32_t place) { (void)place, host_give(made); }
INLINE bool take_whole(void *made, uint32_t place) { return (void)place, host_take(made); }

// A scheme's way to sign. `made` is its result of the first step, and is `size` bytes long.
typedef struct {
  size_t size;
  uint32_t per_pass, per_unit, most; // attempts
  purpose why; // attempt i draws from the stream of this purpose, at first_nonce + i
  uint64_t first_nonce;
  // For `per_pass` attempts, end to end. False if a bounded loop ran out.
  bool (*precompute)(void *made, stream sources[]);
  // Writes the signature, or else returns false. `next` is null for an attempt from a unit, and
  // otherwise the stream of the attempt one pass later, which it may make a start on.
  bool (*respond)(void *made, const uint8_t digest[DIGEST_BYTES], stream *next);
  // From `made` to host_give, and from host_take to `made`, which is false if the store is empty.
  // They are called for each of a unit's attempts in turn, with its place in the unit.
  void (*give)(void *made, uint32_t place);
  bool (*take)(void *made, uint32_t place);
  // If not null, gives a unit that was taken its part of this signature's randomness.
  void (*adopt)(void *made, const uint8_t signing_key[STREAM_KEY_BYTES]);
} signer;

INLINE void start_pass(signer s, stream sources[], purpose why, const uint8_t *key,
                       uint32_t attempt) {
  for (uint32_t i = 0; i < s.per_pass; i++) {
    stream_start(&sources[i], why, key, s.first_nonce + attempt + i);
  }
}

// `room` holds one pass. Units come first, if `stored`, for as long as the store has any.
INLINE int32_t sign_by_attempts(signer s, void *room, const uint8_t seed[SEED_BYTES],
                                const uint8_t digest[DIGEST_BYTES], bool stored) {
  uint8_t key[STREAM_KEY_BYTES];
  stream sources[MAX_PER_PASS];
  for (uint32_t attempt = 0, drawn = 0; attempt < s.most; attempt++) {
    uint32_t place = drawn % s.per_pass;
    stored = stored && s.take(room, attempt % s.per_unit);
    if (drawn == 0 && (!stored || s.adopt)) {
      hash_signing_key(key, PURPOSE_SIGNING_KEY, seed, digest, DIGEST_BYTES, fresh_bytes());
      start_pass(s, sources, s.why, key, 0);
    }
    if (stored && s.adopt) s.adopt(room, key);
    if (!stored && place == 0) {
      if (!s.precompute(room, sources)) break;
      start_pass(s, sources, s.why, key, drawn + s.per_pass);
    }
    drawn += !stored;
    if (s.respond((uint8_t *)room + place * s.size, digest, stored ? NULL : &sources[place])) {
      return (int32_t)attempt + 1;
    }
  }
  return ERROR_ATTEMPTS;
}

// Gives the host `count` units. They are new while either the counter or the fresh bytes are.
INLINE int32_t presign_attempts(signer s, void *room, const uint8_t seed[SEED_BYTES],
                                uint32_t count, uint64_t counter) {
  uint8_t key[STREAM_KEY_BYTES];
  stream sources[MAX_PER_PASS];
  hash_signing_key(key, PURPOSE_PRESIGNING_KEY, seed, &counter, sizeof counter, fresh_bytes());
  for (uint32_t attempt = 0; attempt < count * s.per_unit; attempt++) {
    uint32_t place = attempt % s.per_pass;
    if (place == 0) {
      start_pass(s, sources, PURPOSE_UNIT, key, attempt);
      if (!s.precompute(room, sources)) return ERROR_ATTEMPTS;
    }
    s.give((uint8_t *)room + place * s.size, attempt % s.per_unit);
  }
  return DONE;
}

// Each scheme defines these two, as calls of the two above with its own `signer`.
KERNEL int32_t sign(const uint8_t digest[DIGEST_BYTES], bool stored);
KERNEL int32_t presign(uint32_t count, uint64_t counter);

KERNEL int32_t scheme_sign(const uint8_t *digest) { return sign(digest, false); }
KERNEL int32_t sign_presigned(const uint8_t *digest) { return sign(digest, true); }

INLINE void presigning_setup(size_t unit_size) {
  abi.regions.unit_bytes = unit_size;
  abi.presign = presign, abi.sign_presigned = sign_presigned;
}

#endif
