// What makes a GPV set (docs/formats.md, "GPV"). One module serves all the sets of a form.
#ifndef LATTICE_GPV_PARAMS_H
#define LATTICE_GPV_PARAMS_H

#ifndef SET
#define SET gpv_ring
#endif
#include "../../base/set.h"
#include "../../hash/domain.h"

typedef struct {
  char name[HEADER_BYTES];
  uint32_t name_size, n, k, w;
  uint32_t variance;        // σ² of R's entries, in 1024ths, rounded up
  uint32_t singular_bound;  // S², rounded up
  uint32_t norm_bound;      // 1.1·√(m·6a²(S² + 1)/2π), rounded down
  uint32_t low_bits;        // of the Rice code
  uint32_t signature_bytes; // six deviations over the mean
} gpv_set;

static const gpv_set SETS[] = {SET_TABLE};

#endif
