#include "ebats.h"

#include <string.h>

static void open_set(void) {
#ifdef CRYPTO_SET
  host_open_named(CRYPTO_SET_INDEX, CRYPTO_ALGNAME);
#else
  host_set();
#endif
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
  open_set();
  host_draw_seed();
  memcpy(sk, set->seed.bytes, SEED_BYTES);
  bool made = host_run(JOB_GENERATE) == DONE && host_run(JOB_EXPORT_PUBLIC) == DONE;
  if (made && !CRYPTO_KEY_IS_SEED) {
    made = host_run(JOB_EXPORT_PRIVATE) == DONE;
    memcpy(sk, set->encoded_private.bytes, CRYPTO_SECRETKEYBYTES);
  }
  lattice_wipe();
  if (!made) return -1;
  memcpy(pk, set->encoded_public.bytes, CRYPTO_PUBLICKEYBYTES);
  return 0;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
  open_set();
  memcpy((CRYPTO_KEY_IS_SEED ? set->seed : set->encoded_private).bytes, sk, CRYPTO_SECRETKEYBYTES);
  int32_t status = host_run(CRYPTO_KEY_IS_SEED ? JOB_GENERATE : JOB_IMPORT_PRIVATE);
  if (status == DONE) status = host_sign(m, mlen);
  lattice_wipe();
  if (status < 0) return -1;
  memmove(sm + CRYPTO_BYTES, m, mlen);
  memcpy(sm, set->signatures.bytes, CRYPTO_BYTES);
  *smlen = CRYPTO_BYTES + mlen;
  return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
  open_set();
  if (smlen < CRYPTO_BYTES) return -1;
  memcpy(set->encoded_public.bytes, pk, CRYPTO_PUBLICKEYBYTES);
  if (host_run(JOB_IMPORT_PUBLIC) != DONE) return -1;
  memcpy(set->signatures.bytes, sm, CRYPTO_BYTES);
  host_digest(sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES, 0);
  if (lattice_verify(1) != 1) return -1;
  *mlen = smlen - CRYPTO_BYTES;
  memmove(m, sm + CRYPTO_BYTES, *mlen);
  return 0;
}
