// Makes a key pair, signs a message and opens it again. docs/research.md has the compiler line.
#include "../../native-bench/ebats.h"

#include <stdio.h>

static const unsigned char message[] = "hello";

// Static, since some sets' public keys are too large for the stack.
static unsigned char public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];
static unsigned char signed_message[CRYPTO_BYTES + sizeof message], opened[sizeof signed_message];

int main(void) {
  unsigned long long signed_size, opened_size;
  if (crypto_sign_keypair(public_key, secret_key) != 0) return 1;
  if (crypto_sign(signed_message, &signed_size, message, sizeof message, secret_key) != 0) return 1;
  if (crypto_sign_open(opened, &opened_size, signed_message, signed_size, public_key) != 0)
    return 1;
  printf("%s: opened \"%s\", with a signature of %d bytes\n", CRYPTO_ALGNAME, opened, CRYPTO_BYTES);

  signed_message[CRYPTO_BYTES] ^= 1;
  if (crypto_sign_open(opened, &opened_size, signed_message, signed_size, public_key) == 0)
    return 1;
  puts("A changed message is refused.");
  return 0;
}
