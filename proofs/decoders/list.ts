import { cbmc } from '../../scripts/prove/cbmc.ts';
import type { Proof } from '../../scripts/prove/proof.ts';

export const DECODERS: Proof[] = [
  {
    name: 'decoders/load64',
    check: cbmc({ file: 'decoders/bytes.c', entry: 'prove_load64' }),
    faults: [
      {
        name: 'a read one byte late',
        file: 'base/base.h',
        from: 'uint64_t word;\n  memcpy(&word, bytes,',
        to: 'uint64_t word;\n  memcpy(&word, (const char *)bytes + 1,',
        finds: /memcpy source region readable/,
      },
    ],
  },
];
