// A public key or a seed, as write.ts and most other software lay them out, is a fixed header and
// then the key. Recognising that spares most programs the loading of an ASN.1 parser.
import { INTEGER, join, pastHeader } from './der.ts';
import { identify } from './oids.ts';
import type { KeyFile } from './types.ts';
import { derPieces } from './write.ts';

/** Guesses where the parts are, and believes it only if they encode back to `der`. */
export function readAsWritten(der: Uint8Array): KeyFile | undefined {
  const body = pastHeader(der, 0);
  const type = der[body] === INTEGER ? 'private' : 'public';
  const oidStart = body + (type === 'private' ? 7 : 4);
  const oidEnd = oidStart + (der[oidStart - 1] ?? 0);
  const oid = der.subarray(oidStart, oidEnd);
  const key = der.subarray(pastHeader(der, oidEnd) + (type === 'private' ? 2 : 1));

  const header = join(derPieces({ oid, type, publicKey: key, seed: key }).slice(0, -1));
  if (header.length + key.length !== der.length) return undefined;
  if (header.some((byte, i) => byte !== der[i])) return undefined;
  const file = identify(oid, type);
  return type === 'public' ? { ...file, publicKey: key } : { ...file, seed: new Uint8Array(key) };
}
