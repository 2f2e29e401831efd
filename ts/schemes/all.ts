import type { PrivateKey, PublicKey } from '../keys/keys.ts';
import { byName, importAny } from '../keys/scheme.ts';
import type { ImportOptions, KeyData } from '../keys/types.ts';
import { bg912 } from './bg-912.ts';
import { falcon512, falcon1024, falconPadded512, falconPadded1024 } from './falcon.ts';
import { glp1024 } from './glp.ts';
import { gpvMatrix1024, gpvRing1024 } from './gpv.ts';
import { mlDsa44, mlDsa65, mlDsa87 } from './ml-dsa.ts';
import { ringTesla1024 } from './ring-tesla.ts';

/** Every set that NIST chose, or that is at least as strong as ML-DSA-44, by name. */
export const schemes = byName([
  glp1024,
  bg912,
  ringTesla1024,
  gpvRing1024,
  gpvMatrix1024,
  mlDsa44,
  mlDsa65,
  mlDsa87,
  falcon512,
  falcon1024,
  falconPadded512,
  falconPadded1024,
]);

/** Reads DER, PEM or JWK of any of `schemes`, and finds the scheme and the kind of key itself. */
export function importKey(
  data: KeyData,
  options?: ImportOptions,
  ...rest: []
): Promise<PublicKey | PrivateKey> {
  return importAny(Object.values(schemes), undefined, data, options, rest);
}
