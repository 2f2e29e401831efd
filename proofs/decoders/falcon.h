// The contracts of Falcon's own kernels.

PROCEDURE(reverse_bytes, (uint8_t * out, const uint8_t *in, size_t size), (out, in, size),
          {
            GIVEN(size >= VEC_BYTES && size <= MOST_VALUES);
            INPUT(in, size);
            OUTPUT(out, size);
          },
          {})

FUNCTION(bool, decompress, (int32_t * s, const uint8_t *bytes), (s, bytes),
         {
           INPUT(bytes, falcon.set.signature_bytes - 1 - SALT_BYTES);
           OUTPUT(s, WORDS(falcon.set.n));
         },
         {})

FUNCTION(size_t, keep_block, (int32_t * c, const sponge *s), (c, s),
         {
           INPUT(s, sizeof *s);
           OUTPUT(c, WORDS(POINT_SLACK));
         },
         {})

PROCEDURE(hash_to_points, (int32_t * c, const uint8_t *digests, size_t count), (c, digests, count),
          {
            GIVEN(count <= MAX_BATCH);
            INPUT(digests, count * STATE_BYTES);
            OUTPUT(c, WORDS(count * (falcon.set.n + POINT_SLACK)));
          },
          {})
