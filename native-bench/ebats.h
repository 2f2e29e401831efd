// The eBATS calls (bench.cr.yp.to/call-sign.html), for the set that host_open chose.
//
// A secret key is the raw private key. A signed message is the signature, with zeros up to its
// greatest length, and then the message. Nothing carries over between calls: crypto_sign prepares
// the key each time. All return 0, or else -1.
#ifndef LATTICE_EBATS_H
#define LATTICE_EBATS_H

#include "../wasm-src/host/host.h"

#define CRYPTO_KEY_IS_SEED (memcmp(set->name.bytes, "Falc", 4) != 0)
#define CRYPTO_SECRETKEYBYTES (CRYPTO_KEY_IS_SEED ? SEED_BYTES : set->encoded_private.size)
#define CRYPTO_PUBLICKEYBYTES (set->encoded_public.size)
#define CRYPTO_BYTES (set->signatures.size)

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);

#endif
