// Bai–Galbraith (Dagdelen et al., LATINCRYPT 2014) and ring-TESLA (Akleylek et al., 2016) are one
// algorithm over a linear map A from Z^N to Z_Q^M. The numbers are the steps of the first paper's
// Fig. 1, and after the slash those of the second's.
#ifndef LATTICE_TESLA_H
#define LATTICE_TESLA_H

#include "rounding.h"
#include "secrets.h"

#include "../../abi/exports.h"
#include "../../sample/challenge.h"
#include "../../sample/uniform.h"
#include "../attempts.h"

// Each form of A defines these. Products are not reduced.
KERNEL void multiply_by_a(int32_t *const v[], const int32_t *const y[], size_t count); // v = A·y
// z = y + S·c and w = v − E·c, for the PIECE entries from `first`, or as many as there are.
KERNEL void sparse_add_s(short_vector z, const short_vector y, const challenge *c, size_t first);
KERNEL void sparse_subtract_e(residues w, const residues v, const challenge *c, size_t first);
// w[i] = A·z[i] − T·c[i].
KERNEL void recover_w(residues w[], const short_vector z[], const challenge c[], size_t count);
INLINE const uint8_t *private_seed(void);

enum { C_BYTES = 32, PUBLIC_BYTES = PACKED_BYTES(M * T_COLUMNS, Q_BITS) };

typedef struct {
  uint8_t c[C_BYTES], z[PACKED_BYTES(N, Y_BITS)];
} tesla_signature;

static struct {
  tesla_signature slots[BATCH];
  uint8_t slack[VEC_SLACK];
} signatures;

static uint8_t encoded_public[PUBLIC_BYTES + VEC_SLACK];
static short_vector coefficients;

// For the `count` entries at z. Zeroes those after them, to the end of their group.
INLINE bool is_short(int32_t *z, size_t count) {
  memset(z + count, 0, (ROUND_UP(count, GROUP) - count) * sizeof *z);
  return vector_within(z, ROUND_UP(count, GROUP), -Z_BOUND, Z_BOUND);
}

KERNEL bool sample_mask(short_vector y, stream *source) {
  return uniform_fill(y, N, source, (uniform){Y_BITS, Y_BITS, 2 * B + 1, -B});
}

// As much of an attempt as needs no message.
typedef struct {
  ALIGNED short_vector y;
  ALIGNED residues v;              // A·y, centred
  uint8_t packed_high[HIGH_BYTES]; // ⌊v⌋_d
} commitment;

// For ATTEMPTS_PER_PASS attempts, in one pass over A.
KERNEL bool precompute(void *room, stream sources[]) {
  commitment *out = room;
  const int32_t *y[ATTEMPTS_PER_PASS];
  int32_t *v[ATTEMPTS_PER_PASS];
  for (uint32_t i = 0; i < ATTEMPTS_PER_PASS; i++) {
    if (!sample_mask(out[i].y, &sources[i])) return false; // 1 / 9
    y[i] = out[i].y, v[i] = out[i].v;
  }
  multiply_by_a(v, y, ATTEMPTS_PER_PASS); // 2 / 10 and 11
  for (uint32_t i = 0; i < ATTEMPTS_PER_PASS; i++) round_and_pack(out[i].packed_high, v[i]);
  return true;
}

// The rest of the attempt; false is the papers' Restart. No verdict depends on the key: each entry
// of z that passes comes from exactly one y, and then w = A·z − T·c follows from z and public
// values.
KERNEL bool respond(void *room, const uint8_t digest[DIGEST_BYTES], stream *next) {
  (void)next;
  const commitment *made = room;
  tesla_signature *signature = &signatures.slots[0];
  ALIGNED short_vector z;
  ALIGNED residues w;
  challenge c;
  hash_commitment(signature->c, C_BYTES, digest, made->packed_high, HIGH_BYTES); // 3 / 12
  DECLASSIFY(signature->c, C_BYTES); // made from y and the digest alone
  if (!sample_challenge(&c, signature->c, N, OMEGA)) return false; // 4 / 13
  for (size_t i = 0; i < N; i += PIECE) {
    sparse_add_s(z, made->y, &c, i);                                 // 5 / 14
    if (!declassified(is_short(z + i, MIN(PIECE, N)))) return false; // 8 / 17
  }
  for (size_t i = 0; i < M; i += PIECE) {
    sparse_subtract_e(w, made->v, &c, i);                                   // 6 / 15 and 16
    if (!declassified(round_is_stable(w + i, MIN(PIECE, M)))) return false; // 7 / 17
  }

  vector_offset(z, z, ROUND_UP(N, GROUP), Z_BOUND, 1);
  pack_inline(signature->z, z, N, Y_BITS);
  DECLASSIFY(signature->z, sizeof signature->z); // the signature
  return true;
}

