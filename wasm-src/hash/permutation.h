// The permutation, over any WORD. keccak.h includes this once for each kind.

// One round from `in` to `out`. `parity` holds θ's column sums of `in`, and then those of `out`.
INLINE void KECCAK_ROUND(WORD *out, const WORD *in, WORD parity[5], uint64_t iota) {
  WORD theta[5], row[5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    theta[x] = XOR(parity[(x + 4) % 5], ROTL(parity[(x + 1) % 5], 1));
    COMPUTE_NOW(theta[x]);
  }
  UNROLL for (size_t y = 0; y < 5; y++) {
    // The state outnumbers the registers. Row by row through memory beats a compiler's spills.
    KEEP_IN_MEMORY();
    bool inverted[5];
    UNROLL for (size_t x = 0; x < 5; x++) { // θ, ρ and π
      size_t column = (x + 3 * y) % 5;
      row[x] = XOR(in[5 * x + column], theta[column]);
      if (RHO[x][column]) row[x] = ROTL(row[x], RHO[x][column]);
      COMPUTE_NOW(row[x]);
      inverted[x] = inverted_after_theta(INVERTED, x, column);
    }
    UNROLL for (size_t x = 0; x < 5; x++) { // χ and ι
      WORD word = CHI(row, inverted, x, INVERTED >> (5 * y + x) & 1);
      if (x + y == 0) word = XOR(word, SPLAT(iota));
      out[5 * y + x] = word;
      parity[x] = y ? XOR(parity[x], word) : word;
      COMPUTE_NOW(parity[x]);
    }
  }
}

// The last `rounds` rounds, an even number. The state is followed by as many words of scratch.
KERNEL void KECCAK(WORD state[2 * KECCAK_WORDS], uint32_t rounds) {
  WORD parity[5], *other = state + KECCAK_WORDS;
  UNROLL for (size_t i = 0; i < KECCAK_WORDS; i++) {
    if (INVERTED >> i & 1) state[i] = XOR(state[i], SPLAT(UINT64_MAX));
    parity[i % 5] = i < 5 ? state[i] : XOR(parity[i % 5], state[i]);
  }
  for (size_t round = KECCAK_ROUNDS - rounds; round < KECCAK_ROUNDS; round += UNROLLED) {
    UNROLL for (size_t i = 0; i < UNROLLED; i++) {
      WORD *in = state;
      KECCAK_ROUND(other, in, parity, IOTA[round + i]);
      state = other, other = in;
    }
  }
  KEEP_IN_MEMORY();
  UNROLL for (size_t i = 0; i < KECCAK_WORDS; i++) {
    if (INVERTED >> i & 1) state[i] = XOR(state[i], SPLAT(UINT64_MAX));
  }
}

#undef KECCAK
#undef KECCAK_ROUND
#undef UNROLLED
#undef WORD
#undef XOR
#undef CHI
#undef INVERTED
#undef ROTL
#undef SPLAT
