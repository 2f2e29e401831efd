// Composite ML-DSA: the six sets that RFC 10073 recommends in its section 10.4.

import type { CompositeName } from '../key-files/composite-sets.ts';
import type { Scheme } from '../keys/keys.ts';
import { byName, setOf } from '../keys/scheme.ts';
import type { ImportOptions, KeyData } from '../keys/types.ts';
import { mlDsa44, mlDsa65, mlDsa87 } from '../schemes/ml-dsa.ts';
import { ecdsa } from './ecdsa.ts';
import { ed25519 } from './ed25519.ts';
import type { CompositePrivateKey, CompositePublicKey, CompositeScheme } from './keys.ts';
import type { PreHash } from './pre-hash.ts';
import { Representer } from './representative.ts';
import { rsa3072 } from './rsa.ts';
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

/** By name. The first is the RFC's first choice. */
export const compositeSchemes = byName([
  composite('MLDSA65-ECDSA-P256-SHA512', mlDsa65, ecdsa('P-256'), 'SHA-512'),
  composite('MLDSA65-Ed25519-SHA512', mlDsa65, ed25519(), 'SHA-512'),
  composite('MLDSA65-RSA3072-PSS-SHA512', mlDsa65, rsa3072(), 'SHA-512'),
  composite('MLDSA44-ECDSA-P256-SHA256', mlDsa44, ecdsa('P-256'), 'SHA-256'),
  composite('MLDSA44-Ed25519-SHA512', mlDsa44, ed25519(), 'SHA-512'),
  composite('MLDSA87-ECDSA-P384-SHA512', mlDsa87, ecdsa('P-384'), 'SHA-512'),
]);

/** Reads DER or PEM of any of `compositeSchemes`, and finds the set and the kind of key itself. */
export function importCompositeKey(
  data: KeyData,
  options?: ImportOptions,
  ...rest: []
): Promise<CompositePublicKey | CompositePrivateKey> {
  return importComposite(Object.values(compositeSchemes), undefined, data, options, rest);
}
