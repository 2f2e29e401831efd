// All that key objects know of a parameter set.
import type { Element, KeyType } from '../key-files/types.ts';
import type { KeyMaker, Secret, Signer, Verifier } from './signer.ts';
import type { Security, Sizes } from './types.ts';

/** How a set writes its private keys. What is read is a view, and what is written a copy. */
export interface KeyEncoding {
  /** The length of the seeds that `generateKeyPair` takes. */
  seedBytes: number;
  /** The lengths that a raw private key can have. */
  rawBytes: readonly number[];
  /** For bytes of one of those lengths. */
  readRaw(bytes: Uint8Array): Secret;
  /** From a JWK's `priv`. */
  readJwk(bytes: Uint8Array): Secret | undefined;
  /** From the `privateKey` of PKCS#8: its bytes, and their structure if they are DER. */
  readPkcs8(bytes: Uint8Array, form: Element | undefined): Secret | undefined;
  /** The raw key, which is also a JWK's `priv`. */
  writeRaw(signer: Signer): Uint8Array<ArrayBuffer>;
  writePkcs8(signer: Signer): Uint8Array<ArrayBuffer>;
  /** The forms that `readPkcs8` takes, for the message when it finds none. */
  expected: string;
}

export interface KeySet<Name extends string = string> {
  name: Name;
  /** The content octets of its object identifier. */
  oid: readonly number[];
  sizes: Sizes;
  security: Security;
  encoding: KeyEncoding;
  maker: KeyMaker;
  /** The scheme is unsafe without fresh randomness. */
  hedgedOnly?: boolean;
  /** It takes each `form` of Signable. */
  prehashes?: boolean;
}

export interface Imported {
  set: KeySet;
  core: Signer | Verifier;
}

export const rawLengths = (set: KeySet, type: KeyType) =>
  type === 'public' ? [set.sizes.publicKey] : set.encoding.rawBytes;
