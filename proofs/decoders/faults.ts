// The mistakes that the decoders' proofs must find, by the name of the proof.
import type { Fault } from '../../scripts/prove/proof.ts';

export const FAULTS: Record<string, Fault[]> = {
  'ML-DSA-44/hints_decode/simd': [
    {
      name: 'a hint index unchecked',
      file: 'schemes/ml-dsa/rounding.h',
      from: 'end < first || end > set.omega',
      to: 'end < first',
      finds: /hints_decode.*object bounds in encoded/,
    },
    {
      name: 'a bound one too wide',
      file: 'schemes/ml-dsa/rounding.h',
      from: 'row < set.k; row++) {\n    size_t first',
      to: 'row <= set.k; row++) {\n    size_t first',
      finds: /hints_decode.*object bounds in encoded/,
    },
  ],
  'ML-DSA-44/round_use_hints/simd': [
    {
      name: 'hints used before they are checked',
      file: 'schemes/ml-dsa/rounding.h',
      from: 'if (!hints_decode(encoded)) return false;',
      to: '',
      finds: /round_use_hints.*object bounds in encoded/,
    },
  ],
  'ML-DSA-87/calls/simd': [
    {
      name: 'a read from the encoded key into the matrix, the next field',
      file: 'schemes/ml-dsa/product.h',
      from: 'encoded[MAX_PUBLIC_BYTES + VEC_SLACK]',
      to: 'encoded[MAX_PUBLIC_BYTES]',
      finds: /unpack_fields.*reads bytes/,
    },
  ],
  'ML-DSA-87/finish_deferred/simd': [
    {
      name: 'a message with too little room',
      file: 'abi/exports.h',
      from: 'inputs[MAX_BATCH][sizeof abi.input]',
      to: 'inputs[MAX_BATCH][sizeof abi.input - 1]',
      finds: /lattice_defer.*writes/,
    },
  ],
  'ML-DSA-44/unpack_fields/simd': [
    {
      name: 'a group of fields too many',
      file: 'codec/pack.h',
      from: 'i < gathered; i += GROUP',
      to: 'i <= gathered; i += GROUP',
      finds: /vec_store.*writes/,
    },
  ],
  'Falcon-512/decompress/simd': [
    {
      name: 'a decompression that runs past its end',
      file: 'schemes/falcon/encoding.h',
      from: 'if (left < 0) return false;',
      to: '',
      finds: /decompress.*loop invariant is preserved/,
    },
    {
      name: 'a run of coefficients with no room',
      file: 'schemes/falcon/encoding.h',
      from: 'parts[2 * (n + RUN)]',
      to: 'parts[2 * n]',
      finds: /decompress.*object bounds in out/,
    },
  ],
  'Falcon-1024/calls/simd': [
    {
      name: 'a public key read one byte into the private key, the next field',
      file: 'schemes/falcon/keys.h',
      from: 'read_fields(h, falcon.encoded_public + 1,',
      to: 'read_fields(h, falcon.encoded_public + 2,',
      finds: /reverse_bytes.*reads in/,
    },
  ],
  'Falcon-512/hash_to_points/simd': [
    {
      name: 'a point with one block too many',
      file: 'schemes/falcon/hashing.h',
      from: 'if (kept[j] < falcon.set.n) kept',
      to: 'if (kept[j] <= falcon.set.n + 1) kept',
      finds: /keep_block.*writes c/,
    },
  ],
  'GLP-1024/calls/simd': [
    {
      name: 'a signature with too little slack',
      file: 'schemes/glp/glp.c',
      from: 'uint8_t slack[VEC_SLACK];',
      to: 'uint8_t slack[VEC_SLACK - 1];',
      finds: /unpack_fields.*reads bytes/,
    },
  ],
  'GLP-1024/challenge_of/simd': [
    {
      name: "a challenge's positions that run into its signs, the next field",
      file: 'algebra/sparse.h',
      from: 'uint16_t position[MAX_WEIGHT];',
      to: 'uint16_t position[31];',
      finds: /index_below.*index < count/,
    },
  ],
  'ring-TESLA-I/calls/simd': [
    {
      name: 'a public key copied into the next field',
      file: 'schemes/tesla/ring.c',
      from: 'memcpy(public_key.encoded, encoded_public, PUBLIC_BYTES);',
      to: 'memcpy(public_key.encoded, encoded_public, sizeof encoded_public);',
      finds: /import_public.*writes/,
    },
  ],
  'BG-532/sample_challenge/simd': [
    {
      name: 'a position one too large',
      file: 'sample/challenge.h',
      from: 'position >= n ||',
      to: 'position > n ||',
      finds: /sample_challenge.*loop invariant is preserved/,
    },
  ],
  'BG-532/sparse_sum/simd': [
    {
      name: 'no spare column after the last',
      file: 'schemes/tesla/matrix.c',
      from: 'int32_t t[N + 1][M];',
      to: 'int32_t t[N][M];',
      finds: /vec_load.*reads/,
    },
  ],
  'GPV-Ring-128-24/rice_places/simd': [
    {
      name: 'more ones than there are places',
      file: 'codec/rice.h',
      from: 'if (__builtin_popcount(word) > end - places) return false;',
      to: '',
      finds: /rice_places.*loop invariant/,
    },
  ],
  'GPV-Ring-128-24/calls/simd': [
    {
      name: 'a write from one region into the next',
      file: 'schemes/gpv/gpv.h',
      from: 'plan[i].copies + slack,',
      to: 'plan[i].copies + 0 * slack,',
      finds: /rice_decode.*writes values/,
    },
  ],
};
