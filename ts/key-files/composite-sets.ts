// The identifiers of composite ML-DSA (RFC 10073, section 6), which every reader must recognise.
import { LatticeError } from '../runtime/errors.ts';

export const COMPOSITE_ARC = '1.3.6.1.5.5.7.6';

/** The last arc of each set that section 10.4 recommends. */
export const COMPOSITE_SETS = {
  'MLDSA65-ECDSA-P256-SHA512': 45,
  'MLDSA65-Ed25519-SHA512': 48,
  'MLDSA65-RSA3072-PSS-SHA512': 41,
  'MLDSA44-ECDSA-P256-SHA256': 40,
  'MLDSA44-Ed25519-SHA512': 39,
  'MLDSA87-ECDSA-P384-SHA512': 49,
};

export type CompositeName = keyof typeof COMPOSITE_SETS;

/** Refuses the RFC's other twelve sets. */
export function compositeName(oid: string): string | undefined {
  const last = Number(oid.slice(COMPOSITE_ARC.length + 1));
  if (oid !== `${COMPOSITE_ARC}.${last | 0}` || last < 37 || last > 54) return undefined;
  const found = Object.entries(COMPOSITE_SETS).find(([, arc]) => arc === last);
  if (found) return found[0];
  throw new LatticeError(
    'WRONG_SCHEME',
    `Found a key of the composite set ${oid}, which this package lacks. importCompositeKey takes keys of ${Object.keys(COMPOSITE_SETS).join(', ')}.`,
  );
}

/** The RFC's names, and those of JOSE's drafts, such as ML-DSA-65-ES256. */
export const isCompositeAlg = (alg: string) => /^ML-?DSA-?\d\d-(E[CSd]|RSA)/.test(alg);

export const noCompositeJwk = () =>
  new LatticeError(
    'UNSUPPORTED',
    'A composite key has no JWK, because JOSE has not settled its names. Use PEM or DER.',
  );
