// Sponges side by side, whose inputs are one seed and a counter, as all bulk randomness here is
// made. There are two layouts, and each gives these:
//
//   SPONGES                    how many there are
//   sponges_setup              once, before the rest
//   consecutive_counters(n)    a vec of SPONGES `counter`s: n, n + 1, n + 2...
//   sponges_start              sponge j absorbs `seed`, a whole number of words, and then its
//                              counter in `counter_size` bytes
//   sponges_squeeze            writes sponge j's next block to out + j·stride, and may write
//                              SQUEEZE_SLACK bytes after it
//   sponges_permute            permutes the states of SPONGES ordinary sponges, for each.h
//
// A scheme that has work for eight at a time defines PREFERS_SLICES before it includes anything.
#ifndef LATTICE_SPONGES_H
#define LATTICE_SPONGES_H

#include "sponge.h"

enum { SQUEEZE_SLACK = 8 };

#if defined(PREFERS_SLICES) && defined(VEC_HAS_BYTE_MOVES)
#include "sponges_sliced.h"
#else
#include "sponges_lanes.h"
#endif

#endif
