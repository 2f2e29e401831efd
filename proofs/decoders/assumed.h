// All that the decoders' proofs take on trust. These kernels are not entered: no address in them
// depends on what a buffer holds. Each stub checks that its arguments are as large as the kernel is
// assumed to need, and gives any result.
#ifndef LATTICE_PROOF_ASSUMED_H
#define LATTICE_PROOF_ASSUMED_H

// Set-up, which runs before any untrusted byte arrives, and the wiping of the stack.
static uint64_t stub_vector_checksum(void) { return VECTOR_CHECKSUM; }
static void stub_sponges_setup(void) {}
static void stub_pack_setup(void) {}
static void stub_wipe_stack(size_t depth) {}

// Hashes. Only sponge_squeeze and those of each.h show what a sponge or a stream holds.
static void stub_sponge_start(sponge *s, xof kind) { WRITABLE(s, sizeof *s); }
static void stub_sponge_absorb(sponge *s, const void *data, size_t size) {
  if (size > 0) READS(data, size);
  WRITABLE(s, sizeof *s);
}
static void stub_sponge_pad(sponge *s, uint8_t suffix) { WRITABLE(s, sizeof *s); }
static const uint8_t *stub_sponge_squeeze(sponge *s) {
  return WRITES(s, sizeof *s), (const uint8_t *)s->state;
}
static void stub_sponge_finish(sponge *s, void *out, size_t size) {
  WRITABLE(s, sizeof *s), WRITES(out, size);
}
static void stub_permute_each(sponge *s, uint32_t mask) {
  if (mask) WRITES(s, bit_length(mask) * sizeof *s);
}
static void stub_finish_each(sponge *s, unread *rest, uint32_t mask) {
  PROVE(mask < 1 << MAX_BATCH);
  for (size_t j = 0; j < MAX_BATCH; j++) {
    if (mask >> j & 1) READS(rest[j].bytes, rest[j].size), WRITABLE(s + j, sizeof *s);
  }
  WRITES(s, 0), WRITES(rest, 0);
}
static void stub_hash_start(sponge *s, purpose why) { WRITABLE(s, sizeof *s); }
static void stub_stream_start(stream *s, purpose why, const uint8_t *key, uint64_t nonce) {
  READS(key, STREAM_KEY_BYTES), WRITABLE(s, sizeof *s);
}
static void stub_stream_read(stream *s, void *bytes, size_t size) {
  WRITABLE(s, sizeof *s), WRITES(bytes, size);
}

// Arithmetic, and the packing of its results.
static void stub_pack_inline(uint8_t *bytes, int32_t *values, size_t count, uint32_t width) {
  WRITES(values, WORDS(count)), WRITES(bytes, PACKED_BYTES(count, width));
}
static void stub_vector_offset(int32_t *out, const int32_t *values, size_t count, int32_t offset,
                               int32_t sign) {
  PROVE(count % LANES32 == 0), READS(values, WORDS(count)), WRITES(out, WORDS(count));
}
static void stub_vector_add(int32_t *sum, const int32_t *a, const int32_t *b, size_t count) {
  PROVE(count % LANES32 == 0), READS(a, WORDS(count)), READS(b, WORDS(count)),
      WRITES(sum, WORDS(count));
}
static void stub_vector_reduce(int32_t *out, const int32_t *values, size_t count, int32_t q,
                               int32_t shift, int32_t lowest) {
  PROVE(count % LANES32 == 0), READS(values, WORDS(count)), WRITES(out, WORDS(count));
}

#ifdef LATTICE_NTT_H
static void stub_ntt_setup(size_t terms) {}
static void stub_ntt(ntt_poly *out, const int32_t *in) {
  READS(in, WORDS(N)), WRITES(out, sizeof *out);
}
static void stub_ntt_of_values(ntt_poly *out, const int32_t *in) {
  READS(in, WORDS(N)), WRITES(out, sizeof *out);
}
static void stub_ntt_prepare(ntt_factor *out, const ntt_poly *in) {
  READS(in, sizeof *in), WRITES(out, sizeof *out);
}
static void stub_ntt_inverse(int32_t *out, ntt_sum *sum) {
  WRITES(sum, sizeof *sum), WRITES(out, WORDS(N));
}
static void stub_ntt_dot(ntt_sum *out, const ntt_poly *x, const ntt_factor *const w[],
                         size_t terms) {
  for (size_t j = 0; j < terms; j++) READS(w[j], sizeof *w[j]);
  READS(x, terms * sizeof *x), WRITES(out, sizeof *out);
}
#endif

#ifdef LATTICE_FFT_H
static void stub_fft_setup(void) {}
static void stub_fft(double *out, const int32_t *f, size_t n) {
  READS(f, WORDS(n)), WRITES(out, DOUBLES(n));
}
#endif

