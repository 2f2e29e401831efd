// The contracts of the kernels of ring-TESLA and Bai–Galbraith.

FUNCTION(
    bool, sample_challenge, (challenge * c, const uint8_t *hash, uint32_t n, size_t weight),
    (c, hash, n, weight),
    {
      FIXED(n, N);
      FIXED(weight, OMEGA);
      INPUT(hash, STREAM_KEY_BYTES);
      CHALLENGE_OUTPUT(c);
    },
    { ENSURES(!result || IS_CHALLENGE(c, weight, n)); })

#ifdef LATTICE_MATRIX_H
#define STARTS_IN_T(t) (t >= terms || starts[t] <= (N - 1) * M)

// As verification calls it: for a few columns of T.
PROCEDURE(sparse_sum,
          (int32_t * out, const int32_t *in, size_t length, const void *lanes, size_t size,
           const uint32_t *starts, size_t terms, bool subtract),
          (out, in, length, lanes, size, starts, terms, subtract),
          {
            GIVEN(size == sizeof(int32_t) && length == ROUND_UP(M, SPARSE_VECS * LANES32) &&
                  terms <= 5);
            INPUT(lanes, sizeof public_key.t);
            INPUT(in, WORDS(length));
            INPUT(starts, WORDS(terms));
            GIVEN(STARTS_IN_T(0) && STARTS_IN_T(1) && STARTS_IN_T(2));
            GIVEN(STARTS_IN_T(3) && STARTS_IN_T(4));
            OUTPUT(out, WORDS(length));
          },
          {})

PROCEDURE(sparse_subtract_t, (int32_t * w, const challenge *c), (w, c),
          {
            CHALLENGE_INPUT(c, N);
            GIVEN(c->weight == OMEGA);
            OUTPUT(w, sizeof(residues));
          },
          {})

// The host copies into this range.
void host_fetch(const void *bytes, size_t size) { WRITES(bytes, size); }
#endif
