// Güneysu, Lyubashevsky and Pöppelmann, "Practical Lattice-Based Cryptography" (CHES 2012). The
// numbers are the steps of its Fig. 2. The basic scheme of Fig. 1 hashes all of w, and has no steps
// 5 and 6.
#include "hashing.h"
#include "keys.h"

#include "../../abi/exports.h"
#include "../../codec/lanes.h"
#include "../attempts.h"

enum { Z2_BITS = COMPRESSED ? HINT_BITS : Z_BITS }; // hints stand in for z2

static struct {
  uint8_t c[C_BYTES], z1[PACKED_BYTES(N, Z_BITS)], z2[PACKED_BYTES(N, Z2_BITS)];
  uint8_t slack[VEC_SLACK];
} signature;

static int32_t coefficients[N];

// §2.3: each field of the hash gives a place in its block, and then a sign.
KERNEL void challenge_of(challenge *c, const uint8_t hash[C_BYTES]) {
  int32_t fields[WEIGHT];
  unpack(fields, hash, WEIGHT, LOG_BLOCK + 1, -(1 << LOG_BLOCK));
  c->weight = 0;
  for (uint32_t t = 0; t < WEIGHT; t++) {
    challenge_append(c, t << LOG_BLOCK | ((uint32_t)fields[t] & ((1 << LOG_BLOCK) - 1)),
                     fields[t] < 0);
  }
}

// Overwrites `parts`.
KERNEL void pack_hashed(uint8_t hashed[HASHED_BYTES], int32_t parts[N]) {
  pack_inline(hashed, parts, N, HASHED_BITS);
}

// What is hashed of w: w⁽¹⁾, or all of it.
INLINE void hashed_of(uint8_t hashed[HASHED_BYTES], const int32_t w[N]) {
  ALIGNED int32_t parts[N];
  if (COMPRESSED) {
    round_high_parts(parts, w);
  } else {
    vector_reduce(parts, w, N, Q, 0, 0);
  }
  pack_hashed(hashed, parts);
}

// Overwrites z.
KERNEL void encode_z(uint8_t *bytes, int32_t z[N]) {
  vector_offset(z, z, N, Z_BOUND, 1);
  pack_inline(bytes, z, N, Z_BITS);
}

static bool decode_z(int32_t z[N], const uint8_t *bytes) {
  unpack(z, bytes, N, Z_BITS, -Z_BOUND);
  return vector_within(z, N, -Z_BOUND, Z_BOUND);
}

KERNEL bool sample_masks(int32_t y[2 * N + GROUP], stream *source) {
  return uniform_fill(y, 2 * N, source,
                      (uniform){LOG_K + 6, LOG_K + 6, (2 << LOG_K) + 1, -(1 << LOG_K)});
}

// Moving a store through memory costs more than arithmetic does. So y is packed, and w is left out:
// only the one attempt in seven that passes needs it. A unit's attempts are hashed side by side.
enum { Y_BITS = LOG_K + 2 };
typedef struct {
  ALIGNED uint8_t y[ATTEMPTS_PER_UNIT][PACKED_BYTES(2 * N, Y_BITS)];
  uint64_t hashed[HASHED_WORDS][ATTEMPTS_PER_UNIT];
} unit;

// As much of an attempt as needs no message.
typedef struct {
  ALIGNED int32_t y[2 * N + GROUP]; // y1, and then y2
  ALIGNED int32_t w[N];             // a·y1 + y2, not reduced
  uint64_t hashed[HASHED_WORDS];
  // An attempt from the store has none of those, but a place in a unit.
  union {
    unit stored;
    lane_blocks ahead; // of the next attempt's stream
  };
  uint8_t stored_c[ROUND_UP(ATTEMPTS_PER_UNIT, LANES64)][C_ROOM];
  uint32_t place;
} commitment;

KERNEL bool precompute(void *room, stream *source) {
  commitment *out = room;
  if (!sample_masks(out->y, source)) return false; // 1
  apply_a(out->w, out->y);                         // 2, all but the hash
  hashed_of((uint8_t *)out->hashed, out->w);
  return true;
}

KERNEL void give(void *room, uint32_t place) {
  commitment *made = room;
  pack_lanes(made->stored.y[place], made->y, 2 * N, Y_BITS);
  for (size_t i = 0; i < HASHED_WORDS; i++) made->stored.hashed[i][place] = made->hashed[i];
  if (place == ATTEMPTS_PER_UNIT - 1) host_give(&made->stored);
}

INLINE bool take(void *room, uint32_t place) {
  commitment *made = room;
  made->place = place;
  return place > 0 || host_take(&made->stored);
}

// z = s·c + y, and whether it is short enough to show. If y is `packed`, it is unpacked only as far
// as needed.
KERNEL bool sparse_respond(int32_t z[2 * N], const uint32_t *c, int32_t y[2 * N],
                           const uint8_t *packed) {
  for (size_t i = 0; i < N; i += PIECE) {
    for (size_t at = i; packed && i % LANES_GROUP == 0 && at < 2 * N; at += N) {
      unpack_lanes(y + at, packed + at / 8 * Y_BITS, LANES_GROUP, Y_BITS);
    }
    sparse_add(z, c, y, i);
    // Whether a coefficient is in range does not depend on s: each such value has exactly one y.
    for (size_t at = i; at < 2 * N; at += N) {
      if (!declassified(vector_within(z + at, PIECE, -Z_BOUND, Z_BOUND))) return false;
    }
  }
  return true;
}

