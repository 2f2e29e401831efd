// The faults that are planted for the packers, under the name of the proof that must find them.
import type { Fault } from '../../scripts/prove/proof.ts';

export const FAULTS: Record<string, Fault[]> = {
  'pack/13 bits in place': [
    {
      name: 'bits lost between two words',
      file: 'codec/pack.h',
      from: '>> 1 >> (63 - shift)',
      to: '>> 2 >> (63 - shift)',
      finds: /bit_up/,
    },
  ],
  'ml-dsa/use_hints': [
    {
      name: 'a hint given twice',
      file: 'schemes/ml-dsa/rounding.h',
      from: 'encoded[index - 1] >= encoded[index]',
      to: 'encoded[index - 1] > encoded[index]',
      finds: /y\[i\] == expected\[i\]/,
    },
  ],
  'pack/4 bits in place': [
    {
      name: 'a copy onto itself',
      file: 'codec/pack.h',
      from: 'memmove(bytes, values + j',
      to: 'memcpy(bytes, values + j',
      finds: /overlap/,
    },
  ],
};
