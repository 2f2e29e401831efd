// Writes what one sampler or kernel gives, as raw bytes: PROGRAM WHAT SET COUNT [NUMBER].
// Samplers read the stream of purpose 2 with a zero key and nonce.
#include "../../wasm-src/schemes/gpv/ring.c"

#include <stdio.h>

#define WRITE(values, count) fwrite(values, sizeof *(values), count, stdout)

static size_t count;
static double number;
static stream source;

// For a key's Gaussian, `number` is the variance in 1024ths.
static gaussian *key_gaussian(void) {
  gaussian_setup(&gpv.entries, (uint32_t)number);
  return &gpv.entries;
}

static void tables(void) {
  const rank_table *all[] = {&key_gaussian()->fine, &gpv.entries.coarse, &gadget_even, &gadget_odd,
                             &perturbation.lower.steps};
  for (size_t i = 0; i < COUNT(all); i++) WRITE(all[i]->tails, RANK_LIMIT);
}

// The ranks of the words on either side of each threshold, with either sign.
static void edges(void) {
  const rank_table *table = &key_gaussian()->coarse;
  uint64_t words[4 * RANK_LIMIT];
  int32_t ranks[COUNT(words)];
  for (size_t i = 0; i < COUNT(words); i++)
    words[i] = ((table->tails[i / 4] - i % 2) & INT64_MAX) | (uint64_t)(i / 2 % 2) << 63;
  rank_sample(ranks, (const uint8_t *)words, 8, COUNT(words), table);
  WRITE(words, COUNT(words)), WRITE(ranks, COUNT(ranks));
}

// In pieces of every length, which must make no difference.
static void key(void) {
  const gaussian *g = key_gaussian();
  int16_t samples[1000];
  for (size_t piece = 1; count > 0; count -= piece, piece = piece * 7 % 997) {
    piece = MIN(piece, count);
    gaussian_fill(samples, piece, &source, g);
    WRITE(samples, piece);
  }
}

static void wide(void) {
  static int32_t samples[4096 + WIDE_BATCH];
  for (size_t done = 0; done < count; done += 4096) {
    if (!wide_fill(samples, 4096, &source, &perturbation.lower)) abort();
    WRITE(samples, 4096);
  }
}

// Around `number` in even places, and its negative in odd ones.
static void rounded(void) {
  double centres[ROUND_BATCH];
  int32_t samples[ROUND_BATCH];
  for (size_t i = 0; i < ROUND_BATCH; i++) centres[i] = i % 2 ? -number : number;
  for (size_t done = 0; done < count; done += ROUND_BATCH) {
    round_batch(samples, centres, &source, &perturbation.upper);
    WRITE(samples, ROUND_BATCH);
  }
}

// For each offset in turn, the least draw that gives a later one: its exact cumulative probability.
static void rounding_edges(void) {
  double tilts[16] = {number * perturbation.upper.scale, -number * perturbation.upper.scale};
  exponentials(tilts, COUNT(tilts));
  for (uint64_t place = 0; place < 2 * ROUND_REACH; place++) {
    uint64_t low = 0, high = 0x3ff0000000000000, found[LANES64]; // doubles sort as their bits do
    while (low < high) {
      uint64_t middle = (low + high) / 2;
      vec_store(found, rounding_place(real_from(u64_splat(middle)), real_splat(tilts[0]),
                                      real_splat(tilts[1]), &perturbation.upper));
      if (found[0] > place)
        high = middle;
      else
        low = middle + 1;
    }
    WRITE(&low, 1);
  }
}

// Preimages of a vector whose entries are all `number`.
static void gadget(void) {
  static int32_t v[MAX_N], z[MAX_N * MAX_K];
  for (size_t done = 0; done < count; done++) {
    for (size_t i = 0; i < trapdoor.n; i++) v[i] = (int32_t)number;
    gadget_sample(z, v, &source);
    WRITE(z, trapdoor.n * trapdoor.k);
  }
}

// At `count` even steps from -5.
static void exponential(void) {
  double *values = malloc(count * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = 10 * (double)i / (double)count - 5;
  exponentials(values, count);
  WRITE(values, count);
}

static void roots(void) { WRITE(fft_roots, 3); }

// The unrounded limbs of [Ā | B]·x, with every entry of the key q - 2^14 - 1 and of x `number`.
static void worst_product(void) {
  static int32_t entries[MAX_N], x[MAX_N * (MAX_K + 1)];
  ALIGNED double limbs[2 * MAX_N];
  for (size_t i = 0; i < COUNT(entries); i++) entries[i] = trapdoor.mask - (1 << 14);
  for (size_t i = 0; i < COUNT(x); i++) x[i] = (int32_t)number;
  for (size_t block = 0; block <= trapdoor.k; block++) store_public(0, block, entries);
  pairs_product(limbs, ring.public_pairs, x, trapdoor.k + 1);
  WRITE(limbs, 2 * trapdoor.n);
}

int main(int argc, char **argv) {
#define PROBE(name)                                                                                \
  { #name, name }
  static const struct {
    const char *name;
    void (*run)(void);
  } probes[] = {PROBE(tables),  PROBE(edges),          PROBE(key),    PROBE(wide),
                PROBE(rounded), PROBE(rounding_edges), PROBE(gadget), PROBE(exponential),
                PROBE(roots),   PROBE(worst_product)};
  if (argc < 4 || lattice_setup((uint32_t)atoi(argv[2])) != DONE) return 1;
  count = (size_t)atoi(argv[3]), number = argc > 4 ? atof(argv[4]) : 0;
  stream_start(&source, PURPOSE_SECRET, (uint8_t[STREAM_KEY_BYTES]){0}, 0);
  for (size_t i = 0; i < COUNT(probes); i++) {
    if (strcmp(argv[1], probes[i].name) == 0) return probes[i].run(), 0;
  }
  return 1;
}
