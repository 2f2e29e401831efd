// Composite ML-DSA: the 18 sets of RFC 10073.

import type { CompositeName } from '../key-files/composite-sets.ts';
import type { Scheme } from '../keys/keys.ts';
import { byName, setOf } from '../keys/scheme.ts';
import type { ImportOptions, KeyData } from '../keys/types.ts';
import { mlDsa44, mlDsa65, mlDsa87 } from '../schemes/ml-dsa.ts';
import { ecdsa } from './ecdsa.ts';
import { ed448, ed25519 } from './eddsa.ts';
import type { CompositePrivateKey, CompositePublicKey, CompositeScheme } from './keys.ts';
import type { PreHash } from './pre-hash.ts';
import { Representer } from './representative.ts';
import { rsa } from './rsa.ts';
import { defineComposite, importComposite } from './scheme.ts';
import { compositeSet } from './set.ts';
import type { Traditional } from './traditional.ts';

export type { CompositeName } from '../key-files/composite-sets.ts';
export type {
  CompositeBatchItem,
  CompositeKeyPair,
  CompositePrivateKey,
  CompositePublicKey,
  CompositeScheme,
} from './keys.ts';

function composite<Name extends CompositeName>(
  name: Name,
  mlDsa: Scheme,
  traditional: Traditional,
  hash: PreHash,
) {
  const components = { mlDsa: setOf(mlDsa), traditional, representer: new Representer(name, hash) };
  return defineComposite(compositeSet(name, components)) as CompositeScheme<Name>;
}

/** By name. The first six are those that the RFC recommends, and the very first is its first choice. */
export const compositeSchemes = byName([
  composite('MLDSA65-ECDSA-P256-SHA512', mlDsa65, ecdsa('P-256'), 'SHA-512'),
  composite('MLDSA65-Ed25519-SHA512', mlDsa65, ed25519(), 'SHA-512'),
  composite('MLDSA65-RSA3072-PSS-SHA512', mlDsa65, rsa(3072, 'PSS'), 'SHA-512'),
  composite('MLDSA44-ECDSA-P256-SHA256', mlDsa44, ecdsa('P-256'), 'SHA-256'),
  composite('MLDSA44-Ed25519-SHA512', mlDsa44, ed25519(), 'SHA-512'),
  composite('MLDSA87-ECDSA-P384-SHA512', mlDsa87, ecdsa('P-384'), 'SHA-512'),
  composite('MLDSA44-RSA2048-PSS-SHA256', mlDsa44, rsa(2048, 'PSS'), 'SHA-256'),
  composite('MLDSA44-RSA2048-PKCS15-SHA256', mlDsa44, rsa(2048, 'PKCS15'), 'SHA-256'),
  composite('MLDSA65-RSA3072-PKCS15-SHA512', mlDsa65, rsa(3072, 'PKCS15'), 'SHA-512'),
  composite('MLDSA65-RSA4096-PSS-SHA512', mlDsa65, rsa(4096, 'PSS'), 'SHA-512'),
  composite('MLDSA65-RSA4096-PKCS15-SHA512', mlDsa65, rsa(4096, 'PKCS15'), 'SHA-512'),
  composite('MLDSA65-ECDSA-P384-SHA512', mlDsa65, ecdsa('P-384'), 'SHA-512'),
  composite('MLDSA65-ECDSA-brainpoolP256r1-SHA512', mlDsa65, ecdsa('brainpoolP256r1'), 'SHA-512'),
  composite('MLDSA87-ECDSA-brainpoolP384r1-SHA512', mlDsa87, ecdsa('brainpoolP384r1'), 'SHA-512'),
  composite('MLDSA87-Ed448-SHAKE256', mlDsa87, ed448(), 'SHAKE256'),
  composite('MLDSA87-RSA3072-PSS-SHA512', mlDsa87, rsa(3072, 'PSS'), 'SHA-512'),
  composite('MLDSA87-RSA4096-PSS-SHA512', mlDsa87, rsa(4096, 'PSS'), 'SHA-512'),
  composite('MLDSA87-ECDSA-P521-SHA512', mlDsa87, ecdsa('P-521'), 'SHA-512'),
]);

/** Reads DER or PEM of any of `compositeSchemes`, and finds the set and the kind of key itself. */
export function importCompositeKey(
  data: KeyData,
  options?: ImportOptions,
  ...rest: []
): Promise<CompositePublicKey | CompositePrivateKey> {
  return importComposite(Object.values(compositeSchemes), undefined, data, options, rest);
}
