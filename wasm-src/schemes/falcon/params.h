// What makes a Falcon set (Table 3.3), and its keys as an instance holds them.
#ifndef LATTICE_FALCON_PARAMS_H
#define LATTICE_FALCON_PARAMS_H

#define WITH_TURBOSHAKE256
#ifndef SET
#define SET falcon
#endif
#include "../../abi/abi.h"
#include "../../base/set.h"
#include "../../trapdoor/falcon_tree.h"

typedef struct {
  char name[HEADER_BYTES];
  uint32_t name_size, n;
  uint32_t fg_bits;         // of each coefficient of f and g, in a private key
  int32_t norm_bound;       // ⌊β²⌋
  uint32_t sbytelen;        // the most that we sign, and the length of a padded signature
  uint32_t signature_bytes; // the most that we verify
  double sigma, sigma_min;
} falcon_set;

static const falcon_set SETS[] = {SET_TABLE};

enum { MAX_N = FFT_LIMIT, SALT_BYTES = 40, MAX_SIGNATURE_BYTES = 1462, H_BITS = 14, F_BITS = 8 };
enum { MAX_PUBLIC_BYTES = 1 + MAX_N * H_BITS / 8, MAX_PRIVATE_BYTES = 2305 };

// A smaller set uses only the start of each `values`.
static struct {
  struct {
    uint8_t encoded[ROUND_UP(MAX_PUBLIC_BYTES, 32)];
    ALIGNED double values[MAX_N]; // of -h
  } public_key;
  struct {
    uint8_t encoded[ROUND_UP(MAX_PRIVATE_BYTES, 32)], hash[STREAM_KEY_BYTES];
    ALIGNED double values[2 * MAX_N + TREE_SIZE(MAX_N)]; // of f and of F, and then the tree
  } private_key;
  ALIGNED int32_t s2[MAX_N];
  falcon_set set;
  uint8_t encoded_public[MAX_PUBLIC_BYTES], encoded_private[MAX_PRIVATE_BYTES];
  uint8_t signature[MAX_BATCH * MAX_SIGNATURE_BYTES]; // and after it the others of a batch
} falcon;

INLINE const uint8_t *signature_in(size_t slot) {
  return falcon.signature + slot * falcon.set.signature_bytes;
}

#endif
