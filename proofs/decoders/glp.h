// The contracts of GLP's own kernels.

PROCEDURE(
    challenge_of, (challenge * c, const uint8_t *hash), (c, hash),
    {
      INPUT(hash, C_BYTES + VEC_SLACK);
      CHALLENGE_OUTPUT(c);
    },
    { ENSURES(IS_CHALLENGE(c, WEIGHT, N)); })
