// Checks keys, and prepares them (§3.4; Algorithm 4, from line 2).
#ifndef LATTICE_FALCON_KEYS_H
#define LATTICE_FALCON_KEYS_H

#include "encoding.h"
#include "hashing.h"
#include "ring.h"

// Of the stack, while a key is imported or signs.
INLINE size_t usual_depth(void) { return 104 * falcon.set.n + 16384; }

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

// Whether f·G - g·F = q, from their values. The difference is an integer polynomial, so if it is
// under 1 at every root, then it is zero.
KERNEL bool solves_ntru(const double *f, const double *g, const double *F, const double *G) {
  size_t n = falcon.set.n;
  vec small = i32_splat(-1);
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex error = complex_sub(complex_mul(complex_load(f + j, n), complex_load(G + j, n)),
                                complex_mul(complex_load(g + j, n), complex_load(F + j, n)));
    error.re -= real_splat(Q);
    small = vec_and(small, real_lt(complex_norm(error), real_splat(0.25)));
  }
  return opaque32(i32_signs(small)) == (1 << LANES32) - 1;
}

// Lines 2 to 7 of Algorithm 4, from the values of the key. False if a leaf is out of range.
//
// B has the rows (g, -f) and (G, -F). Its determinant is f·G - g·F = q, so that of B·B* is q².
KERNEL bool make_tree(double *tree, const double *f, const double *g, const double *F,
                      const double *G) {
  size_t n = falcon.set.n;
  ALIGNED double G00[n / 2], G10[n], determinant[n / 2];
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex f_j = complex_load(f + j, n), g_j = complex_load(g + j, n);
    real_store(G00 + j, complex_norm(g_j) + complex_norm(f_j));
    complex_store(G10 + j, n,
                  complex_add(complex_mul_bar(complex_load(G + j, n), g_j),
                              complex_mul_bar(complex_load(F + j, n), f_j)));
    real_store(determinant + j, real_splat(Q * Q));
  }
  leaf_maker leaves = {1 / (falcon.set.sigma * falcon.set.sigma), falcon.set.sigma_min, 0};
  ff_ldl(tree, &(gram){G00, G10, determinant}, n, &leaves);
  return !(leaves.out_of_range >> 63);
}

// A key that is refused is never used, so which check it failed may show.
KERNEL int32_t prepare_private(void) {
  size_t n = falcon.set.n;
  ALIGNED int32_t integers[5][n];
  int32_t *f = integers[0], *g = integers[1], *F = integers[2], *G = integers[3], *h = integers[4];
  const uint8_t *next = falcon.encoded_private;
  if (declassified(*next++) != header(PRIVATE_HEADER)) return REFUSE("its header byte is wrong");
  for (size_t i = 0; i < 3; i++) {
    uint32_t bits = i < 2 ? falcon.set.fg_bits : F_BITS;
    next = read_fields(integers[i], next, bits, true);
    if (!declassified(fits_bits(integers[i], bits))) return REFUSE("a coefficient is out of range");
  }
  if (!declassified(divide_mod_q(h, g, f))) return REFUSE("its f has no inverse"); // 9

  double *f_values = falcon.private_key.values, *F_values = f_values + n, *tree = F_values + n;
  ALIGNED double g_values[n], G_values[n], h_values[n];
  fft(h_values, h, n);
  multiply_mod_q(G, F, h_values, n); // f·G = g·F mod q, so G = F·h
  fft(f_values, f, n), fft(g_values, g, n), fft(F_values, F, n), fft(G_values, G, n); // 3
  if (!declassified(solves_ntru(f_values, g_values, F_values, G_values)) ||
      !declassified(fits_bits(G, F_BITS))) {
    return REFUSE("no short G solves its NTRU equation");
  }
  if (!declassified(make_tree(tree, f_values, g_values, F_values, G_values))) { // 4 to 7
    return REFUSE("its basis is too long to sign with");
  }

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
