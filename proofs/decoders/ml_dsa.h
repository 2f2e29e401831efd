// The contracts of ML-DSA's own kernels.

FUNCTION(
    bool, hints_decode, (const uint8_t *encoded), (encoded), { INPUT(encoded, set.omega + set.k); },
    {
      for (size_t row = 0; row < set.k; row++)
        ENSURES(!result || encoded[set.omega + row] <= set.omega);
    })

FUNCTION(bool, round_use_hints, (int32_t * high, const int32_t *low, const uint8_t *encoded),
         (high, low, encoded),
         {
           INPUT(encoded, set.omega + set.k);
           INPUT(low, WORDS(set.k * N));
           OUTPUT(high, WORDS(set.k * N));
         },
         {})

PROCEDURE(
    sample_in_ball, (challenge * c, const uint8_t *c_tilde), (c, c_tilde),
    {
      ANY(set.tau);
      ANY(set.c_bytes);
      GIVEN(set.tau <= MAX_WEIGHT);
      INPUT(c_tilde, set.c_bytes);
      CHALLENGE_OUTPUT(c);
    },
    { ENSURES(IS_CHALLENGE(c, set.tau, N)); })

PROCEDURE(keep_candidates,
          (candidates polys[SPONGES], size_t count, sponges *all, uint16_t rate, uniform kind),
          (polys, count, all, rate, kind),
          {
            GIVEN(count <= SPONGES && rate == RATE_128);
            GIVEN(kind.stride == 24 && kind.width == 23 && kind.range == Q);
            OUTPUT(polys, count * sizeof *polys);
            OUTPUT(all, sizeof *all);
          },
          {})

FUNCTION(
    bool, recover_w1, (uint8_t * encoded, const uint8_t *sigma), (encoded, sigma),
    {
      INPUT(sigma, abi.regions.signatures.size);
      OUTPUT(encoded, polys_bytes(set.k, set.w1_bits));
    },
    { ENSURES(*(const uint8_t *)&result <= 1); }) // to CBMC, a bool that is not set is any byte
