// The signer's test appends this to a copy of ring.c or matrix.c.
//   PROGRAM SET
// reads a seed, fresh bytes and a digest, and writes their signature.
#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 2 || lattice_setup((uint32_t)atoi(argv[1])) != DONE) return 1;
  if (!fread(abi.seed, SEED_BYTES, 1, stdin)) return 1;
  for (uint32_t step = 0; lattice_run(JOB_GENERATE, step) > 0; step++) continue;
  if (!fread(abi.seed, SEED_BYTES, 1, stdin) || !fread(abi.digests, DIGEST_BYTES, 1, stdin))
    return 1;
  return lattice_sign(1) < 1 || !fwrite(gpv.signatures, gpv.set->signature_bytes, 1, stdout);
}
