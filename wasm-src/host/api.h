// The constants of eBATS, for the set that CRYPTO_SET names, such as ml_dsa_65. A set that has a
// module to itself needs only the module's SET.
#ifndef LATTICE_API_H
#define LATTICE_API_H

#include "../sets/sizes.h"

#if defined(SET) && !defined(CRYPTO_SET)
#define CRYPTO_SET SET
#endif

#ifdef CRYPTO_SET
#define CRYPTO_JOIN(name, field) name##field
#define CRYPTO_FIELD(name, field) CRYPTO_JOIN(name, field)
#define CRYPTO_ALGNAME CRYPTO_FIELD(CRYPTO_SET, _NAME)
#define CRYPTO_SET_INDEX CRYPTO_FIELD(CRYPTO_SET, _INDEX)
#define CRYPTO_SECRETKEYBYTES CRYPTO_FIELD(CRYPTO_SET, _SECRETKEYBYTES)
#define CRYPTO_PUBLICKEYBYTES CRYPTO_FIELD(CRYPTO_SET, _PUBLICKEYBYTES)
#define CRYPTO_BYTES CRYPTO_FIELD(CRYPTO_SET, _BYTES)
#if !CRYPTO_BYTES
#error "Name a set of wasm-src/sets/sizes.h, as in -DCRYPTO_SET=ml_dsa_65."
#endif
#endif

#endif
