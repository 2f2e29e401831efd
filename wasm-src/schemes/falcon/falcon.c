// Falcon, as in version 1.2 of its specification (round 3): Sign and Verify.
//
// The package ships this file twice. A page that makes no key loads it WITHOUT_GENERATION.
#include "keys.h"
#ifndef WITHOUT_GENERATION
#include "generate.h"
#endif

#include "../../abi/exports.h"

// An attempt fails about once in 1,000 times at worst, so these run out with probability under
// 2^-300.
enum { MOST_ATTEMPTS = 32 };

// Lines 5 and 6 of Algorithm 16, in constant time: whether s1 = c - s2·h and s2 are short.
KERNEL bool is_short(const int32_t *c, const int32_t *s2) {
  size_t n = falcon.set.n;
  ALIGNED int32_t s1[n];
  ALIGNED double values[n];
  fft(values, s2, n);
  add_product(s1, c, values, falcon.public_key.values, n);
  uint32_t norm = (uint32_t)vector_norm_squared(s1, n) + (uint32_t)vector_norm_squared(s2, n);
  return opaque32(norm) <= (uint32_t)falcon.set.norm_bound;
}

// One half of line 3 of Algorithm 10: t = sign·c·b / q, but with c·b reduced modulo q first.
//
// That moves t by an integer polynomial. The sampler's z moves by the same one, so t - z, which is
// all that line 7 uses, is as it would have been. The centres are now small, and keep ten more
// bits.
KERNEL void find_target(double *t, const int32_t *c, const double *b, double sign) {
  size_t n = falcon.set.n;
  ALIGNED int32_t product[n];
  multiply_mod_q(product, c, b, n);
  fft(t, product, n);
  real scale = real_splat(sign * (1.0 / Q));
  for (size_t j = 0; j < n; j += LANES64) real_store(t + j, real_load(t + j) * scale);
}

// Lines 7 and 9 of Algorithm 10, for s2 alone. The second column of B is (-f, -F), so
// s2 = (z0 - t0)·f + (z1 - t1)·F. s1 is c - s2·h modulo q, and is_short finds it so.
KERNEL void find_s2(int32_t *s2, const double *t, const double *z) {
  size_t n = falcon.set.n;
  const double *f = falcon.private_key.values, *F = f + n;
  ALIGNED double values[n];
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex d0 = complex_sub(complex_load(z + j, n), complex_load(t + j, n));
    complex d1 = complex_sub(complex_load(z + n + j, n), complex_load(t + n + j, n));
    complex_store(values + j, n,
                  complex_add(complex_mul(d0, complex_load(f + j, n)),
                              complex_mul(d1, complex_load(F + j, n))));
  }
  fft_inverse_unscaled(values, n);
  real scale = real_splat(2 / (double)n), rounder = real_constant(ROUNDER);
  EACH_VEC(i, n) {
    real low = real_load(values + i) * scale, high = real_load(values + i + LANES64) * scale;
    vec_store(s2 + i, i32_round(low, high, rounder));
  }
}

// Sign (Algorithm 10). Line 1 is make_salt, and the digest is that of r ‖ m.
KERNEL int32_t scheme_sign(const uint8_t *digest) {
  abi.stack_depth = usual_depth();
  size_t n = falcon.set.n;
  const double *f = falcon.private_key.values, *F = f + n, *tree = F + n;
  ALIGNED int32_t c[point_size()], s2[n];
  ALIGNED double t[2 * n], z[2 * n];
  sampler s;
  sampler_start(&s);
  start_sampling(&s.source, digest);

  hash_to_points(c, digest, 1); // 2
  find_target(t, c, F, -1);     // 3
  find_target(t + n, c, f, +1); // 3
  for (int32_t attempts = 1; attempts <= MOST_ATTEMPTS; attempts++) {
    ff_sampling(&s, z, t, tree, n); // 6
    if (s.exhausted) break;
    find_s2(s2, t, z); // 7 and 9
    // These tests depend only on s, whose distribution does not depend on the key.
    if (!declassified(vector_within(s2, n, -S2_LIMIT, S2_LIMIT))) continue;
    if (!declassified(is_short(c, s2))) continue;   // 8
    if (!declassified(compress_fits(s2))) continue; // 11
    DECLASSIFY(s2, sizeof s2);                      // the signature
    falcon.signature[0] = header(SIGNATURE_HEADER);
    compress(falcon.signature + 1 + SALT_BYTES, s2); // 10
    return attempts;
  }
  return ERROR_ATTEMPTS;
}

KERNEL bool decode_s2(size_t slot) {
  const uint8_t *signature = signature_in(slot);
  return signature[0] == header(SIGNATURE_HEADER) &&
         decompress(falcon.s2, signature + 1 + SALT_BYTES);
}

KERNEL bool scheme_inspect(void) { return decode_s2(0); }

// Verify (Algorithm 16), for each signature. Its digest is that of r ‖ m.
KERNEL uint32_t scheme_verify(const uint8_t *digests, uint32_t count) {
  ALIGNED int32_t c[MAX_BATCH * (MAX_N + POINT_SLACK)];
  uint32_t valid = 0;
  hash_to_points(c, digests, count); // 1
  for (size_t i = 0; i < count; i++) {
    if (!decode_s2(i)) continue;                                       // 2 to 4
    valid |= (uint32_t)is_short(c + i * point_size(), falcon.s2) << i; // 5 to 9
  }
  return valid;
}

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index >= COUNT(SETS)) return ERROR_UNSUPPORTED;
  const falcon_set *set = SETS + index;
  size_t n = set->n;
  falcon.set = *set;
  // The padded sets have the same keys, and so must sign a point alike.
  domain_setup("Falcon", 6);
  fft_setup(), fft_split_setup(), power_of_two_setup();

  layout *regions = &abi.regions;
  regions->name = (region){falcon.set.name, set->name_size};
  regions->digests.size = STATE_BYTES;
  regions->signatures = (region){falcon.signature, set->signature_bytes};
  regions->batch = MAX_BATCH;
  regions->salt = (region){falcon.signature + 1, SALT_BYTES};
  regions->trimmed = set->signature_bytes > set->sbytelen;
  regions->encoded_public = (region){falcon.encoded_public, 1 + n / 8 * H_BITS};
  regions->encoded_private =
      (region){falcon.encoded_private, 1 + n / 8 * (2 * set->fg_bits + F_BITS)};
  regions->public_key = region_between(&falcon.public_key, falcon.public_key.values + n);
  regions->private_key =
      region_between(&falcon.private_key, falcon.private_key.values + 2 * n + TREE_SIZE(n));
  regions->coefficients = region_between(falcon.s2, falcon.s2 + n);
  regions->sigma = (size_t)(set->sigma + 0.5);
#ifndef WITHOUT_GENERATION
  abi.jobs[JOB_GENERATE] = generate;
#endif
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public, abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  abi.jobs[JOB_IMPORT_PRIVATE] = import_private, abi.jobs[JOB_EXPORT_PRIVATE] = export_private;
  abi.jobs[JOB_MAKE_SALT] = make_salt;
  abi.stack_depth = usual_depth();
  return DONE;
}