static const signer SIGNER = {
    .size = sizeof(commitment),
    .per_pass = ATTEMPTS_PER_PASS,
    .per_unit = 1,
    .most = MAX_ATTEMPTS,
    .why = PURPOSE_MASK,
    .precompute = precompute,
    .respond = respond,
    .give = give_whole,
    .take = take_whole,
};

KERNEL int32_t sign(const uint8_t digest[DIGEST_BYTES], bool stored) {
  commitment room[ATTEMPTS_PER_PASS];
  return sign_by_attempts(SIGNER, room, private_seed(), digest, stored);
}

KERNEL int32_t presign(uint32_t count, uint64_t counter) {
  commitment room[ATTEMPTS_PER_PASS];
  return presign_attempts(SIGNER, room, private_seed(), count, counter);
}

static bool decode_z(short_vector z, const tesla_signature *signature) {
  unpack(z, signature->z, N, Y_BITS, -Z_BOUND);
  return is_short(z, N);
}

KERNEL uint32_t scheme_verify(const uint8_t *digests, uint32_t count) {
  ALIGNED short_vector z[BATCH];
  ALIGNED residues w[BATCH];
  challenge c[BATCH];
  uint32_t slots[BATCH], decoded = 0, valid = 0;
  for (uint32_t slot = 0; slot < MIN(count, BATCH); slot++) {
    const tesla_signature *signature = &signatures.slots[slot];
    if (decode_z(z[decoded], signature) && sample_challenge(&c[decoded], signature->c, N, OMEGA)) {
      slots[decoded++] = slot;
    }
  }
  if (decoded == 0) return 0;
  recover_w(w, z, c, decoded);
  for (uint32_t i = 0; i < decoded; i++) {
    uint8_t packed_high[HIGH_BYTES], hash[C_BYTES];
    round_and_pack(packed_high, w[i]);
    hash_commitment(hash, C_BYTES, digests + slots[i] * DIGEST_BYTES, packed_high, HIGH_BYTES);
    valid |= (uint32_t)equal(hash, signatures.slots[slots[i]].c, C_BYTES) << slots[i];
  }
  return valid;
}

KERNEL bool scheme_inspect(void) { return decode_z(coefficients, &signatures.slots[0]); }

// A public key is the columns of T = A·S + E, each in this many whole bytes.
enum { COLUMN_BYTES = M * Q_BITS / 8 };

INLINE void encode_column(uint8_t bytes[COLUMN_BYTES], const int32_t t[M]) {
  ALIGNED residues reduced;
  vector_reduce(reduced, t, M, Q, 0, 0);
  pack(bytes, reduced, M, Q_BITS);
}

INLINE int32_t decode_column(int32_t t[M], size_t column) {
  unpack(t, encoded_public + column * COLUMN_BYTES, M, Q_BITS, 0);
  return vector_within(t, M, 0, Q - 1) ? DONE : REFUSE("a coefficient is out of range");
}

INLINE void tesla_setup(void) {
  research_setup(NAME, strlen(NAME));
  abi.regions.signatures = REGION(signatures.slots[0]);
  abi.regions.encoded_public = (region){encoded_public, PUBLIC_BYTES};
  abi.regions.coefficients = region_between(coefficients, coefficients + N);
  abi.regions.batch = BATCH;
  abi.regions.bound = Z_BOUND;
  presigning_setup(sizeof(commitment));
  gaussian_setup(&noise, SIGMA * SIGMA * VARIANCE_UNIT);
}

#endif
