// The exports of abi.h. A module is one C file that includes this and defines what scheme.h
// declares.
#ifndef LATTICE_EXPORTS_H
#define LATTICE_EXPORTS_H

#include "scheme.h"
#include "self_test.h"

int32_t EXPORT(setup)(uint32_t set) {
  pack_setup();
  sponges_setup();
  if (vector_checksum() != VECTOR_CHECKSUM) return ERROR_VECTORS;
  abi.regions = (layout){
      .input = REGION(abi.input),
      .sponge = {&abi.digest, SPONGE_LIVE_BYTES},
      .seed = REGION(abi.seed),
      .digests = {abi.digests, DIGEST_BYTES},
      .batch = 1,
  };
  return scheme_setup(set);
}

const layout *EXPORT(layout)(void) { return &abi.regions; }

INLINE void wipe_region(region r) {
  if (r.size) wipe(r.bytes, r.size);
}

// What a call that handles a secret ends with. Passes its status on.
INLINE int32_t wipe_traces(int32_t status) {
  abi.deterministic = false;
  wipe(abi.seed, sizeof abi.seed);
  wipe_stack(abi.stack_depth);
  return status;
}

int32_t EXPORT(run)(job which, uint32_t step) {
  if (which >= JOBS || !abi.jobs[which]) return ERROR_UNSUPPORTED;
  abi.step = step;
  int32_t status = abi.jobs[which]();
  abi.step = 0; // leaves memory the same, whatever made the key
  bool makes_private_key = which == JOB_GENERATE || which == JOB_IMPORT_PRIVATE;
  if (which == JOB_IMPORT_PRIVATE) wipe_region(abi.regions.encoded_private);
  if (makes_private_key && status < 0) wipe_region(abi.regions.private_key);
  bool reads_private_key = which == JOB_EXPORT_PRIVATE || which == JOB_MAKE_SALT;
  return makes_private_key || reads_private_key ? wipe_traces(status) : status;
}

void EXPORT(begin)(uint32_t context_size, uint32_t mode, uint32_t slot) {
  ASSERT(context_size <= MAX_CONTEXT_BYTES && slot < abi.regions.batch);
  abi.slot = slot;
  scheme_begin(&abi.digest, abi.input, (uint8_t)context_size, mode);
}

void EXPORT(absorb)(uint32_t size) {
  ASSERT(size <= sizeof abi.input);
  sponge_absorb(&abi.digest, abi.input, size);
}

// A digest is the start of the sponge's state: its output, or all of it if more is to be squeezed.
KERNEL void put_digest(size_t slot, const sponge *s) {
  size_t size = abi.regions.digests.size;
  for (size_t i = 0; i < size; i += 8) store64(abi.digests + slot * size + i, s->state[i / 8]);
}

void EXPORT(finish)(uint32_t slot) {
  ASSERT(slot < abi.regions.batch);
  sponge_pad(&abi.digest, SHAKE_SUFFIX);
  sponge_squeeze(&abi.digest);
  put_digest(slot, &abi.digest);
}

static struct {
  sponge digests[MAX_BATCH];
  unread rest[MAX_BATCH];
  uint8_t inputs[MAX_BATCH][sizeof abi.input];
} deferred;

void EXPORT(defer)(uint32_t slot, uint32_t size) {
  ASSERT(slot < abi.regions.batch && size <= sizeof abi.input);
  memcpy(&deferred.digests[slot], &abi.digest, SPONGE_LIVE_BYTES);
  memcpy(deferred.inputs[slot], abi.input, size);
  deferred.rest[slot] = (unread){deferred.inputs[slot], size};
}

void EXPORT(finish_deferred)(uint32_t count) {
  ASSERT(count <= abi.regions.batch);
  finish_each(deferred.digests, deferred.rest, (1u << count) - 1);
  for (size_t slot = 0; slot < count; slot++) put_digest(slot, &deferred.digests[slot]);
}

int32_t EXPORT(sign)(uint32_t hedged) {
  abi.deterministic = !hedged;
  return wipe_traces(scheme_sign(abi.digests));
}

int32_t EXPORT(presign)(uint32_t count, uint32_t counter_low, uint32_t counter_high) {
  uint64_t counter = (uint64_t)counter_high << 32 | counter_low;
  return wipe_traces(abi.presign ? abi.presign(count, counter) : ERROR_UNSUPPORTED);
}

int32_t EXPORT(sign_presigned)(void) {
  return wipe_traces(abi.sign_presigned ? abi.sign_presigned(abi.digests) : ERROR_UNSUPPORTED);
}

uint32_t EXPORT(verify)(uint32_t count) {
  ASSERT(count <= abi.regions.batch);
  return scheme_verify(abi.digests, count);
}

uint32_t EXPORT(inspect)(void) { return scheme_inspect(); }

void EXPORT(wipe)(void) {
  wipe_region(abi.regions.private_key);
  wipe_region(abi.regions.encoded_private);
}

void EXPORT(recover)(void) {
#ifdef __wasm__
  extern uint8_t stack_top[] __asm__("__stack_high"); // the linker's
  __asm__ volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer"
                   :
                   : "r"(stack_top)
                   : "memory");
#endif
  wipe_region(abi.regions.encoded_private);
  wipe_traces(DONE);
}

#endif
