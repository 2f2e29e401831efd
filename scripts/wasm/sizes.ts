// Each set's sizes as constants, for wasm-src/host/api.h. They are read from the built wasm.
import { SEED_BYTES } from '../../ts/generated/abi.ts';
import { inC, type Place, places } from '../modules.ts';
import { NOTICE } from './headers.ts';
import { shippedInstance } from './schemes.ts';

function definitionsOf(place: Place): string {
  const { encodedPublic, encodedPrivate, signatures } = shippedInstance(place).layout;
  const fields = {
    NAME: `"${place.set}"`,
    INDEX: place.index,
    SECRETKEYBYTES: place.record.scheme.lacks?.includes('seed')
      ? encodedPrivate.length
      : SEED_BYTES,
    PUBLICKEYBYTES: encodedPublic.length,
    BYTES: signatures.length,
  };
  return Object.entries(fields)
    .map(([field, value]) => `#define ${inC(place.set.toLowerCase())}_${field} ${value}\n`)
    .join('');
}

export const sizesHeader = () => `${NOTICE} from sets/records.ts.
// clang-format off

${places.map(definitionsOf).join('\n')}`;
