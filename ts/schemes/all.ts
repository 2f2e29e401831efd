import { MAIN_SETS } from '../generated/main-sets.ts';
import type { PrivateKey, PublicKey } from '../keys/keys.ts';
import { byName, importAny } from '../keys/scheme.ts';
import type { ImportOptions, KeyData } from '../keys/types.ts';

/** Every set that NIST chose, or that is at least as strong as ML-DSA-44, by name. */
export const schemes = byName(MAIN_SETS);

/** Reads DER, PEM or JWK of any of `schemes`, and finds the scheme and the kind of key itself. */
export function importKey(
  data: KeyData,
  options?: ImportOptions,
  ...rest: []
): Promise<PublicKey | PrivateKey> {
  return importAny(Object.values(schemes), undefined, data, options, rest);
}
