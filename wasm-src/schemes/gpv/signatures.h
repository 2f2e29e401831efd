// GPV signing and verifying (§3.1). A signature is a salt and a short x with A·x = H(digest, salt),
// less x's first n coordinates, which the rest determine.
#ifndef LATTICE_GPV_SIGNATURES_H
#define LATTICE_GPV_SIGNATURES_H

#include "state.h"

#include "../../trapdoor/preimage.h"
#include "../attempts.h"

// An attempt is too long for the bound or for the code with probability under 2^-26.
enum { SIGN_ATTEMPTS = 10 };

// Raise this with any change to how a stream becomes x. If the fresh bytes ever repeat, two
// samplers must not share a salt: their preimages would differ by a short lattice vector.
enum { SAMPLER_VERSION = 1 };

// Without a salt, two signatures of one message would differ by a short lattice vector.
KERNEL void hash_target(int32_t *u, const uint8_t digest[DIGEST_BYTES], const uint8_t *salt) {
  uint8_t key[STREAM_KEY_BYTES];
  sponge s;
  hash_start(&s, PURPOSE_TARGET_KEY);
  sponge_absorb(&s, digest, DIGEST_BYTES);
  sponge_absorb(&s, salt, SALT_BYTES);
  sponge_finish(&s, key, sizeof key);
  expand_residues(u, trapdoor.n, PURPOSE_TARGET, key, 0);
}

// Doubles cannot overflow here. The sum is exact below 2^53, and the bound is under 2^46.
KERNEL double squared_norm(const int32_t *x, size_t count) {
  real sums[4] = {0};
  for (size_t i = 0; i < count; i += 4 * LANES64) {
    UNROLL for (size_t v = 0; v < 4; v++) {
      real value = real_load_i32(x + i + v * LANES64);
      sums[v] += value * value;
    }
  }
  double lanes[LANES64], total = 0;
  real_store(lanes, sums[0] + sums[1] + sums[2] + sums[3]);
  UNROLL for (size_t j = 0; j < LANES64; j++) total += lanes[j];
  return total;
}

INLINE bool within_bound(double squared) {
  return !sign_bit((double)gpv.set->norm_bound * gpv.set->norm_bound - squared);
}

// As much of an attempt as needs no message. A unit leaves out the spare room at its end.
typedef struct {
  uint8_t salt[SALT_BYTES];
  ALIGNED int32_t room[];
} commitment;

INLINE size_t unit_bytes(void) { return sizeof(commitment) + offline_words() * sizeof(int32_t); }
INLINE size_t room_bytes(void) { return sizeof(commitment) + offline_room() * sizeof(int32_t); }

KERNEL bool precompute(void *room, stream *source) {
  commitment *out = room;
  stream_read(source, out->salt, SALT_BYTES);
  return preimage_start(offline_at(out->room), source);
}

// The rest: u = H(digest, salt), and x. False if x must not be shown.
KERNEL bool respond(void *room, const uint8_t digest[DIGEST_BYTES], stream *next) {
  (void)next;
  commitment *made = room;
  const uint8_t *salt = made->salt;
  ALIGNED int32_t u[MAX_N];
  hash_target(u, digest, salt);
  const int32_t *x = preimage_finish(offline_at(made->room), u), *sent = x + trapdoor.n;
  // Whether an attempt passes depends on x alone, and x is independent of R.
  if (!declassified(within_bound(squared_norm(x, trapdoor.n + gpv.code.count)))) return false;
  if (!declassified(rice_fits(sent, gpv.code))) return false;
  DECLASSIFY(salt, SALT_BYTES); // these two are the signature
  DECLASSIFY(sent, gpv.code.count * sizeof *sent);
  memcpy(gpv.signatures, salt, SALT_BYTES);
  rice_encode(gpv.signatures + SALT_BYTES, sent, gpv.code);
  return true;
}

// A unit's salt is drawn now, from the signature's key and the bytes that the unit came with. So it
// is new for each unit, whatever the fresh bytes, and is none that an ordinary attempt has.
KERNEL void adopt(void *room, const uint8_t key[STREAM_KEY_BYTES]) {
  commitment *made = room;
  sponge s;
  hash_start(&s, PURPOSE_UNIT_SALT);
  sponge_absorb(&s, key, STREAM_KEY_BYTES);
  sponge_absorb(&s, made->salt, SALT_BYTES);
  sponge_finish(&s, made->salt, SALT_BYTES);
}

static const signer SIGNER = {
    .size = sizeof(commitment),
    .per_pass = 1,
    .per_unit = 1,
    .most = SIGN_ATTEMPTS,
    .why = PURPOSE_PREIMAGE,
    .first_nonce = (uint64_t)SAMPLER_VERSION << 32,
    .precompute = precompute,
    .respond = respond,
    .give = give_whole,
    .take = take_whole,
    .adopt = adopt,
};

KERNEL int32_t sign(const uint8_t digest[DIGEST_BYTES], bool stored) {
  ALIGNED uint8_t room[room_bytes()];
  if (!fresh_bytes()) return ERROR_UNSUPPORTED;
  return sign_by_attempts(SIGNER, room, gpv.private_key->seed, digest, stored);
}

KERNEL int32_t presign(uint32_t count, uint64_t counter) {
  ALIGNED uint8_t room[room_bytes()];
  return presign_attempts(SIGNER, room, gpv.private_key->seed, count, counter);
}

INLINE const uint8_t *signature_at(size_t slot) {
  return gpv.signatures + slot * gpv.set->signature_bytes;
}

// The norm of all m coordinates is the only check: any sent ones solve A·x = u with some first n.
KERNEL uint32_t scheme_verify(const uint8_t *digests, uint32_t count) {
  size_t n = trapdoor.n, slots[BATCH], kept = 0;
  double norms[BATCH];
  for (size_t slot = 0; slot < count; slot++) {
    int32_t *x = gpv.vectors + kept * gpv.code.count;
    if (!rice_decode(x, signature_at(slot) + SALT_BYTES, gpv.code)) continue;
    norms[kept] = squared_norm(x, gpv.code.count);
    if (within_bound(norms[kept])) slots[kept++] = slot; // so the product below is exact
  }

  ALIGNED int32_t products[BATCH * MAX_N], first[MAX_N];
  public_product(products, gpv.vectors, trapdoor.w - 1 + trapdoor.k, kept);
  uint32_t valid = 0;
  for (size_t j = 0; j < kept; j++) {
    hash_target(first, digests + slots[j] * DIGEST_BYTES, signature_at(slots[j]));
    EACH_VEC(i, n) {
      vec gap = i32_sub(vec_load(first + i), vec_load(products + j * n + i));
      vec_store(first + i, low_limb(gap, (int32_t)trapdoor.k));
    }
    valid |= (uint32_t)within_bound(norms[j] + squared_norm(first, n)) << slots[j];
  }
  return valid;
}

KERNEL bool scheme_inspect(void) {
  return rice_decode(gpv.vectors, gpv.signatures + SALT_BYTES, gpv.code);
}

#endif
