// The identifiers of composite ML-DSA (RFC 10073, section 6), which every reader must recognise.
import { LatticeError } from '../runtime/errors.ts';

export const COMPOSITE_ARC = '1.3.6.1.5.5.7.6';

/** The last arc of each set. */
export const COMPOSITE_SETS = {
  'MLDSA65-ECDSA-P256-SHA512': 45,
  'MLDSA65-Ed25519-SHA512': 48,
  'MLDSA65-RSA3072-PSS-SHA512': 41,
  'MLDSA44-ECDSA-P256-SHA256': 40,
  'MLDSA44-Ed25519-SHA512': 39,
  'MLDSA87-ECDSA-P384-SHA512': 49,
  'MLDSA44-RSA2048-PSS-SHA256': 37,
  'MLDSA44-RSA2048-PKCS15-SHA256': 38,
  'MLDSA65-RSA3072-PKCS15-SHA512': 42,
  'MLDSA65-RSA4096-PSS-SHA512': 43,
  'MLDSA65-RSA4096-PKCS15-SHA512': 44,
  'MLDSA65-ECDSA-P384-SHA512': 46,
  'MLDSA65-ECDSA-brainpoolP256r1-SHA512': 47,
  'MLDSA87-ECDSA-brainpoolP384r1-SHA512': 50,
  'MLDSA87-Ed448-SHAKE256': 51,
  'MLDSA87-RSA3072-PSS-SHA512': 52,
  'MLDSA87-RSA4096-PSS-SHA512': 53,
  'MLDSA87-ECDSA-P521-SHA512': 54,
};

export type CompositeName = keyof typeof COMPOSITE_SETS;

export const compositeName = (oid: string) =>
  Object.entries(COMPOSITE_SETS).find(([, arc]) => oid === `${COMPOSITE_ARC}.${arc}`)?.[0];

/** The RFC's names, and those of JOSE's drafts, such as ML-DSA-65-ES256. */
export const isCompositeAlg = (alg: string) => /^ML-?DSA-?\d\d-(E[CSd]|RSA)/.test(alg);

export const noCompositeJwk = () =>
  new LatticeError(
    'UNSUPPORTED',
    'A composite key has no JWK, because JOSE has not settled its names. Use PEM or DER.',
  );
