// Handling secrets: masks in place of branches, declassification and wiping.
#ifndef LATTICE_SECRET_H
#define LATTICE_SECRET_H

#include "base.h"

// Marks bytes, or a value, that derive from a secret as safe to branch on. Each use gives its
// reason. In wasm the mark is a `nop`, which compilers never emit and engines skip, so that
// test/constant-time can check the very bytes that ship. Natively that test links a function.
#if defined(__wasm__)
#define DECLASSIFY(bytes, size)                                                                    \
  __asm__ volatile("local.get %0\nlocal.get %1\nnop\nnop\ndrop\ndrop"                              \
                   :                                                                               \
                   : "r"(bytes), "r"((size_t)(size))                                               \
                   : "memory")
#elif defined(LATTICE_CHECK_SECRETS)
void lattice_declassify(const void *bytes, size_t size);
#define DECLASSIFY(bytes, size) lattice_declassify(bytes, size)
#else
#define DECLASSIFY(bytes, size) ((void)(bytes), (void)(size))
#endif

// A `nop` leaves no trace in an engine's machine code. So the value is also xored with a zero from
// memory, by which test/machine-code finds the mark there.
INLINE uint32_t declassified(uint32_t value) {
#ifdef __wasm__
  static uint32_t zero;
  __asm__("local.get %1\nnop\ni32.const 0\ni32.load %2\ni32.xor\nlocal.set %0"
          : "=r"(value)
          : "r"(value), "i"(&zero));
#else
  DECLASSIFY(&value, sizeof value);
#endif
  return value;
}

// Hides a value from the optimiser, which would turn a mask that it recognises into a branch.
INLINE uint32_t opaque32(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

INLINE uint64_t opaque64(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

// All ones if `value` is negative, and otherwise zero. The optimiser makes a `select` of it if it
// can see either where the value comes from or that the result is a mask.
INLINE int32_t negative_mask(int32_t value) {
  return (int32_t)opaque32((uint32_t)((int32_t)opaque32((uint32_t)value) >> 31));
}

INLINE int64_t negative_mask64(int64_t value) {
  return (int64_t)opaque64((uint64_t)((int64_t)opaque64((uint64_t)value) >> 63));
}

// Takes the same time wherever the two differ. `size` is a multiple of 4.
INLINE bool equal(const void *a, const void *b, size_t size) {
  uint32_t bits = 0;
  for (size_t i = 0; i < size; i += 4) {
    bits |= load32((const uint8_t *)a + i) ^ load32((const uint8_t *)b + i);
  }
  return opaque32(bits) == 0;
}

INLINE void wipe(void *bytes, size_t size) {
  memset(bytes, 0, size);
  __asm__ volatile("" : : "r"(bytes) : "memory"); // keeps the stores, though nothing reads them
}

// Schemes keep their working values on the stack. This zeroes what a finished call left there.
KERNEL void wipe_stack(size_t depth) {
  uint8_t used[depth];
  wipe(used, depth);
}

#endif
