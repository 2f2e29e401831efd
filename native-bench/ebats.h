// The eBATS calls (bench.cr.yp.to/call-sign.html), for the set that api.h names, or else
// for the one that host_open chose, or else for the module's first. They are for one thread.
//
// A secret key is the raw private key. A signed message is the signature, with zeros up to its
// greatest length, and then the message. Nothing carries over between calls: crypto_sign prepares
// the key each time. All return 0, or else -1.
#ifndef LATTICE_EBATS_H
#define LATTICE_EBATS_H

#include "../wasm-src/host/api.h"
#include "../wasm-src/host/host.h"

#ifdef CRYPTO_SET
#define CRYPTO_KEY_IS_SEED (CRYPTO_SECRETKEYBYTES == SEED_BYTES)
#else // the benchmark's one program serves all of a module's sets
#define CRYPTO_KEY_IS_SEED (memcmp(host_set()->name.bytes, "Falc", 4) != 0)
#define CRYPTO_SECRETKEYBYTES (CRYPTO_KEY_IS_SEED ? SEED_BYTES : host_set()->encoded_private.size)
#define CRYPTO_PUBLICKEYBYTES (host_set()->encoded_public.size)
#define CRYPTO_BYTES (host_set()->signatures.size)
#endif

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);

#endif
