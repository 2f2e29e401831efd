// The eBATS calls (bench.cr.yp.to/call-sign.html), for the set that host_open chose.
//
// A secret key is its seed, and a signed message is the signature and then the message. Nothing
// carries over between calls: crypto_sign expands the seed each time. All return 0, or else -1.
#ifndef LATTICE_EBATS_H
#define LATTICE_EBATS_H

#include "../wasm-src/host/host.h"

#define CRYPTO_SECRETKEYBYTES SEED_BYTES
#define CRYPTO_PUBLICKEYBYTES (set->encoded_public.size)
#define CRYPTO_BYTES (set->signatures.size)

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);

#endif
