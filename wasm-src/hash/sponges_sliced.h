// sponges.h with eight states, bit-sliced: a byte holds the same bit of each. A word of the eight
// fills four vectors, and vector j has its bits j, j + 4, j + 8... So a rotation only renames the
// vectors and rotates their bytes, which takes one instruction where 64-bit lanes need three.

enum { SPONGES = 8, PARTS = 4, EVERY_SPONGE = 0xff };
typedef uint16_t counter;

// Vector j of every word, and of θ's column sums. Words are transposed in pairs, so one is spare.
typedef struct {
  vec words[KECCAK_WORDS + 1], columns[5];
} keccak_part;

typedef struct {
  keccak_part state[PARTS], scratch[PARTS];
} sponges;

// Vector j of `word`, in the sponges that `mask` has a bit for.
INLINE vec sliced(uint64_t word, size_t j, int32_t mask) {
  vec bytes = vec_and(i8_widen_low(u64_splat(word)), i16_splat(0xff));
  vec nibbles = vec_or(bytes, i32_shl(bytes, 4));
  return i32_mul(vec_and(u32_shr(nibbles, (int32_t)j), i16_splat(0x101)), i32_splat(mask));
}

// Vector j of a word that is rotated by `bits`, from its vector (j − bits) mod 4.
INLINE vec sliced_rotl(vec from, size_t bits, size_t j) {
  return vec_rotate_bytes(from, (bits + PARTS - 1 - j) / PARTS);
}

// Turns the column sums into what θ adds to each column.
INLINE void sliced_theta(keccak_part state[PARTS]) {
  vec before[5], sums[5];
  UNROLL for (size_t x = 0; x < 5; x++) before[x] = sliced_rotl(state[PARTS - 1].columns[x], 1, 0);
  for (keccak_part *part = state; part != state + PARTS; part++) {
    UNROLL for (size_t x = 0; x < 5; x++) sums[x] = part->columns[x];
    UNROLL for (size_t x = 0; x < 5; x++) {
      part->columns[x] = vec_xor(sums[(x + 4) % 5], before[(x + 1) % 5]);
    }
    UNROLL for (size_t x = 0; x < 5; x++) before[x] = sums[x];
  }
}

// The rest of a round, for vector j of each word. As in permutation.h, χ lags a row behind ρ.
INLINE void sliced_rows(keccak_part *out, const keccak_part state[PARTS], size_t j,
                        const vec *iota) {
  vec rows[5][5], sums[5];
  UNROLL for (size_t ahead = 0; ahead < KECCAK_WORDS + 5; ahead++) {
    const size_t y = ahead / 5, x = ahead % 5, column = (x + 3 * y) % 5;
    if (y < 5) { // θ, ρ and π
      const keccak_part *in = &state[(j - RHO[x][column]) % PARTS];
      rows[y][x] =
          sliced_rotl(vec_xor(in->words[5 * x + column], in->columns[column]), RHO[x][column], j);
      COMPUTE_NOW(rows[y][x]); // here, and not among the steps of χ
    }
    if (y > 0) { // χ and ι
      vec word = vec_chi(rows[y - 1], x);
      if (ahead == 5) word = vec_xor(word, *iota);
      out->words[ahead - 5] = word;
      sums[x] = y > 1 ? vec_xor(sums[x], word) : word;
      COMPUTE_NOW(sums[x]); // or else all 25 words wait for the end of the round
    }
  }
  UNROLL for (size_t x = 0; x < 5; x++) out->columns[x] = sums[x];
}

static vec sliced_iota[KECCAK_ROUNDS][PARTS];

INLINE void sponges_setup(void) {
  for (size_t i = 0; i < KECCAK_ROUNDS * PARTS; i++) {
    sliced_iota[i / PARTS][i % PARTS] = sliced(IOTA[i / PARTS], i % PARTS, EVERY_SPONGE);
  }
}

// The last `rounds` rounds, an even number.
KERNEL void keccak_sliced(sponges *s, uint32_t rounds) {
  keccak_part *state = s->state, *other = s->scratch;
  for (size_t round = KECCAK_ROUNDS - rounds; round < KECCAK_ROUNDS; round++) {
    keccak_part *in = state;
    const vec *iota = sliced_iota[round];
    sliced_theta(in);
    // With `out` hidden, the four copies of the code store at the same offsets, and compress well.
    UNROLL for (size_t j = 0; j < PARTS; j++)
        sliced_rows(opaque_pointer(other + j), in, j, iota + j);
    state = other, other = in;
  }
}

// Adds `word` to word i of the sponges that `mask` has a bit for.
KERNEL void sponges_add(sponges *s, size_t i, uint64_t word, int32_t mask) {
  for (size_t j = 0; j < PARTS; j++) {
    vec bits = sliced(word, j, mask), *words = s->state[j].words, *columns = s->state[j].columns;
    words[i] = vec_xor(words[i], bits);
    columns[i % 5] = vec_xor(columns[i % 5], bits);
  }
}

