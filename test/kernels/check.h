// The harness of the kernel tests. It needs no libc, so that it runs as wasm too. A program defines
// run_tests, and reports a line for each test: its name, and "passed" or its first failed check.
#ifndef LATTICE_CHECK_H
#define LATTICE_CHECK_H

#include "../../proofs/specs/plain.h"
#include "../../wasm-src/simd/vec.h"

static void run_tests(void);

// From programs.js. The first word is `stride`: the longest sweeps take one step in so many.
static uint32_t input[4096];
static char report[1 << 15];
static size_t reported;

INLINE uint32_t stride(void) { return input[0]; }

KERNEL void say(const char *text) {
  while (*text) report[reported++] = *text++;
}

KERNEL void say_number(int64_t x) {
  if (x < 0) say("-"), x = -x;
  if (x >= 10) say_number(x / 10);
  report[reported++] = (char)('0' + x % 10);
}

static bool checked, failed;

KERNEL void fail(const char *condition, int64_t subject) {
  if (!failed) say(condition), say(" fails at "), say_number(subject);
  failed = true;
}

// `subject` is a number that tells the cases apart.
#define CHECK(condition, subject)                                                                  \
  (checked = true, (condition) ? (void)0 : fail(#condition, (int64_t)(subject)))

#define RUN(test)                                                                                  \
  (say(#test ": "), checked = failed = false, test(),                                              \
   say(failed    ? "\n"                                                                            \
       : checked ? "passed\n"                                                                      \
                 : "checked nothing\n"))

KERNEL uint32_t random_word(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 32);
}

INLINE int32_t random_within(int32_t bound) {
  return (int32_t)((int64_t)(random_word() % (2 * (uint32_t)bound + 1)) - bound);
}

// Vectors within ±bound, most of them as far out as they go.
enum { PATTERNS = 6 };

KERNEL void fill(int32_t *values, size_t count, int32_t pattern, int32_t bound) {
  FOR(i, count) {
    int32_t signs[] = {1, -1, i % 2 ? 1 : -1, i + 1 == (int32_t)count, random_word() % 2 ? 1 : -1};
    values[i] = pattern < PATTERNS - 1 ? signs[pattern] * bound : random_within(bound);
  }
}

// sum += a·b modulo x^n + 1.
KERNEL void plain_product(int64_t *sum, const int32_t *a, const int32_t *b, int32_t n) {
  FOR(i, n) {
    if (a[i] == 0) continue;
    FOR(j, n - i) sum[i + j] += (int64_t)a[i] * b[j];
    FOR(j, i) sum[j] -= (int64_t)a[i] * b[n - i + j];
  }
}

#ifdef __wasm__
__attribute__((export_name("test_input"))) void *test_input(void) { return input; }
__attribute__((export_name("test_report"))) char *test_report(void) { return run_tests(), report; }
#else
#include <stdio.h>

// abi.h's imports. Keys are whole here, and nothing is presigned.
void host_fetch(const void *bytes, size_t size) { (void)bytes, (void)size; }
void host_give(const void *unit) { (void)unit; }
uint32_t host_take(void *unit) { return (void)unit, 0; }

int main(void) {
  if (fread(input, 1, sizeof input, stdin) == 0) return 1;
  run_tests();
  return fputs(report, stdout) < 0;
}
#endif

#endif
