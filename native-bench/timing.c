// Times what each line of input asks for, so that the benchmark can interleave native rounds with
// its others. "OPERATION COUNT" gives "NANOSECONDS CYCLES" for that many. The first line of output
// is the same for making one key, which can take seconds, and then the cycle counter's name.
#include "cycles.h"
#include "ebats.h"

#include <inttypes.h>
#include <time.h>

enum { MESSAGE_BYTES = 59 };

// One key pair, and a ring of messages that it has signed.
static uint8_t seed[SEED_BYTES], *secret_key, *public_key, *signed_messages;
static size_t signed_size, signed_count;
static bool resident; // whether the module holds that pair now
static uint8_t message[MESSAGE_BYTES], *output;
static uint64_t turn;

static const uint8_t *new_message(void) {
  turn++;
  memcpy(message, &turn, sizeof turn);
  return message;
}

static uint8_t *next_signed(void) { return signed_messages + turn++ % signed_count * signed_size; }

static void keygen(void) {
  host_draw_seed();
  REQUIRE(host_run(JOB_GENERATE) == DONE);
}

static void sign(void) {
  REQUIRE(host_sign(new_message(), MESSAGE_BYTES) > 0);
  memcpy(output, set->signatures.bytes, CRYPTO_BYTES);
}

static void verify(void) {
  const uint8_t *item = next_signed();
  memcpy(set->signatures.bytes, item, CRYPTO_BYTES);
  host_digest(item + CRYPTO_BYTES, MESSAGE_BYTES, 0);
  REQUIRE(lattice_verify(1) == 1);
}

static void keygen_bytes(void) {
  uint8_t other_key[CRYPTO_SECRETKEYBYTES];
  REQUIRE(crypto_sign_keypair(output, other_key) == 0);
}

static void sign_bytes(void) {
  unsigned long long size;
  REQUIRE(crypto_sign(output, &size, new_message(), MESSAGE_BYTES, secret_key) == 0);
}

static void verify_bytes(void) {
  unsigned long long size;
  REQUIRE(crypto_sign_open(output, &size, next_signed(), signed_size, public_key) == 0);
}

static const struct {
  const char *name;
  void (*call)(void);
  bool on_key; // it uses the resident pair; all others evict it
} OPERATIONS[] = {
    {"keygen", keygen, false},        {"sign", sign, true},
    {"verify", verify, true},         {"keygenBytes", keygen_bytes, false},
    {"signBytes", sign_bytes, false}, {"verifyBytes", verify_bytes, false},
};

static void restore_key(void) {
  memcpy(set->seed.bytes, seed, SEED_BYTES);
  REQUIRE(host_run(JOB_GENERATE) == DONE);
  resident = true;
}

static void prepare(uint32_t signatures) {
  signed_count = signatures;
  signed_size = CRYPTO_BYTES + MESSAGE_BYTES;
  signed_messages = allocate(signed_count * signed_size);
  public_key = allocate(CRYPTO_PUBLICKEYBYTES);
  output = allocate(CRYPTO_PUBLICKEYBYTES + signed_size);
  secret_key = seed;
  if (!CRYPTO_KEY_IS_SEED) {
    REQUIRE(host_run(JOB_EXPORT_PRIVATE) == DONE);
    secret_key =
        memcpy(allocate(CRYPTO_SECRETKEYBYTES), set->encoded_private.bytes, CRYPTO_SECRETKEYBYTES);
  }
  REQUIRE(host_run(JOB_EXPORT_PUBLIC) == DONE);
  memcpy(public_key, set->encoded_public.bytes, CRYPTO_PUBLICKEYBYTES);
  for (size_t i = 0; i < signed_count; i++) {
    sign();
    memcpy(signed_messages + i * signed_size, output, CRYPTO_BYTES);
    memcpy(signed_messages + i * signed_size + CRYPTO_BYTES, message, MESSAGE_BYTES);
  }
}

static uint64_t nanoseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// Leaves out the time for which other programs had the processor.
static void print_time(void (*call)(void), uint32_t count) {
  uint64_t ours = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID), cycles = cycles_now();
  uint64_t wall = nanoseconds_on(CLOCK_MONOTONIC);
  for (uint32_t i = 0; i < count; i++) call();
  wall = nanoseconds_on(CLOCK_MONOTONIC) - wall;
  cycles = cycles_now() - cycles;
  ours = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - ours;
  double share = ours < wall ? (double)ours / (double)wall : 1;
  printf("%.0f %.0f", (double)wall * share, (double)cycles * (cycles_are_ours() ? 1 : share));
}

static const char USAGE[] =
    "Usage: PROGRAM SET SIGNATURES\n"
    "SET counts from 0 among the module's records. Verifying goes round so\n"
    "many signatures. Reads lines such as \"sign 1000\", and times each.\n";

int main(int argc, char **argv) {
  uint32_t signatures;
  host_open_arguments(argc, argv, &signatures, 1, USAGE);
  const char *counter = cycles_open();
  char name[32];
  uint32_t count;
  REQUIRE(signatures > 0);
  host_draw_seed();
  memcpy(seed, set->seed.bytes, SEED_BYTES);
  print_time(restore_key, 1);
  prepare(signatures);
  printf(" %s\n", counter);
  while (fflush(stdout) == 0 && scanf("%31s %" SCNu32, name, &count) == 2) {
    size_t known = sizeof OPERATIONS / sizeof *OPERATIONS, which = 0;
    while (which < known && strcmp(OPERATIONS[which].name, name) != 0) which++;
    REQUIRE(which < known && count > 0);
    if (OPERATIONS[which].on_key && !resident) restore_key();
    resident = OPERATIONS[which].on_key;
    print_time(OPERATIONS[which].call, count);
    putchar('\n');
  }
  return 0;
}
