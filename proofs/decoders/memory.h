// What these proofs know of a copy or a vector store: it must lie within its object, and afterwards
// the whole object may hold anything. So no proof rests on what was decoded.
#ifndef LATTICE_PROOF_MEMORY_H
#define LATTICE_PROOF_MEMORY_H

#include <stdint.h>
#include <string.h>

#include "../proof.h"

#define READS(bytes, size) __CPROVER_assert(__CPROVER_r_ok(bytes, size), "reads " #bytes)
#define WRITABLE(bytes, size) __CPROVER_assert(__CPROVER_w_ok(bytes, size), "writes " #bytes)
#define WRITES(bytes, size) (WRITABLE(bytes, size), __CPROVER_havoc_object((void *)(bytes)))

#define memcpy(to, from, size) (READS(from, size), WRITES(to, size))
#define memmove memcpy
#define memset(to, byte, size) WRITES(to, size)

#define WORDS(count) ((count) * sizeof(int32_t))
#define DOUBLES(count) ((count) * sizeof(double))

// An object of just this size, which may hold anything. The size is set afterwards, since CBMC's
// slicing can drop one that is given to __CPROVER_allocate.
static void *buffer(size_t size) {
  size_t any_size;
  void *bytes = __CPROVER_allocate(any_size, 0);
  ASSUME(__CPROVER_OBJECT_SIZE(bytes) == size);
  return bytes;
}

// Gives p back, as computed from `base`. After a loop's invariant, CBMC would otherwise try every
// object for each use of p.
static void *rebase(const void *p, const void *base) {
  PROVE(__CPROVER_same_object(p, base));
  return (char *)base + ((long)__CPROVER_POINTER_OFFSET(p) - (long)__CPROVER_POINTER_OFFSET(base));
}

static size_t index_below(size_t index, size_t count) { return PROVE(index < count), index; }

// CBMC gives each call of these every value at once.
_Bool nondet_bool(void);
uint32_t nondet_word(void);
size_t nondet_size(void);
double nondet_double(void);

#endif
