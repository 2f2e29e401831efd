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

PROCEDURE(hash_to_point, (int32_t * c, const uint8_t *digest), (c, digest),
          {
            INPUT(digest, STATE_BYTES);
            OUTPUT(c, WORDS(falcon.set.n + POINT_SLACK));
          },
          {})
