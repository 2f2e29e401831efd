// What every other file takes for granted: fixed-width types, inlining, assertions and bytes.
#ifndef LATTICE_BASE_H
#define LATTICE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read straight from bytes");

// INLINE code is specialised for its caller's constants. A KERNEL stands once in a module, which
// keeps it small, lets engines optimise it early, and gives profiles a name to report.
#define INLINE static inline __attribute__((always_inline, unused))
#define KERNEL static __attribute__((noinline, unused))

#define ALIGNED _Alignas(32)
#define UNROLL _Pragma("GCC unroll 32")

// Three hints to the compiler follow. Each is an empty `asm` statement: it emits no instruction and
// changes no result, but the compiler cannot see into it, and so cannot rearrange code around it.
// A hint stands only where the code is measurably slower or larger without it, and its comment says
// why. None keeps code constant-time: secret.h has what does that.

// The compiler may not move a load or a store across this, or merge those on either side of it.
#define COMPILER_BARRIER() __asm__ volatile("" : : : "memory")

// The compiler must compute `value` here. Otherwise LLVM puts off each step until its result is
// used. V8 keeps that order, so the operands wait, and there are too few registers for them all.
#if defined(__wasm_simd128__) && !defined(LATTICE_SCALAR)
#define COMPUTE_NOW(value) __asm__ volatile("" : "+r"(value))
#else
#define COMPUTE_NOW(value) ((void)0)
#endif

// The compiler forgets how `pointer` was computed. So it writes p[1], p[2]... as one address and
// constant offsets, which are free in wasm, and does not work out each address from the start.
INLINE void *opaque_pointer(const void *pointer) {
#ifdef __wasm__
  __asm__("" : "+r"(pointer));
#endif
  return (void *)pointer;
}

// For a pass over more memory than the cache holds. Wasm has no such instruction.
#define PREFETCH(reading) __builtin_prefetch((const void *)((uintptr_t)(reading) + 2048))

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define DIVIDE_UP(a, b) (((a) + (b)-1) / (b))
#define ROUND_UP(a, b) (DIVIDE_UP(a, b) * (b))

// Bounds are stated where they are relied on, and checked in debug builds. A LIMIT is one that a
// set's parameters can break. The build tries every set in such a build, and reports the text.
#if !defined(LATTICE_DEBUG)
#define LIMIT(condition, text) ((void)sizeof(condition))
#elif defined(__wasm__)
__attribute__((import_module("host"), import_name("fail"), noreturn)) void host_fail(const char *);
#define LIMIT(condition, text) ((condition) ? (void)0 : host_fail(text))
#else
#include <assert.h>
#define LIMIT(condition, text) assert((condition) && text)
#endif
#define ASSERT(condition) LIMIT(condition, __FILE__ " needs " #condition)

#define ASSERT_BOUND(values, count, bound)                                                         \
  for (size_t i_ = 0; i_ < (count); i_++)                                                          \
  ASSERT((values)[i_] >= -(int64_t)(bound) && (values)[i_] <= (int64_t)(bound))

INLINE uint32_t load32(const void *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

INLINE uint64_t load64(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

INLINE void store64(void *bytes, uint64_t word) { memcpy(bytes, &word, sizeof word); }

INLINE uint64_t word_rotl(uint64_t x, uint64_t bits) {
  return x << (bits & 63) | x >> (-bits & 63);
}

// The number of bits that hold every value from 0 to `largest`.
INLINE uint32_t bit_length(uint32_t largest) { return 32 - (uint32_t)__builtin_clz(largest); }

#endif
