// The contracts of the kernels that schemes share.
#include "contract.h"

enum { MOST_VALUES = 4096 };

// The sizes that are in use. A proof for all sizes takes ten times as long.
static bool is_unpacked(size_t count, uint32_t width) {
  if (count == 532 || count == 912) return width == 22;  // Bai–Galbraith's z
  if (count == 840 || count == 1344) return width == 29; // and its T
  if (count <= 1024) return (count == 32 || (count & 127) == 0) && width >= 1 && width <= 30;
  if (count == 2048 && width >= 20) return width <= 30; // ring-TESLA's t
  return count <= MOST_VALUES && (count & 255) == 0 && (width == 3 || width == 4 || width == 20);
}

PROCEDURE(unpack_fields,
          (int32_t * out, const uint8_t *bytes, size_t count, uint32_t width, int32_t flip,
           int32_t offset),
          (out, bytes, count, width, flip, offset),
          {
            GIVEN(is_unpacked(count, width));
            GIVEN(flip >= -(1 << 29) && flip <= 1 << 29 && offset >= -(1 << 29) &&
                  offset <= 1 << 29);
            const uint32_t bits = (uint32_t)(count & 8191) * (width & 31); // a narrow product
            INPUT(bytes, ((bits + 7) >> 3) + VEC_SLACK);
            OUTPUT(out, WORDS(count));
          },
          {})

FUNCTION(bool, vector_within, (const int32_t *values, size_t count, int32_t low, int32_t high),
         (values, count, low, high),
         {
           GIVEN(count <= MOST_VALUES && count % 8 == 0);
           INPUT(values, WORDS(count));
         },
         {})

FUNCTION(bool, equal, (const void *a, const void *b, size_t size), (a, b, size),
         {
           GIVEN(size <= MOST_VALUES && size % 4 == 0);
           INPUT(a, size);
           INPUT(b, size);
         },
         {})

#if defined(LATTICE_ML_DSA_PARAMS_H) || defined(LATTICE_FALCON_PARAMS_H)
FUNCTION(
    size_t, uniform_accept, (int32_t * out, const uint8_t *bytes, size_t groups, uniform u),
    (out, bytes, groups, u),
    {
      FIXED(groups, Q == 12289 ? 9 : 7); // in a block of Falcon's, or of ML-DSA's
      FIXED(u.stride, Q == 12289 ? 16 : 24);
      GIVEN(u.width <= u.stride && u.range == Q);
      INPUT(bytes, groups * u.stride + VEC_SLACK);
      OUTPUT(out, WORDS(groups * GROUP));
    },
    { ENSURES(result <= groups * GROUP); })
#endif

#ifdef LATTICE_SPARSE_H
extern challenge any_challenge;

// What is proved of any_term holds for every term, and costs the solver far less.
#define TERM_IS_BELOW(c, t, n) ((t) >= c->weight || c->position[t] < (n))
#define IS_CHALLENGE(c, terms, n) (c->weight == (terms) && TERM_IS_BELOW(c, any_term, n))

#define CHALLENGE_INPUT(c, n)                                                                      \
  IS_STUB ? READS(c, sizeof *c) : (void)(c = &any_challenge);                                      \
  GIVEN(c->weight <= MAX_WEIGHT && TERM_IS_BELOW(c, any_term, n));                                 \
  for (size_t t = 0; !IS_STUB && t < MAX_WEIGHT; t++) ASSUME(TERM_IS_BELOW(c, t, n))

// A challenge may be one of an array, whose others stay as they were. Callers pass one that they
// have not written to, so only the two parts that contracts speak of need to be made arbitrary
// again.
static void forget(challenge *c) {
  WRITABLE(c, sizeof *c);
  c->weight = nondet_size();
  if (any_term < MAX_WEIGHT) c->position[any_term] = (uint16_t)nondet_word();
}
#define CHALLENGE_OUTPUT(c) (IS_STUB ? forget(c) : (void)(c = &any_challenge))

PROCEDURE(challenge_coefficients, (int32_t * out, size_t n, const challenge *c), (out, n, c),
          {
            GIVEN(n <= MOST_VALUES);
            CHALLENGE_INPUT(c, n);
            OUTPUT(out, WORDS(n));
          },
          {})
#endif
