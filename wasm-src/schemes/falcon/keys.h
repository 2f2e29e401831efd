// Checks keys, and prepares them (§3.4; Algorithm 4, from line 2).
#ifndef LATTICE_FALCON_KEYS_H
#define LATTICE_FALCON_KEYS_H

#include "encoding.h"
#include "hashing.h"
#include "ring.h"

// Of the stack, while a key is imported or signs.
INLINE size_t usual_depth(void) { return 96 * falcon.set.n + 16384; }

// Whether a polynomial is within the range of `bits` signed bits, less the lowest value.
INLINE bool fits_bits(const int32_t *f, uint32_t bits) {
  int32_t most = (1 << (bits - 1)) - 1;
  return vector_within(f, falcon.set.n, -most, most);
}

KERNEL int32_t import_public(void) {
  size_t n = falcon.set.n;
  ALIGNED int32_t h[n];
  read_fields(h, falcon.encoded_public + 1, H_BITS, false);
  if (falcon.encoded_public[0] != header(PUBLIC_HEADER)) return REFUSE("its header byte is wrong");
  if (!vector_within(h, n, 0, Q - 1)) return REFUSE("a coefficient is out of range");
  memcpy(falcon.public_key.encoded, falcon.encoded_public, abi.regions.encoded_public.size);
  vector_offset(h, h, n, 0, -1);
  fft(falcon.public_key.values, h, n);
  return DONE;
}

KERNEL int32_t export_public(void) {
  memcpy(falcon.encoded_public, falcon.public_key.encoded, abi.regions.encoded_public.size);
  return DONE;
}

KERNEL int32_t export_private(void) {
  memcpy(falcon.encoded_private, falcon.private_key.encoded, abi.regions.encoded_private.size);
  return DONE;
}

// A key that is refused is never used, so which check it failed may show.
KERNEL int32_t prepare_private(void) {
  const falcon_set *set = &falcon.set;
  size_t n = set->n;
  ALIGNED int32_t integers[4][n];
  int32_t *f = integers[0], *g = integers[1], *F = integers[2], *h = integers[3], *G = F;
  const uint8_t *next = falcon.encoded_private;
  if (declassified(*next++) != header(PRIVATE_HEADER)) return REFUSE("its header byte is wrong");
  for (size_t i = 0; i < 3; i++) {
    uint32_t bits = i < 2 ? set->fg_bits : F_BITS;
    next = read_fields(integers[i], next, bits, true);
    if (!declassified(fits_bits(integers[i], bits))) return REFUSE("a coefficient is out of range");
  }
  if (!declassified(divide_mod_q(h, g, f))) return REFUSE("its f has no inverse");

  double *f_values = falcon.private_key.values, *F_values = f_values + n;
  ALIGNED double values[4][n];
  double *g_values = values[0], *G_values = values[1], *L10 = values[2], *D00 = values[3];
  double *D11 = D00 + n / 2;
  fft(f_values, f, n), fft(g_values, g, n), fft(F_values, F, n), fft(G_values, h, n);
  multiply_by(G, G_values); // f·G = g·F mod q, so G = F·h
  fft(G_values, G, n);

  // If f·G - g·F - q, an integer polynomial, is under 1 at every root, then it is zero.
  vec small = i32_splat(-1);
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex a = complex_load(f_values + j, n), b = complex_load(g_values + j, n);
    complex A = complex_load(F_values + j, n), B = complex_load(G_values + j, n);
    complex error = complex_sub(complex_mul(a, B), complex_mul(b, A));
    error.re -= real_splat(Q);
    small = vec_and(small, real_lt(complex_norm(error), real_splat(0.25)));
    // Algorithm 8. The determinant of the Gram matrix is q².
    real G00 = complex_norm(a) + complex_norm(b), inverse = inverses(G00);
    complex G10 = complex_add(complex_mul_bar(B, b), complex_mul_bar(A, a));
    complex_store(L10 + j, n, complex_scale(G10, inverse));
    real_store(D00 + j, G00), real_store(D11 + j, inverse * real_splat(Q * Q));
  }
  if (declassified(opaque32(i32_signs(small)) != (1 << LANES32) - 1) ||
      !declassified(fits_bits(G, F_BITS))) {
    return REFUSE("no short G solves its NTRU equation");
  }

  tree_writer tree = {F_values + n, 1 / (set->sigma * set->sigma), set->sigma_min, 0};
  ff_ldl(&tree, D11, n);
  memcpy(tree.next, L10, n * sizeof *L10), tree.next += n;
  ff_ldl(&tree, D00, n);
  if (declassified((uint32_t)(tree.strays >> 63)))
    return REFUSE("its basis is too long to sign with");

  memcpy(falcon.private_key.encoded, falcon.encoded_private, abi.regions.encoded_private.size);
  hash_private_key(abi.regions.encoded_private.size);
  DECLASSIFY(h, n * sizeof *h); // the public key
  falcon.encoded_public[0] = header(PUBLIC_HEADER);
  write_fields(falcon.encoded_public + 1, h, H_BITS, Q);
  return import_public();
}

KERNEL int32_t import_private(void) {
  abi.stack_depth = usual_depth();
  return prepare_private();
}

#endif
