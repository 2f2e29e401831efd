// The permutation, over any WORD. keccak.h includes this once for each kind.

// One round from `in` to `out`. `parity` holds θ's column sums of `in`, and then those of `out`.
// The state has more words than there are registers, so it goes through memory a row at a time.
INLINE void KECCAK_ROUND(WORD *out, const WORD *in, WORD parity[5], uint64_t iota) {
  WORD theta[5], rows[5][5];
  bool inverted[5][5];
  UNROLL for (size_t x = 0; x < 5; x++) {
    theta[x] = XOR(parity[(x + 4) % 5], ROTL(parity[(x + 1) % 5], 1));
  }
  // Each step takes STRIDE words through θ, ρ and π, and as many, LAG behind, through χ and ι.
  UNROLL for (size_t ahead = 0; ahead < KECCAK_WORDS + LAG; ahead += STRIDE) {
    COMPILER_BARRIER(); // each step loads its own words; this serves the builds without COMPUTE_NOW
    UNROLL for (size_t i = ahead; i < MIN(ahead + STRIDE, KECCAK_WORDS); i++) {
      const size_t y = i / 5, x = i % 5, column = (x + 3 * y) % 5;
      WORD word = XOR(in[5 * x + column], theta[column]);
      if (RHO[x][column]) word = ROTL(word, RHO[x][column]);
      COMPUTE_NOW(word); // here, and not among the steps of χ
      rows[y][x] = word;
      inverted[y][x] = inverted_after_theta(INVERTED, x, column);
    }
    UNROLL for (size_t i = MAX(ahead, LAG) - LAG; i + LAG < ahead + STRIDE; i++) {
      const size_t y = i / 5, x = i % 5;
      WORD word = CHI(rows[y], inverted[y], x, INVERTED >> i & 1);
      if (i == 0) word = XOR(word, SPLAT(iota));
      out[i] = word;
      parity[x] = y ? XOR(parity[x], word) : word;
      COMPUTE_NOW(parity[x]); // or else all 25 words wait for the end of the round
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
  UNROLL for (size_t i = 0; i < KECCAK_WORDS; i++) {
    if (INVERTED >> i & 1) state[i] = XOR(state[i], SPLAT(UINT64_MAX));
  }
}

#undef KECCAK
#undef KECCAK_ROUND
#undef UNROLLED
#undef STRIDE
#undef LAG
#undef WORD
#undef XOR
#undef CHI
#undef INVERTED
#undef ROTL
#undef SPLAT
