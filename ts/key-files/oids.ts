import { SET_NAMES } from '../generated/set-names.ts';
import { LatticeError } from '../runtime/errors.ts';
import { compositeName } from './composite-sets.ts';
import { MAX_OID_BYTES, overLimit } from './limits.ts';
import { OLDER_FALCON } from './older-falcon.ts';
import { damaged, foreign } from './refusals.ts';
import type { KeyFile, KeyType } from './types.ts';

/** The dotted form of an identifier's content octets. A UUID arc needs 128 bits. */
export function dotted(oid: Uint8Array): string {
  if (oid.length > MAX_OID_BYTES) throw overLimit('bytes in an identifier', MAX_OID_BYTES);
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of oid) {
    if (arc === 0n && byte === 0x80) throw damaged('an identifier is padded');
    arc = (arc << 7n) | BigInt(byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0n;
  }
  const [head, ...rest] = arcs;
  if (head === undefined || arc !== 0n) throw damaged('an identifier is unfinished');
  const root = head < 80n ? head / 40n : 2n;
  return [root, head - 40n * root, ...rest].join('.');
}

const FOREIGN: [RegExp, string][] = [
  [/^1\.2\.840\.113549\.1\.1\.\d+$/, 'an RSA'],
  [/^1\.2\.840\.10045\.2\.1$/, 'an elliptic-curve (EC)'],
  [/^1\.2\.840\.10040\.4\.1$/, 'a DSA'],
  [/^1\.2\.840\.(113549\.1\.3|10046\.2)\.1$/, 'a Diffie–Hellman'],
  [/^1\.3\.101\.110$/, 'an X25519'],
  [/^1\.3\.101\.111$/, 'an X448'],
  [/^1\.3\.101\.112$/, 'an Ed25519'],
  [/^1\.3\.101\.113$/, 'an Ed448'],
  [/^2\.16\.840\.1\.101\.3\.4\.3\.(2\d|3[01])$/, 'an SLH-DSA'],
  [/^2\.16\.840\.1\.101\.3\.4\.3\.(3[5-9]|4[0-6])$/, 'a HashSLH-DSA'],
  [/^2\.16\.840\.1\.101\.3\.4\.4\.[123]$/, 'an ML-KEM'],
];

const OUTDATED = 'which the final scheme cannot use. Generate a new key pair';

/** Close relatives of our sets: the pattern, its name, and why it does not open. */
const RELATED: [RegExp, string, string][] = [
  [
    /^2\.16\.840\.1\.101\.3\.4\.3\.3[234]$/,
    'a HashML-DSA',
    'whose identifier keeps it to pre-hashed messages. Use an ML-DSA key, which signPrehashed and verifyPrehashed take too',
  ],
  [/^1\.3\.6\.1\.4\.1\.2\.267\.12\./, 'a pre-standard ML-DSA', OUTDATED],
  [/^1\.3\.6\.1\.4\.1\.2\.267\.(7|11)\./, 'a pre-standard Dilithium', OUTDATED],
  [/^2\.16\.840\.1\.114027\.80\.[89]\.1\./, 'a pre-standard composite ML-DSA', OUTDATED],
];

/** Refuses at once an algorithm that is known not to be ours. */
function nameOfUnknown(oid: string, type: KeyType): string {
  const other = FOREIGN.find(([pattern]) => pattern.test(oid));
  if (other) throw foreign(`${other[1]} ${type} key`);
  const [, related, why] = RELATED.find(([pattern]) => pattern.test(oid)) ?? [];
  if (related) throw new LatticeError('WRONG_SCHEME', `Found ${related} ${type} key, ${why}.`);
  return `the algorithm ${oid}`;
}

/** Says whose key this is. */
export function identify(octets: Uint8Array, type: KeyType): KeyFile {
  const given = dotted(octets);
  const oid = OLDER_FALCON[given]?.oid ?? given;
  const composite = compositeName(oid);
  const description = `a ${type} key of ${SET_NAMES[oid] ?? composite ?? nameOfUnknown(oid, type)}`;
  return { algorithm: { oid }, description, type, composite: !!composite };
}

/** Whether it is any set of this package but a composite one. */
export const isOurs = (algorithm: KeyFile['algorithm']) =>
  'oid' in algorithm
    ? algorithm.oid in SET_NAMES
    : Object.values(SET_NAMES).includes(algorithm.name);
