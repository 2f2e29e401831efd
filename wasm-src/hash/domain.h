// Domain-separated TurboSHAKE, for the hashes that no standard fixes: every input opens with the
// set's name and a purpose (docs/formats.md, "Hashes and streams").
#ifndef LATTICE_DOMAIN_H
#define LATTICE_DOMAIN_H

#include "sponge.h"

// A scheme that must pass 128 bits of strength defines WITH_TURBOSHAKE256 before any #include.
#ifdef WITH_TURBOSHAKE256
#define TURBOSHAKE TURBOSHAKE256
enum { TURBOSHAKE_RATE = RATE_256 };
#else
#define TURBOSHAKE TURBOSHAKE128
enum { TURBOSHAKE_RATE = RATE_128 };
#endif

// A scheme numbers purposes of its own from 16.
typedef uint8_t purpose;
enum {
  PURPOSE_CONSTANT = 1,       // stream: a public matrix or polynomial
  PURPOSE_SECRET = 2,         // stream: a private key's coefficients
  PURPOSE_KEY_HASH = 3,       // hash: a public key
  PURPOSE_MESSAGE = 4,        // hash: a message, into its digest
  PURPOSE_SIGNING_KEY = 5,    // hash: the key of one signature's streams
  PURPOSE_MASK = 6,           // stream: the masking vector y
  PURPOSE_COMMITMENT = 7,     // hash: the digest and the high parts, into c
  PURPOSE_CHALLENGE = 8,      // stream: c, into a sparse vector
  PURPOSE_PRESIGNING_KEY = 9, // hash: the key of one batch of presigned units
  PURPOSE_UNIT = 10,          // stream: one of them
};

enum { HEADER_BYTES = 24 };

// The name, padded with zeros. Its last byte is left for the purpose.
static uint8_t domain[HEADER_BYTES];

INLINE void domain_setup(const char *name, size_t size) {
  ASSERT(size < HEADER_BYTES);
  memset(domain, 0, sizeof domain);
  memcpy(domain, name, size);
}

INLINE void write_header(void *out, purpose why) {
  memcpy(out, domain, HEADER_BYTES);
  store64((uint8_t *)out + 16, load64(domain + 16) | (uint64_t)why << 56);
}

INLINE void hash_start(sponge *s, purpose why) {
  sponge_start(s, TURBOSHAKE);
  write_header(s->state, why);
  s->position = HEADER_BYTES;
}

#endif
