// Only the signer's own signatures verify, a bad one leaves its batch alone, and a vector that
// decodes encodes back to the same bytes. The encoders here share no code with the product's.
#include "target.h"

enum { HONEST = 4, SALT_BYTES = 40 };

static uint8_t *honest[HONEST], *scratch;

// Where a signature keeps its vector, and how (docs/formats.md).
static struct {
  size_t start, size, count;
  uint32_t width;     // of a field, or of a Rice code's low part
  int32_t zero, sign; // a field holds zero + sign·value; sign is 0 for a Rice code
} code;

static void put_bits(size_t bit, uint64_t value) {
  for (value <<= bit % 8, bit /= 8; value; value >>= 8, bit++) {
    assert(bit < code.size);
    scratch[bit] |= (uint8_t)value;
  }
}

static bool is_named(const char *prefix) {
  return !memcmp(set->name.bytes, prefix, strlen(prefix));
}

// Falcon's Algorithm 17, a bit at a time.
static void compress(const int32_t *values) {
  for (size_t i = 0, at = 0; i < code.count; i++) {
    int32_t magnitude = abs(values[i]);
    assert(magnitude < 2048);
    put_bits(at++ ^ 7, values[i] < 0);
    for (int32_t bit = 6; bit >= 0; bit--) put_bits(at++ ^ 7, magnitude >> bit & 1);
    at += (size_t)(magnitude >> 7);
    put_bits(at++ ^ 7, 1);
  }
}

static void encode(const int32_t *values) {
  memset(scratch, 0, code.size);
  if (is_named("Falcon")) return compress(values);
  for (size_t i = 0, unary = code.count * code.width; i < code.count; i++) {
    int64_t x = values[i];
    if (code.sign) {
      assert(llabs(x) <= (int64_t)set->bound);
      put_bits(i * code.width, (uint64_t)(code.zero + code.sign * x));
    } else {
      uint64_t folded = (uint64_t)(x < 0 ? -2 * x - 1 : 2 * x);
      put_bits(i * code.width, folded % (1u << code.width));
      unary += folded >> code.width;
      put_bits(unary++, 1);
    }
  }
}

static uint32_t bit_length(size_t x) { return 64 - (uint32_t)__builtin_clzll(x); }

static void describe_code(void) {
  code.count = set->coefficients.size / sizeof(int32_t);
  if (is_named("Falcon")) {
    code.start = 1 + SALT_BYTES, code.size = input_size - code.start;
    return;
  }
  if (is_named("GPV")) {
    code.start = SALT_BYTES, code.size = input_size - SALT_BYTES;
    size_t bits_each = (8 * code.size + code.count / 2) / code.count;
    code.width = (uint32_t)bits_each - 2; // a high part takes about two
    return;
  }
  code.width = bit_length(2 * set->bound);
  code.size = code.count * code.width / 8;
  code.start = 32, code.zero = (int32_t)set->bound, code.sign = 1;
  if (is_named("GLP")) code.start = input_size - code.size - code.count / 4;
  if (is_named("GLP-I-Basic")) code.start = input_size - 2 * code.size;
  if (is_named("ML-DSA")) {
    code.start = is_named("ML-DSA-44") ? 32 : is_named("ML-DSA-65") ? 48 : 64;
    code.zero = 1 << (code.width - 1), code.sign = -1;
  }
}

static void prepare(void) {
  for (uint8_t i = 0; i < HONEST; i++) {
    sign(i);
    add_seed(set->signatures);
    honest[i] = copy_of(set->signatures.bytes, input_size);
  }
  scratch = copy_of(honest[0], input_size);
  describe_code();
  if (set->batch == 1) return;
  memcpy(slot_of(set->signatures, 1), honest[0], input_size);
  host_digest(MESSAGE, sizeof MESSAGE, 1);
}

static void check(const uint8_t *input) {
  bool is_honest = false;
  for (size_t i = 0; i < HONEST; i++) is_honest |= !memcmp(input, honest[i], input_size);

  memcpy(set->signatures.bytes, input, input_size);
  if (set->salt.size) host_digest(MESSAGE, sizeof MESSAGE, 0);
  if (lattice_inspect()) {
    decoded++;
    encode(set->coefficients.bytes);
    assert(!memcmp(scratch, input + code.start, code.size));
  } else {
    assert(!is_honest);
  }

  bool batched = set->batch > 1 && input[0] % 4 == 0;
  if (batched) memcpy(slot_of(set->signatures, 1), honest[0], input_size);
  assert(lattice_verify(1 + batched) == 2u * batched + is_honest);
}