KERNEL void sponges_start(sponges *s, xof kind, const uint8_t *seed, size_t seed_size, vec counters,
                          size_t counter_size) {
  const size_t words = seed_size / 8;
  counter each[SPONGES];
  vec_store(each, counters);
  memset(s->state, 0, sizeof s->state);
  for (size_t i = 0; i < words; i++) sponges_add(s, i, load64(seed + 8 * i), EVERY_SPONGE);
  for (size_t k = 0; k < SPONGES; k++) {
    sponges_add(s, words, each[k] | (uint64_t)SHAKE_SUFFIX << 8 * counter_size, 1 << k);
  }
  sponges_add(s, kind.rate / 8u - 1, (uint64_t)1 << 63, EVERY_SPONGE);
}

INLINE vec consecutive_counters(uint32_t first) {
  static const counter steps[SPONGES] = {0, 1, 2, 3, 4, 5, 6, 7};
  return i16_add(i16_splat((int16_t)first), vec_load(steps));
}

// Exchanges the bits of *b under `mask` with those of *a that lie `shift` higher.
INLINE void exchange_bits(vec *a, vec *b, int32_t shift, vec mask) {
  vec differences = vec_and(vec_xor(u32_shr(*a, shift), *b), mask);
  *a = vec_xor(*a, i32_shl(differences, shift));
  *b = vec_xor(*b, differences);
}

// Exchanges the number of a word's vector with the two low bits of the sponge's number.
INLINE void exchange_parts(vec v[PARTS], vec bits, vec pairs) {
  UNROLL for (size_t j = 0; j < PARTS; j += 2) exchange_bits(&v[j], &v[j + 1], 1, bits);
  UNROLL for (size_t j = 0; j < 2; j++) exchange_bits(&v[j], &v[j + 2], 2, pairs);
}

// Writes the start of sponge k to out[k]. It transposes two words at a time, and so writes one more
// than a rate or a state has.
KERNEL void sliced_store(const sponges *s, void *const out[SPONGES], size_t size) {
  const vec bits = i32_constant(0x55555555), pairs = i32_constant(0x33333333);
  const vec nibbles = i32_constant(0x0f0f0f0f), bytes = i32_constant(0x00ff00ff);
  for (size_t at = 0; at < size; at += 16) {
    vec v[2][PARTS];
    UNROLL for (size_t i = 0; i < 2; i++) {
      UNROLL for (size_t j = 0; j < PARTS; j++) v[i][j] = s->state[j].words[at / 8 + i];
      exchange_parts(v[i], bits, pairs);
    }
    // Each byte of v[i][k] now has four bits of sponge k, and above them the same of sponge k + 4.
    UNROLL for (size_t k = 0; k < PARTS; k++) {
      vec low = u8_narrow(vec_and(v[0][k], bytes), vec_and(v[1][k], bytes));
      vec high = u8_narrow(u16_shr(v[0][k], 8), u16_shr(v[1][k], 8));
      exchange_bits(&low, &high, 4, nibbles);
      vec_store((uint8_t *)out[k] + at, low);
      vec_store((uint8_t *)out[k + PARTS] + at, high);
    }
  }
}

// The inverse, for whole states.
KERNEL void sliced_load(sponges *s, void *const in[SPONGES]) {
  const vec bits = i32_constant(0x55555555), pairs = i32_constant(0x33333333);
  const vec nibbles = i32_constant(0x0f0f0f0f);
  for (size_t at = 0; at < KECCAK_WORDS; at += 2) {
    vec v[2][PARTS];
    UNROLL for (size_t k = 0; k < PARTS; k++) {
      vec low = vec_load((uint64_t *)in[k] + at), high = vec_load((uint64_t *)in[k + PARTS] + at);
      exchange_bits(&low, &high, 4, nibbles);
      v[0][k] = i8_zip_low(low, high), v[1][k] = i8_zip_high(low, high);
    }
    UNROLL for (size_t i = 0; i < 2; i++) {
      exchange_parts(v[i], bits, pairs);
      UNROLL for (size_t j = 0; j < PARTS; j++) s->state[j].words[at + i] = v[i][j];
    }
  }
  for (keccak_part *part = s->state; part != s->state + PARTS; part++) {
    for (size_t x = 0; x < 5; x++) {
      vec sum = part->words[x];
      UNROLL for (size_t y = 1; y < 5; y++) sum = vec_xor(sum, part->words[5 * y + x]);
      part->columns[x] = sum;
    }
  }
}

INLINE void sponges_squeeze(sponges *s, xof kind, uint8_t *out, size_t stride) {
  void *blocks[SPONGES];
  for (size_t k = 0; k < SPONGES; k++) blocks[k] = out + k * stride;
  keccak_sliced(s, kind.rounds);
  sliced_store(s, blocks, kind.rate);
}

INLINE void sponges_permute(void *const states[SPONGES], uint32_t rounds) {
  sponges s;
  sliced_load(&s, states);
  keccak_sliced(&s, rounds);
  sliced_store(&s, states, 8 * KECCAK_WORDS);
}
