// ML-DSA's products as Eva reads them, and the words of their contracts.
#include "eva.h"

// clang-format off

// Every entry of the public key's matrix is within NTT_BOUND. A cache that is in use is prepared.
#define ROW_BOUNDED(r, length) BOUNDED(public_key.matrix + r * (length), (length) * N, NTT_BOUND)
#define MATRIX_BOUNDED UP_TO_8(set.k, ROW_BOUNDED, set.l + 1)
#define CACHE_PREPARED                                                                             \
  (cache.uses <= USES_TO_CACHE &&                                                                  \
   (cache.uses < USES_TO_CACHE || PREPARED(cache.matrix, set.k * (set.l + 1))))

// What sparse_keep made of the first `count` polynomials of a secret vector is within `bound`.
#define ROW_WITHIN(r, secret, bound) WITHIN(private_key.rows[r].secret[0 .. ROTATABLE * N - 1], bound)
#define KEPT(secret, count, bound) UP_TO_8(count, ROW_WITHIN, secret, bound)

// τ terms, of any signs and positions.
#define CHALLENGE(c)                                                                               \
  (c->weight == set.tau && \subset(c->position[0 .. set.tau - 1], (0 .. N - 1)) &&                 \
   \subset(c->negative[0 .. set.tau - 1], (0 .. 1)))

// clang-format on

#include "../../wasm-src/simd/vec.h"

// The challenge chooses where sparse_sum loads, and Eva loses a vec that it copies whole from an
// unknown place. So a load through a pointer to bytes is made lane by lane, to the same effect.
static bool wide_lanes;
INLINE vec load_by_lanes(const vec *p) {
  return wide_lanes ? LANEWISE(i16, p->i16[j]) : LANEWISE(i8, p->i8[j]);
}
#define vec_load(p) (sizeof *(p) == 1 ? load_by_lanes((const vec *)(p)) : vec_load(p))

#include "ntt.h"

// Eva remembers a call only for the same addresses, so this makes every call at the same two.
static ntt_poly unprepared;
static ntt_factor prepared_copy;
static void prepare_copy(void) { ntt_prepare(&prepared_copy, &unprepared); }
#define ntt_prepare(out, in) (unprepared = *(in), prepare_copy(), *(out) = prepared_copy)

#include "../../wasm-src/algebra/sparse.h"

// Likewise for a sum of rotations of one polynomial, which is then worked out for one row alone.
typedef struct {
  int32_t lanes[N];
} sum_lanes;
typedef struct {
  int8_t lanes[ROTATABLE * N];
} kept_bytes;
typedef struct {
  int16_t lanes[ROTATABLE * N];
} kept_words;

static void sparse_sum_of_copy(int32_t *out, const int32_t *in, size_t length, const void *lanes,
                               size_t size, const uint32_t *starts, size_t terms, bool subtract) {
  static sum_lanes sum;
  static kept_bytes bytes;
  static kept_words words;
  //@ assert out == in && length == N && (size == 1 || size == 2);
  sum = *(const sum_lanes *)in;
  wide_lanes = size == 2;
  if (wide_lanes) {
    words = *(const kept_words *)lanes;
  } else {
    bytes = *(const kept_bytes *)lanes;
  }
  lanes = wide_lanes ? (const void *)&words : &bytes;
  sparse_sum(sum.lanes, sum.lanes, length, lanes, size, starts, terms, subtract);
  *(sum_lanes *)out = sum;
}
#define sparse_sum sparse_sum_of_copy

#include "../../wasm-src/schemes/ml-dsa/secret_products.h"
