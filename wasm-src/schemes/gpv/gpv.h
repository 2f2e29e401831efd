// Sets up GPV in either form. The including file brings that form's linear algebra.
#ifndef LATTICE_GPV_H
#define LATTICE_GPV_H

#include "keys.h"
#include "signatures.h"

#include "../../abi/exports.h"
#include "../../algebra/cholesky.h"

#ifndef __wasm__
#include <stdlib.h>
#endif

enum { LINE_BYTES = 64 };

// The stack that calls take besides their arrays of the set's size.
enum { FIXED_DEPTH = 24576 };

// Zeroed memory for the life of the instance, on a cache line, or null. Unused pages cost nothing.
INLINE uint8_t *reserve(size_t size) {
#ifdef __wasm__
  size_t page = __builtin_wasm_memory_grow(0, DIVIDE_UP(size, 65536));
  return page == SIZE_MAX ? NULL : (uint8_t *)(page * 65536);
#else
  static void *memory;
  free(memory);
  memory = calloc(size + LINE_BYTES, 1);
  return (uint8_t *)ROUND_UP((uintptr_t)memory, LINE_BYTES);
#endif
}

// Finds room for the regions whose size depends on the set.
INLINE bool place_regions(void) {
  layout *regions = &abi.regions;
  const struct {
    region *which;
    size_t size, copies;
  } plan[] = {
      {&regions->signatures, gpv.set->signature_bytes, BATCH},
      {&regions->coefficients, gpv.code.count * sizeof(int32_t), BATCH},
      {&regions->public_key, sizeof(public_header) + gpv.form.public_size, 1},
      {&regions->private_key, sizeof(private_header) + gpv.form.private_size, 1},
      {&regions->encoded_public, SEED_BYTES + gpv.form.rows * trapdoor.k * block_bytes(), 1},
  };
  const size_t slack = MAX(VEC_SLACK, RICE_SLACK * sizeof(int32_t));
  size_t offsets[COUNT(plan) + 1] = {0};
  for (size_t i = 0; i < COUNT(plan); i++)
    offsets[i + 1] = ROUND_UP(offsets[i] + plan[i].size * plan[i].copies + slack, LINE_BYTES);
  uint8_t *memory = reserve(offsets[COUNT(plan)]);
  if (!memory) return false;
  for (size_t i = 0; i < COUNT(plan); i++)
    *plan[i].which = (region){memory + offsets[i], plan[i].size};

  gpv.signatures = regions->signatures.bytes, gpv.vectors = regions->coefficients.bytes;
  gpv.public_key = regions->public_key.bytes, gpv.private_key = regions->private_key.bytes;
  gpv.encoded = regions->encoded_public.bytes;
  form_attach(gpv.public_key + 1, gpv.private_key + 1);
  return true;
}

KERNEL int32_t scheme_setup(uint32_t index) {
  if (index >= COUNT(SETS)) return ERROR_UNSUPPORTED;
  const gpv_set *set = gpv.set = SETS + index;
  research_setup(set->name, set->name_size);
  trapdoor_setup(set->n, set->k, set->w, set->singular_bound);
  size_t sent = trapdoor.upper + trapdoor.lower - trapdoor.n;
  gpv.code = (rice_code){sent, set->signature_bytes - SALT_BYTES, set->low_bits};
  gpv.form = form_setup();
  gaussian_setup(&gpv.entries, set->variance);
  gadget_setup();
  double variance = perturbation_setup();
  abi.regions.sigma = (size_t)(variance * inverse_root(variance) + 0.5);
  abi.regions.batch = BATCH;
  abi.jobs[JOB_GENERATE] = generate;
  abi.jobs[JOB_IMPORT_PUBLIC] = import_public;
  abi.jobs[JOB_EXPORT_PUBLIC] = export_public;
  presigning_setup(unit_bytes());
  abi.stack_depth = room_bytes() + preimage_stack_depth() + gpv.form.stack_depth + FIXED_DEPTH;
  return place_regions() ? DONE : ERROR_MEMORY;
}

#endif
