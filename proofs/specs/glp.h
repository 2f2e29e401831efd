// GLP's high parts (§3.3), and the list that a hint counts along (docs/formats.md, "GLP").
#include "plain.h"

enum { K = (1 << LOG_K) - 32, STEP = 2 * K + 1, HALF = Q / 2, MIDDLE = (HALF + K) / STEP };

// For x in [−Q/2, 3Q/2).
INLINE int32_t centre(int32_t x) { return x > HALF ? x - Q : x; }
INLINE int32_t plain_high(int32_t x) { return (centre(x) + K + MIDDLE * STEP) / STEP; }

// The high parts of u + z as z runs from −K to K, each with the first z that gives it.
typedef struct {
  int32_t length, high[4], from[5];
} options;

INLINE void plain_options(options *list, int32_t u) {
  list->length = 0;
  for (int32_t z = -K; z <= K; list->length++) {
    int32_t high = plain_high(u + z), last = MIN((high - MIDDLE) * STEP + K, HALF);
    list->high[list->length] = high;
    list->from[list->length] = z;
    z += last - centre(u + z) + 1;
  }
  list->from[list->length] = K + 1;
}
