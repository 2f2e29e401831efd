// Answers the cases in `input` twice, in hex: on one sponge, and on one lane of a batch.
#include "../../wasm-src/hash/sponges.h"
#include "check.h"

enum { MOST_OUTPUT = 10240, PERIOD = 251 };

// A message is `size` bytes of `pattern`, over and over. The output's last `shown` bytes count.
typedef struct {
  uint32_t rate, suffix, size, output, shown, period;
  uint8_t pattern[PERIOD + 1];
} test_case;

static uint8_t output[LANES64][MOST_OUTPUT + RATE_128];

static void single(const test_case *c, xof kind) {
  sponge s;
  sponge_start(&s, kind);
  for (size_t at = 0; at < c->size; at += c->period) {
    sponge_absorb(&s, c->pattern, MIN(c->period, c->size - at));
  }
  sponge_pad(&s, (uint8_t)c->suffix);
  for (size_t at = 0; at < c->output; at += c->rate) {
    memcpy(output[0] + at, sponge_squeeze(&s), c->rate);
  }
}

// sponges_start takes only a seed and a counter, so this absorbs by hand. Other lanes get no input.
static void batched(const test_case *c, xof kind, size_t lane) {
  sponges s;
  memset(&s, 0, sizeof s);
  for (size_t at = 0, next = 0; at <= c->size; at += c->rate) {
    uint8_t blocks[LANES64][RATE_128] = {0};
    if (at > 0) keccak_batch(s.state, kind.rounds);
    FOR(i, MIN(c->rate, c->size - at)) {
      blocks[lane][i] = c->pattern[next];
      if (++next == c->period) next = 0;
    }
    if (c->size - at < c->rate) {
      blocks[lane][c->size - at] = (uint8_t)c->suffix;
      blocks[lane][c->rate - 1] ^= 0x80;
    }
    FOR(i, c->rate / 8) {
      s.state[i] = vec_xor(s.state[i], u64_load_lanes(blocks[0] + 8 * i, RATE_128));
    }
  }
  for (size_t at = 0; at < c->output; at += c->rate) {
    sponges_squeeze(&s, kind, output[0] + at, sizeof output[0]);
  }
}

static void show(const test_case *c, size_t lane) {
  for (size_t at = c->output - c->shown; at < c->output; at++) {
    FOR(half, 2) report[reported++] = "0123456789abcdef"[output[lane][at] >> (4 - 4 * half) & 15];
  }
  say("\n");
}

static void run_tests(void) {
  FOR(i, input[1]) {
    test_case c;
    memcpy(&c, (uint8_t *)(input + 2) + i * sizeof c, sizeof c);
    xof kind = {(uint16_t)c.rate, TURBOSHAKE128.rounds};
    single(&c, kind);
    show(&c, 0);
    memset(output, 0, sizeof output);
    batched(&c, kind, i % LANES64);
    show(&c, i % LANES64);
  }
}
