// Making, reading and writing GPV keys, a slice at a time.
#ifndef LATTICE_GPV_KEYS_H
#define LATTICE_GPV_KEYS_H

#include "state.h"

// A slice stops once it has spent this many thousand cycles. A ring key mostly takes one.
// Under 1 R in 8 is too long, so the attempts run out with probability under 2^-256.
enum { SLICE_COST = 8192, KEY_ATTEMPTS = 86 };

// The job in hand. None of it is secret.
static struct {
  size_t stage, unit, spent;
  uint32_t attempt;
  sponge hash;
} progress;

INLINE size_t block_bytes(void) { return trapdoor.n / 8 * trapdoor.k; }

INLINE uint8_t *encoded_block(size_t row, size_t block) {
  return gpv.encoded + SEED_BYTES + (row * trapdoor.k + block) * block_bytes();
}

KERNEL bool expand_uniform_row(size_t row) {
  ALIGNED int32_t entries[trapdoor.upper - trapdoor.n];
  expand_residues(entries, COUNT(entries), PURPOSE_CONSTANT, gpv.public_key->seed, row);
  for (size_t block = 0; block < trapdoor.w - 1; block++)
    store_public(row, block, entries + block * trapdoor.n);
  return true;
}

KERNEL bool sample_secret_row(size_t row) {
  ALIGNED int16_t entries[MAX_N];
  stream source;
  stream_start(&source, PURPOSE_SECRET, gpv.private_key->seed,
               (uint64_t)progress.attempt << 32 | row);
  for (size_t block = 0; block < trapdoor.k; block++) {
    gaussian_fill(entries, trapdoor.n, &source, &gpv.entries);
    store_secret(row, block, entries);
  }
  return true;
}

KERNEL void encode_block(uint8_t *out, size_t row, size_t block) {
  ALIGNED int32_t entries[MAX_N];
  load_public(row, trapdoor.w - 1 + block, entries);
  pack(out, entries, trapdoor.n, gpv.set->k);
}

// Takes the next block of the encoded key into its hash.
KERNEL void hash_block(const uint8_t *bytes, size_t row, size_t block) {
  if (row == 0 && block == 0) {
    hash_start(&progress.hash, PURPOSE_KEY_HASH);
    sponge_absorb(&progress.hash, gpv.public_key->seed, SEED_BYTES);
  }
  sponge_absorb(&progress.hash, bytes, block_bytes());
  if (row + 1 == gpv.form.rows && block + 1 == trapdoor.k)
    sponge_finish(&progress.hash, gpv.public_key->hash, DIGEST_BYTES);
}

// Leaves `encoded` untouched, so that its pages cost nothing unless the key is exported.
KERNEL bool hash_row(size_t row) {
  uint8_t bytes[MAX_N / 8 * MAX_K];
  for (size_t block = 0; block < trapdoor.k; block++) {
    encode_block(bytes, row, block);
    hash_block(bytes, row, block);
  }
  return true;
}

KERNEL bool export_row(size_t row) {
  for (size_t block = 0; block < trapdoor.k; block++)
    encode_block(encoded_block(row, block), row, block);
  return true;
}

// Every field is a residue, so any bytes of the right length are a key.
KERNEL bool import_row(size_t row) {
  ALIGNED int32_t entries[MAX_N];
  for (size_t block = 0; block < trapdoor.k; block++) {
    unpack(entries, encoded_block(row, block), trapdoor.n, gpv.set->k, 0);
    store_public(row, trapdoor.w - 1 + block, entries);
    hash_block(encoded_block(row, block), row, block);
  }
  return true;
}

// Goes on with the job for one slice. A failed unit starts it again, with the next R.
KERNEL int32_t run_stages(const stage *stages, size_t count) {
  size_t total = 0, stop = progress.spent + SLICE_COST;
  for (size_t i = 0; i < count; i++) total += stages[i].units * stages[i].cost;
  while (progress.stage < count) {
    const stage *current = stages + progress.stage;
    if (progress.spent >= stop)
      return (int32_t)(1 + (uint64_t)MIN(progress.spent, total) * (PROGRESS_SCALE - 1) / total);
    progress.spent += current->cost;
    if (!current->run(progress.unit)) {
      if (++progress.attempt == KEY_ATTEMPTS) return ERROR_ATTEMPTS;
      progress.stage = progress.unit = 0;
    } else if (++progress.unit == current->units) {
      progress.stage++, progress.unit = 0;
    }
  }
  memset(&progress, 0, sizeof progress); // leaves memory the same, whatever made the key
  return DONE;
}

// True at a job's first slice.
INLINE bool job_starts(void) {
  if (abi.step == 0) memset(&progress, 0, sizeof progress);
  return abi.step == 0;
}

// A stage of `rows` units, at a cost of so many cycles for each entry of R or B in a row.
INLINE stage each_row(bool (*run)(size_t row), size_t rows, size_t cycles) {
  return (stage){run, rows, cycles * DIVIDE_UP(trapdoor.lower, 1000)};
}

INLINE stage uniform_rows(void) {
  return (stage){expand_uniform_row, gpv.form.rows, DIVIDE_UP(trapdoor.upper - trapdoor.n, 100)};
}

KERNEL int32_t generate(void) {
  if (job_starts()) {
    stream source;
    memcpy(gpv.private_key->seed, abi.seed, SEED_BYTES);
    stream_start(&source, PURPOSE_PUBLIC_SEED, abi.seed, 0);
    stream_read(&source, gpv.public_key->seed, SEED_BYTES);
    DECLASSIFY(gpv.public_key->seed, SEED_BYTES); // part of the public key
  }
  stage stages[] = {
      each_row(sample_secret_row, trapdoor.w * gpv.form.rows, 60),
      gpv.form.check,
      gpv.form.factor,
      uniform_rows(),
      gpv.form.derive,
      each_row(hash_row, gpv.form.rows, 15),
  };
  return run_stages(stages, COUNT(stages));
}

KERNEL int32_t import_public(void) {
  if (job_starts()) memcpy(gpv.public_key->seed, gpv.encoded, SEED_BYTES);
  return run_stages((stage[]){uniform_rows(), each_row(import_row, gpv.form.rows, 20)}, 2);
}

KERNEL int32_t export_public(void) {
  if (job_starts()) memcpy(gpv.encoded, gpv.public_key->seed, SEED_BYTES);
  return run_stages((stage[]){each_row(export_row, gpv.form.rows, 10)}, 1);
}

#endif