#ifdef LATTICE_UNIFORM_H
static void stub_uniform_constant(int32_t *out, size_t count, int32_t q, uint64_t nonce) {
  WRITES(out, WORDS(count));
}
#endif

#ifdef LATTICE_ML_DSA_PARAMS_H
static void stub_sponges_start(sponges *s, xof kind, const uint8_t *seed, size_t seed_size,
                               vec counters, size_t counter_size) {
  READS(seed, seed_size), WRITES(s, sizeof *s);
}
static void stub_sponges_squeeze(sponges *s, xof kind, uint8_t *out, size_t stride) {
  WRITES(s, sizeof *s), WRITES(out, (SPONGES - 1) * stride + kind.rate + SQUEEZE_SLACK);
}
static void stub_round_decompose(int32_t *high, int32_t *low, size_t count) {
  WRITES(high, WORDS(count)), WRITES(low, WORDS(count));
}
static void stub_round_power2(int32_t *t, int32_t *t0, size_t count) {
  WRITES(t, WORDS(count)), WRITES(t0, WORDS(count));
}
static void stub_sparse_keep(void *kept, const int32_t *s, size_t n, size_t size) {
  READS(s, WORDS(n)), WRITES(kept, ROTATABLE * n * size);
}
#endif

#ifdef LATTICE_FALCON_PARAMS_H
#define POLY WORDS(falcon.set.n)
#define VALUES DOUBLES(falcon.set.n)
static void stub_fft_split_setup(void) {}
static void stub_power_of_two_setup(void) {}
static bool stub_is_short(const int32_t *c, const int32_t *s2) {
  return READS(c, POLY), READS(s2, POLY), nondet_bool();
}
static bool stub_divide_mod_q(int32_t *h, const int32_t *g, const int32_t *f) {
  return READS(g, POLY), READS(f, POLY), WRITES(h, POLY), nondet_bool();
}
static void stub_multiply_mod_q(int32_t *out, const int32_t *a, const double *b, size_t n) {
  READS(a, WORDS(n)), READS(b, DOUBLES(n)), WRITES(out, WORDS(n));
}
static bool stub_solves_ntru(const double *f, const double *g, const double *F, const double *G) {
  return READS(f, VALUES), READS(g, VALUES), READS(F, VALUES), READS(G, VALUES), nondet_bool();
}
static bool stub_make_tree(double *tree, const double *f, const double *g, const double *F,
                           const double *G) {
  READS(f, VALUES), READS(g, VALUES), READS(F, VALUES), READS(G, VALUES);
  return WRITES(tree, DOUBLES(TREE_SIZE(falcon.set.n))), nondet_bool();
}
static uint8_t *stub_write_fields(uint8_t *bytes, const int32_t *values, uint32_t bits,
                                  int32_t modulus) {
  READS(values, POLY), WRITES(bytes, falcon.set.n / 8 * bits);
  return bytes + falcon.set.n / 8 * bits;
}
#endif

#ifdef LATTICE_GAUSSIAN_H
static void stub_gaussian_setup(gaussian *g, uint32_t variance) {}
#endif

#if defined(LATTICE_TESLA_H) && defined(LATTICE_MATRIX_H)
static void stub_round_loosely(int32_t *w) { WRITES(w, WORDS(M)); }
static void stub_multiply_by_a(int32_t *const v[], const int32_t *const y[], size_t count) {
  PROVE(count <= BATCH);
  for (size_t i = 0; i < BATCH; i++) {
    if (i < count) READS(y[i], WORDS(ROW_LENGTH)), WRITES(v[i], WORDS(M));
  }
}
#endif

#ifdef LATTICE_TRAPDOOR_RING_H
static void stub_store_public(size_t row, size_t block, const int32_t *entries) {
  READS(entries, WORDS(trapdoor.n));
  WRITES(entry(ring.limbs, 0, row + block), DOUBLES(LIMBS * trapdoor.n));
}
#endif

#ifdef LATTICE_GPV_H
// As the shipped one, whose memset would here leave `progress` arbitrary.
static bool stub_job_starts(void) {
  if (abi.step == 0) progress = (__typeof__(progress)){0};
  return abi.step == 0;
}

static uint8_t *stub_reserve(size_t size) { return buffer(size); }

static void stub_gadget_setup(void) {}
static double stub_perturbation_setup(void) { return 1; }
static double stub_inverse_root(double x) { return 1; }
static bool stub_within_bound(double squared) { return nondet_bool(); }
static double stub_squared_norm(const int32_t *x, size_t count) {
  return PROVE(count % (4 * LANES64) == 0), READS(x, WORDS(count)), nondet_double();
}
static void stub_public_product(int32_t *out, const int32_t *x, size_t blocks, size_t count) {
  PROVE(blocks <= trapdoor.w - 1 + trapdoor.k);
  READS(x, WORDS(count * blocks * trapdoor.n)), WRITES(out, WORDS(count * trapdoor.n));
}
#endif

#endif
