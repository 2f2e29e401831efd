// What a host does with untrusted bytes: it fills a region of abi.h, and calls an export.
#ifndef LATTICE_PROOF_CALLS_H
#define LATTICE_PROOF_CALLS_H

// The exports reach these through pointers, so CBMC would study them. No call below may get here.
static int32_t stub_generate(void) { PROVE(false); }
static int32_t stub_export_public(void) { PROVE(false); }
#ifdef LATTICE_ATTEMPTS_H
static int32_t stub_sign(const uint8_t *digest, bool stored) { PROVE(false); }
static int32_t stub_presign(uint32_t count, uint64_t counter) { PROVE(false); }
#endif
#if defined(LATTICE_TRAPDOOR_RING_H)
static bool stub_ring_check(size_t unit) { PROVE(false); }
static bool stub_ring_factor(size_t unit) { PROVE(false); }
static bool stub_ring_derive(size_t unit) { PROVE(false); }
#elif defined(LATTICE_TRAPDOOR_MATRIX_H)
static bool stub_matrix_check(size_t unit) { PROVE(false); }
static bool stub_matrix_factor(size_t unit) { PROVE(false); }
static bool stub_matrix_derive(size_t unit) { PROVE(false); }
#endif

static void separate_regions(void);

static void set_up(void) {
  abi.jobs[JOB_IMPORT_PRIVATE] = NULL; // as in a new instance
  int32_t status = lattice_setup(SET_INDEX);
  PROVE(status == DONE);
#ifdef LATTICE_GPV_H
  separate_regions();
#endif
}

static void receive(region r, size_t copies) {
  PROVE(r.size > 0);
  WRITES(r.bytes, r.size * copies);
}

// These return whether the bytes were accepted.
static bool verifies(void) {
  uint32_t count = nondet_word();
  ASSUME(count <= abi.regions.batch);
  receive(abi.regions.signatures, abi.regions.batch);
  return lattice_verify(count) != 0;
}

static bool inspects(void) {
  receive(abi.regions.signatures, 1);
  return lattice_inspect();
}

static bool imports(job which, region encoded) {
  receive(encoded, 1);
  int32_t status = lattice_run(which, 0);
  if (status > DONE) { // GPV's contract for run_stages makes this stand for every later slice
    uint32_t step = nondet_word();
    ASSUME(step > 0);
    status = lattice_run(which, step);
  }
  return status == DONE;
}

// The messages of a batch, which may each have any length that fits.
void prove_finish_deferred(void) {
  set_up();
  uint32_t count = nondet_word();
  ASSUME(count <= abi.regions.batch);
  for (uint32_t slot = 0; slot < MAX_BATCH && slot < count; slot++) {
    uint32_t context_size = nondet_word(), size = nondet_word();
    ASSUME(context_size <= MAX_CONTEXT_BYTES && size <= abi.regions.input.size);
    lattice_begin(context_size, 0, slot);
    lattice_defer(slot, size);
  }
  lattice_finish_deferred(count);
  REACHABLE();
}

void prove_calls(void) {
  set_up();
  if (verifies()) REACHABLE();
  if (inspects()) REACHABLE();
  if (imports(JOB_IMPORT_PUBLIC, abi.regions.encoded_public)) REACHABLE();
#if defined(LATTICE_ML_DSA_PARAMS_H) || defined(LATTICE_FALCON_PARAMS_H)
  if (imports(JOB_IMPORT_PRIVATE, abi.regions.encoded_private)) REACHABLE();
#else
  PROVE(!abi.jobs[JOB_IMPORT_PRIVATE]); // a private key is only ever a seed
#endif
}

#endif
