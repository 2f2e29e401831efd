// Writes what one sampler or kernel gives, as raw bytes: PROGRAM WHAT SET COUNT [NUMBER].
// Samplers read the stream of purpose 2 with a zero key and nonce. Some probes read standard input.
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
  const rank_table *all[] = {&key_gaussian()->fine, &gpv.entries.coarse};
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

// The draw and the spare bits that each single bit gives, in each of the signer's formats.
static void draw_bits(void) {
  draw_format format = (draw_format[]){NARROW_DRAW, WIDE_DRAW, ROUND_DRAW}[count];
  for (size_t bit = 0; bit < 8 * format.size; bit++) {
    double draws[8];
    int32_t spares[8];
    memset(source.last, 0, STREAM_BATCH);
    source.unread = STREAM_BATCH, source.end = source.last + STREAM_BATCH;
    source.last[bit % 8 * format.size + bit / 8] = (uint8_t)(1 << bit % 8);
    draws_sample(draws, spares, 8, format, &source);
    WRITE(((double[]){draws[bit % 8], (uint32_t)spares[bit % 8]}), 2);
  }
}

// The ranks that the two gadget tables give to each draw of the input.
static void narrow_ranks(void) {
  double draws[16] = {0};
  int32_t ranks[16];
  while (fread(draws, sizeof *draws, 1, stdin)) {
    narrow_sample(ranks, draws, 16, &gadget_even), WRITE(ranks, 1);
    narrow_sample(ranks, draws, 16, &gadget_odd), WRITE(ranks, 1);
  }
}

// The z that each draw and spare bits of the input give, or INT32_MIN, at the variance `number`.
static void wide_verdicts(void) {
  double asked[2], draws[WIDE_BATCH];
  int32_t spares[WIDE_BATCH], z[WIDE_BATCH];
  wide_setup(&perturbation.full, number);
  while (fread(asked, sizeof asked, 1, stdin)) {
    for (size_t i = 0; i < WIDE_BATCH; i++) draws[i] = asked[0], spares[i] = (int32_t)asked[1];
    if (!wide_batch(z, draws, spares, &perturbation.full)) z[0] = INT32_MIN;
    WRITE(z, 1);
  }
}

static void wide(void) {
  static int32_t samples[4096 + WIDE_BATCH];
  for (size_t done = 0; done < count; done += 4096) {
    if (!wide_fill(samples, 4096, &source, &perturbation.full)) abort();
    WRITE(samples, 4096);
  }
}

// Around `number` in even places, and its negative in odd ones.
static void rounded(void) {
  double centres[ROUND_BATCH];
  int32_t samples[ROUND_BATCH];
  for (size_t i = 0; i < ROUND_BATCH; i++) centres[i] = i % 2 ? -number : number;
  for (size_t done = 0; done < count; done += ROUND_BATCH) {
    round_batch(samples, centres, &source, &perturbation.nearby);
    WRITE(samples, ROUND_BATCH);
  }
}

// For each offset in turn, the least draw that gives a later one: its exact cumulative probability.
static void rounding_edges(void) {
  double tilts[32], draws[4 * LANES64];
  for (size_t i = 0; i < 32; i++)
    tilts[i] = (i < 16 ? number : -number) * perturbation.nearby.scale;
  exponentials(tilts, COUNT(tilts));
  for (int32_t place = 0, found[4 * LANES64]; place < 2 * ROUND_REACH; place++) {
    uint64_t low = 0, high = 0x3ff0000000000000; // doubles sort as their bits do
    while (low < high) {
      uint64_t middle = (low + high) / 2;
      for (size_t i = 0; i < COUNT(draws); i++) store64(draws + i, middle);
      rounding_places(found, draws, tilts, tilts + 16, &perturbation.nearby);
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
  static int16_t pairs[COUNT(z)];
  for (size_t done = 0; done < count; done++) {
    for (size_t i = 0; i < trapdoor.n; i++) v[i] = (int32_t)number;
    gadget_draw(pairs, trapdoor.lower, &source);
    gadget_sample(z, v, pairs);
    WRITE(z, trapdoor.n * trapdoor.k);
  }
}

// At `count` even steps from -`number` to `number`.
static void exponential(void) {
  double *values = malloc(count * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (2 * (double)i / (double)count - 1) * number;
  exponentials(values, count);
  WRITE(values, count);
}

static void roots(void) { WRITE(fft_roots, 3); }

// The unrounded limbs of [Ā | B]·x, with every entry of the key q - 2^14 - 1 and of x `number`.
static void worst_product(void) {
  static int32_t entries[MAX_N], x[MAX_N * (MAX_K + MAX_W)];
  ALIGNED double limbs[2 * MAX_N];
  for (size_t i = 0; i < COUNT(entries); i++) entries[i] = trapdoor.mask - (1 << 14);
  for (size_t i = 0; i < COUNT(x); i++) x[i] = (int32_t)number;
  size_t blocks = trapdoor.w - 1 + trapdoor.k;
  for (size_t block = 0; block < blocks; block++) store_public(0, block, entries);
  ring_product(limbs, &ring.limbs, x, blocks);
  WRITE(limbs, 2 * trapdoor.n);
}

int main(int argc, char **argv) {
#define PROBE(name)                                                                                \
  { #name, name }
  static const struct {
    const char *name;
    void (*run)(void);
  } probes[] = {PROBE(tables),       PROBE(edges),          PROBE(key),       PROBE(wide),
                PROBE(rounded),      PROBE(rounding_edges), PROBE(gadget),    PROBE(exponential),
                PROBE(roots),        PROBE(worst_product),  PROBE(draw_bits), PROBE(narrow_ranks),
                PROBE(wide_verdicts)};
  if (argc < 4 || lattice_setup((uint32_t)atoi(argv[2])) != DONE) return 1;
  count = (size_t)atoi(argv[3]), number = argc > 4 ? atof(argv[4]) : 0;
  stream_start(&source, PURPOSE_SECRET, (uint8_t[STREAM_KEY_BYTES]){0}, 0);
  for (size_t i = 0; i < COUNT(probes); i++) {
    if (strcmp(argv[1], probes[i].name) == 0) return probes[i].run(), 0;
  }
  return 1;
}
