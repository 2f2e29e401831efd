// Falcon's keys as Open Quantum Safe and Bouncy Castle used to write them. The keys are the same.
import { parseDer, tryParsing } from './asn1.ts';
import { join, OCTET_STRING, SEQUENCE } from './der.ts';

const FALCON_512 = { oid: '1.3.9999.3.11', logN: 9 };
const FALCON_1024 = { oid: '1.3.9999.3.14', logN: 10 };

/** Today's identifier for each older one. */
export const OLDER_FALCON: Record<string, typeof FALCON_512 | undefined> = {
  '1.3.9999.3.1': FALCON_512,
  '1.3.9999.3.4': FALCON_1024,
  '1.3.9999.3.6': FALCON_512,
  '1.3.9999.3.9': FALCON_1024,
};

/** Bouncy Castle 1.72 wrote h, of 14 bits for each coefficient, with no header byte. */
export const withHeader = (logN: number, h: Uint8Array) =>
  h.length === (14 << logN) / 8 ? join([[logN], h]) : h;

/** In a SubjectPublicKeyInfo, it wrote SEQUENCE { h }. */
export function unwrapped(logN: number, key: Uint8Array): Uint8Array {
  const [h, more] = (key[0] === SEQUENCE && tryParsing(parseDer, key)?.members) || [];
  return h?.tag === OCTET_STRING && !more ? withHeader(logN, h.content) : key;
}
