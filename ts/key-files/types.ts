export type KeyType = 'public' | 'private';

/** A DER element, as views into the bytes that it was read from. */
export interface Element {
  tag: number;
  content: Uint8Array<ArrayBuffer>;
  members: Element[];
}

/** What a private key's bytes mean is for its set to say. */
interface KeyParts {
  /** Raw. */
  publicKey?: Uint8Array;
  /** The `privateKey` of PKCS#8, or the `priv` of a JWK. */
  privateKey?: Uint8Array;
}

/** What a key file is written from. A private JWK needs both parts. */
export interface KeyContents extends KeyParts {
  name: string;
  oid: string;
}

/**
 * What a key file holds. The caller matches the algorithm to a scheme, checks the lengths and
 * consistency of the parts, and wipes `privateKey`, which is its own copy.
 */
export interface KeyFile extends KeyParts {
  type: KeyType;
  /** A JWK has a name. */
  algorithm: { oid: string } | { name: string };
  /** What was found, for messages: "a private key of ML-DSA-65". */
  description: string;
  composite?: boolean;
  /** The key was taken from one. */
  certificate?: boolean;
}

/** Text counts as its UTF-8 bytes, with no normalisation, as in OpenSSL. */
export type Passphrase = string | Uint8Array;