INLINE void hash_attempt(commitment *made, const uint8_t digest[DIGEST_BYTES], stream *next) {
  if (next) {
    hash_beside_stream(signature.c, digest, made->hashed, next, made->ahead);
    return;
  }
  if (made->place == 0) {
    hash_side_by_side(made->stored_c, digest, (const uint64_t *)made->stored.hashed,
                      ATTEMPTS_PER_UNIT);
  }
  memcpy(signature.c, made->stored_c[made->place], C_BYTES);
}

// The rest of the attempt. False sends the signer back to step 1.
KERNEL bool respond(void *room, const uint8_t digest[DIGEST_BYTES], stream *next) {
  commitment *made = room;
  ALIGNED int32_t z[2 * N], hints[N];
  int32_t *z1 = z, *z2 = z + N;
  uint32_t rotations[WEIGHT];
  challenge c;
  hash_attempt(made, digest, next); // 2
  DECLASSIFY(signature.c, C_BYTES); // made from y and the digest alone
  challenge_of(&c, signature.c);
  sparse_rotations(rotations, &c, N, false);
  const uint8_t *packed = next ? NULL : made->stored.y[made->place];
  if (!sparse_respond(z, rotations, made->y, packed)) return false; // 3 and 4
  if (COMPRESSED) {
    if (packed) apply_a(made->w, made->y);
    round_make_hints(hints, made->w, z2); // 5; a hint never fails, so there is no step 6
    pack(signature.z2, hints, N, HINT_BITS);
  } else {
    encode_z(signature.z2, z2);
  }
  encode_z(signature.z1, z1);               // 7
  DECLASSIFY(&signature, sizeof signature); // the signature
  return true;
}

static const signer SIGNER = {
    .size = sizeof(commitment),
    .per_pass = 1,
    .per_unit = ATTEMPTS_PER_UNIT,
    .most = MAX_ATTEMPTS,
    .why = PURPOSE_MASK,
    .precompute = precompute,
    .respond = respond,
    .give = give,
    .take = take,
};

KERNEL int32_t sign(const uint8_t digest[DIGEST_BYTES], bool stored) {
  commitment room[1];
  return sign_by_attempts(SIGNER, room, private_key.seed, digest, stored);
}

KERNEL int32_t presign(uint32_t count, uint64_t counter) {
  commitment room[1];
  return presign_attempts(SIGNER, room, private_key.seed, count, counter);
}

// u = a·z1 − t·c, not reduced. False if z1 is out of range.
KERNEL bool recover_u(int32_t u[N]) {
  ALIGNED int32_t dense[N]; // of z1, and then of c
  ntt_poly z1_and_c[2];
  ntt_sum product;
  challenge c;
  if (!decode_z(dense, signature.z1)) return false;
  ntt(&z1_and_c[0], dense);
  challenge_of(&c, signature.c);
  challenge_coefficients(dense, N, &c);
  ntt(&z1_and_c[1], dense);
  ntt_dot(&product, z1_and_c, (const ntt_factor *[]){&a, &public_key.minus_t}, 2);
  ntt_inverse(u, &product);
  return true;
}

// What the signer hashed, from u and from z2 or its hints. False if those are out of range.
INLINE bool recover_hashed(uint8_t hashed[HASHED_BYTES], const int32_t u[N]) {
  if (COMPRESSED) {
    ALIGNED int32_t hints[N], high[N];
    unpack(hints, signature.z2, N, HINT_BITS, 0);
    if (!round_use_hints(high, hints, u)) return false;
    pack_hashed(hashed, high);
  } else {
    ALIGNED int32_t z2[N], w[N];
    if (!decode_z(z2, signature.z2)) return false;
    vector_add(w, u, z2, N);
    hashed_of(hashed, w);
  }
  return true;
}

KERNEL uint32_t scheme_verify(const uint8_t *digest, uint32_t count) {
  ALIGNED int32_t u[N];
  uint8_t hashed[HASHED_BYTES], hash[C_BYTES];
  if (count == 0 || !recover_u(u) || !recover_hashed(hashed, u)) return false;
  hash_commitment(hash, C_BYTES, digest, hashed, HASHED_BYTES);
  return equal(hash, signature.c, C_BYTES);
}

KERNEL bool scheme_inspect(void) { return decode_z(coefficients, signature.z1); }

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index != 0) return ERROR_UNSUPPORTED;
  research_setup(NAME, strlen(NAME));
  abi.regions.signatures = region_between(&signature, signature.slack);
  abi.regions.encoded_public = (region){encoded_public, PUBLIC_BYTES};
  abi.regions.coefficients = REGION(coefficients);
  abi.regions.public_key = REGION(public_key);
  abi.regions.private_key = REGION(private_key);
  abi.regions.bound = Z_BOUND;
  presigning_setup(sizeof(unit));
  abi.jobs[JOB_GENERATE] = generate;
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public;
  abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  abi.stack_depth = sizeof(commitment) + 5 * sizeof(int32_t[N]) + 4096;

  ntt_setup(2);
  uniform_constant(coefficients, N, Q, 0);
  ntt_factor_of(&a, coefficients);
  return DONE;
}
