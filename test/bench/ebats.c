// Uses the eBATS calls as a benchmark harness would, and prints: seed, public key, signed message.
#include "../../native-bench/ebats.h"
#include "../../wasm-src/host/host.h"

static void print(const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
  putchar('\n');
}

int main(int argc, char **argv) {
  enum { LENGTH = 40000 }; // more than the input region holds
  REQUIRE(argc == 2 && host_open((uint32_t)atoi(argv[1])));
  uint8_t sk[CRYPTO_SECRETKEYBYTES], other_sk[CRYPTO_SECRETKEYBYTES];
  uint8_t *pk = allocate(CRYPTO_PUBLICKEYBYTES), *other_pk = allocate(CRYPTO_PUBLICKEYBYTES);
  uint8_t *sm = allocate(CRYPTO_BYTES + LENGTH), *m = allocate(CRYPTO_BYTES + LENGTH);
  unsigned long long smlen, mlen;
  REQUIRE(crypto_sign_keypair(pk, sk) == 0 && crypto_sign_keypair(other_pk, other_sk) == 0);

  for (size_t i = 0; i < LENGTH; i++) sm[i] = (uint8_t)(i % 251);
  REQUIRE(crypto_sign(sm, &smlen, sm, LENGTH, sk) == 0); // in place
  REQUIRE(crypto_sign_open(m, &mlen, sm, smlen, pk) == 0 && mlen == LENGTH);
  for (size_t i = 0; i < LENGTH; i++) REQUIRE(m[i] == i % 251);
  print(sk, sizeof sk);
  print(pk, CRYPTO_PUBLICKEYBYTES);
  print(sm, smlen);

  REQUIRE(crypto_sign_open(m, &mlen, sm, smlen, other_pk) == -1);
  REQUIRE(crypto_sign_open(m, &mlen, sm, smlen - 1, pk) == -1);
  REQUIRE(crypto_sign_open(m, &mlen, sm, CRYPTO_BYTES - 1, pk) == -1);
  sm[0] ^= 1;
  REQUIRE(crypto_sign_open(m, &mlen, sm, smlen, pk) == -1);
  return 0;
}
