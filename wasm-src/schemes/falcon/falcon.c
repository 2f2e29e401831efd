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

// Lines 5 and 6 of Algorithm 16, in constant time. Leaves s1 = c - s2·h in `c`.
KERNEL bool is_short(int32_t *c, const int32_t *s2) {
  size_t n = falcon.set.n;
  ALIGNED double values[n];
  fft(values, s2, n);
  add_product(c, values, falcon.public_key.values);
  return opaque32((uint32_t)(vector_norm_squared(c, n) + vector_norm_squared(s2, n))) <=
         (uint32_t)falcon.set.norm_bound;
}

// t = sign·c·b / q, less the nearest integer polynomial. That moves z by the same polynomial and
// leaves t - z as it is, and the centres, now small, keep ten more bits.
KERNEL void find_target(double *t, const int32_t *c, const double *b, double sign) {
  size_t n = falcon.set.n;
  ALIGNED int32_t product[n];
  memcpy(product, c, sizeof product);
  multiply_by(product, b);
  fft(t, product, n);
  real scale = real_splat(sign * (1.0 / Q));
  for (size_t j = 0; j < n; j += LANES64) real_store(t + j, real_load(t + j) * scale);
}

// Lines 3, 6, 7 and 9 of Algorithm 10, for s2 alone. The verifier's own steps then find s1.
KERNEL void sample_s2(int32_t *s2, const int32_t *c, sampler *s) {
  size_t n = falcon.set.n;
  const double *f = falcon.private_key.values, *F = f + n, *tree = F + n;
  ALIGNED double t0[n + SAMPLING_ROOM(n)];
  double *z0 = t0 + n, *t1 = z0 + n, *z1 = t1 + n;
  find_target(t0, c, F, -1), find_target(t1, c, f, 1);
  memcpy(z0, t0, n * sizeof *t0);
  ff_sampling(s, z0, tree, n);
  for (size_t j = 0; j < n / 2; j += LANES64) {
    complex d0 = complex_sub(complex_load(z0 + j, n), complex_load(t0 + j, n));
    complex d1 = complex_sub(complex_load(z1 + j, n), complex_load(t1 + j, n));
    complex_store(z0 + j, n,
                  complex_add(complex_mul(d0, complex_load(f + j, n)),
                              complex_mul(d1, complex_load(F + j, n))));
  }
  fft_inverse_unscaled(z0, n);
  real scale = real_splat(2 / (double)n);
  EACH_VEC(i, n)
    vec_store(s2 + i, i32_round(real_load(z0 + i) * scale, real_load(z0 + i + LANES64) * scale,
                                s->rounder));
}

// Algorithm 10. It takes no `fresh` bytes but the salt: see start_sampling.
KERNEL int32_t scheme_sign(const uint8_t digest[DIGEST_BYTES], const uint8_t *fresh, bool stored) {
  (void)digest;
  if (!fresh || stored) return ERROR_UNSUPPORTED;
  abi.stack_depth = usual_depth();
  size_t n = falcon.set.n;
  ALIGNED int32_t c[n + POINT_SLACK], s2[n];
  sampler s;
  sampler_start(&s);
  start_sampling(&s.source);
  for (int32_t attempts = 1; attempts <= MOST_ATTEMPTS; attempts++) {
    hash_to_point(c);
    sample_s2(s2, c, &s);
    if (s.exhausted) break;
    // These depend only on s, whose distribution does not depend on the key.
    if (!declassified(vector_within(s2, n, -S2_LIMIT, S2_LIMIT)) ||
        !declassified(is_short(c, s2)) || !declassified(compress_fits(s2)))
      continue;
    DECLASSIFY(s2, sizeof s2); // the signature
    falcon.signature[0] = header(SIGNATURE_HEADER);
    memcpy(falcon.signature + 1, abi.salt, SALT_BYTES);
    compress(falcon.signature + 1 + SALT_BYTES, s2);
    return attempts;
  }
  return ERROR_ATTEMPTS;
}

KERNEL int32_t scheme_presign(uint32_t count, uint64_t counter, const uint8_t fresh[SEED_BYTES]) {
  (void)count, (void)counter, (void)fresh;
  return ERROR_UNSUPPORTED;
}

KERNEL bool scheme_inspect(void) {
  return falcon.signature[0] == header(SIGNATURE_HEADER) &&
         decompress(falcon.s2, falcon.signature + 1 + SALT_BYTES);
}

// Algorithm 16.
KERNEL uint32_t scheme_verify(const uint8_t digests[][DIGEST_BYTES], uint32_t count) {
  (void)digests;
  if (count == 0 || !equal(abi.salt, falcon.signature + 1, SALT_BYTES) || !scheme_inspect())
    return 0;
  ALIGNED int32_t c[falcon.set.n + POINT_SLACK];
  hash_to_point(c);
  return is_short(c, falcon.s2);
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
  // HashToPoint goes on squeezing, so the digest is the whole sponge.
  regions->digests = regions->sponge = region_between(abi.salt, abi.digest.state + KECCAK_WORDS);
  regions->signatures = (region){falcon.signature, set->signature_bytes};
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
  abi.stack_depth = usual_depth();
  return DONE;
}
