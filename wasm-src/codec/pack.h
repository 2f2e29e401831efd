// Fields of any width up to 31 bits, least significant bit first, end to end.
#ifndef LATTICE_PACK_H
#define LATTICE_PACK_H

#include "../simd/vec.h"

#define PACKED_BYTES(count, width) DIVIDE_UP((count) * (width), 8)

// Eight fields fill `width` whole bytes, so one plan serves each group of eight. Up to 25 bits, a
// field lies within four bytes: a lane gathers those, and a product shifts it up to bit 7.
enum { GROUP = 8, GROUP_VECS = GROUP / LANES32, MAX_GATHERED_WIDTH = 25 };

typedef struct {
  gather bytes[GROUP_VECS];
  vec shift[GROUP_VECS], mask;
} field_plan;

static field_plan field_plans[MAX_GATHERED_WIDTH + 1];

KERNEL void pack_setup(void) {
  for (uint32_t width = 1; width <= MAX_GATHERED_WIDTH; width++) {
    uint32_t offsets[GROUP], shifts[GROUP];
    for (uint32_t j = 0; j < GROUP; j++) {
      offsets[j] = j * width / 8;
      shifts[j] = 128 >> j * width % 8;
    }
    for (size_t v = 0; v < GROUP_VECS; v++) {
      field_plans[width].bytes[v] = gather_plan(offsets + v * LANES32);
      field_plans[width].shift[v] = vec_load(shifts + v * LANES32);
    }
    field_plans[width].mask = i32_splat((1 << width) - 1);
  }
}

// Vector v of the group of fields at `bytes`.
INLINE vec load_fields(const uint8_t *bytes, const field_plan *plan, size_t v) {
  return vec_and(u32_shr(i32_mul(i32_gather(bytes, plan->bytes[v]), plan->shift[v]), 7),
                 plan->mask);
}

// Writes (field ^ flip) + offset for each field. Reads up to VEC_SLACK bytes past the last.
KERNEL void unpack_fields(int32_t *out, const uint8_t *bytes, size_t count, uint32_t width,
                          int32_t flip, int32_t offset) {
  size_t gathered = width <= MAX_GATHERED_WIDTH ? count - count % GROUP : 0;
  if (gathered > 0) {
    field_plan plan = field_plans[width];
    vec flips = i32_splat(flip), offsets = i32_splat(offset);
    for (size_t i = 0; i < gathered; i += GROUP, bytes += width) {
      UNROLL for (size_t v = 0; v < GROUP_VECS; v++) {
        vec fields = vec_xor(load_fields(bytes, &plan, v), flips);
        vec_store(out + i + v * LANES32, i32_add(fields, offsets));
      }
    }
  }
  for (size_t i = gathered, bit = 0; i < count; i++, bit += width) {
    out[i] = ((int32_t)(load64(bytes + bit / 8) >> bit % 8 & ((1u << width) - 1)) ^ flip) + offset;
  }
}

// Each value is `lowest` plus its field.
INLINE void unpack(int32_t *out, const uint8_t *bytes, size_t count, uint32_t width,
                   int32_t lowest) {
  unpack_fields(out, bytes, count, width, 0, lowest);
}

// Each value is `highest` minus its field.
INLINE void unpack_down(int32_t *out, const uint8_t *bytes, size_t count, uint32_t width,
                        int32_t highest) {
  unpack_fields(out, bytes, count, width, -1, highest + 1);
}

KERNEL void pack_join(int32_t *values, size_t count, uint32_t width) {
  vec join = i32_splat((int32_t)(1 | 0x10000u << width));
  for (size_t i = 0; i < count; i += 4 * LANES32) {
    const int32_t *in = values + i;
    UNROLL for (size_t k = 0; k < 4 * LANES32; k += 2 * LANES32) {
      vec narrow = i16_narrow(vec_load(in + k), vec_load(in + k + LANES32));
      vec_store(values + (i + k) / 2, i16_dot(narrow, join));
    }
  }
}

KERNEL void pack_singly(uint8_t *bytes, const int32_t *values, size_t count, uint32_t width) {
  uint64_t word = 0;
  uint32_t filled = 0;
  for (size_t i = 0; i < count; i++) {
    word |= (uint64_t)(uint32_t)values[i] << filled;
    for (filled += width; filled >= 8; filled -= 8, word >>= 8) *bytes++ = (uint8_t)word;
  }
  if (filled > 0) *bytes = (uint8_t)word;
}

// Writes exactly PACKED_BYTES(count, width) bytes, which may start where `values` does. The values
// lie in [0, 2^width), and are overwritten. A constant width makes every shift a constant.
INLINE void pack_inline(uint8_t *bytes, int32_t *values, size_t count, uint32_t width) {
  // A dot product with (1, 2^width) joins narrow neighbours into one field twice as wide.
  UNROLL for (size_t joins = 0; joins < 3; joins++) {
    if (width >= 15 || count % (4 * LANES32) != 0) break;
    pack_join(values, count, width);
    width *= 2, count /= 2;
  }
  // A group's last word spills into the next group's bytes, so the last 64 bits or so go singly.
  const int32_t *end = values + count;
  if (width % 8 == 0) {
    for (const size_t size = width / 8; end - values >= GROUP + 3; values += GROUP) {
      UNROLL for (size_t j = 0; j < GROUP; j++, bytes += size) memmove(bytes, values + j, 4);
    }
  }
  for (; (size_t)(end - values) * width >= GROUP * width + 64; values += GROUP, bytes += width) {
    const uint32_t *group = (const uint32_t *)values;
    uint64_t word = 0;
    UNROLL for (uint32_t j = 0; j < GROUP; j++) {
      uint32_t at = j * width / 64, shift = j * width % 64;
      word |= (uint64_t)group[j] << shift;
      if (shift + width < 64 && j < GROUP - 1) continue;
      uint64_t rest = (uint64_t)group[j] >> 1 >> (63 - shift);
      store64(bytes + 8 * at, word);
      if (shift + width > 64 && j == GROUP - 1) store64(bytes + 8 * at + 8, rest);
      word = rest;
    }
  }
  pack_singly(bytes, values, (size_t)(end - values), width);
}

KERNEL void pack(uint8_t *bytes, int32_t *values, size_t count, uint32_t width) {
  pack_inline(bytes, values, count, width);
}

#endif
