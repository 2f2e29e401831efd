export type KeyType = 'public' | 'private';

/** The raw parts of a key. A public key has the first; a private key has one or more. */
export interface KeyParts {
  type: KeyType;
  publicKey?: Uint8Array;
  seed?: Uint8Array;
  /** FIPS 204's encoding of a private key. */
  expanded?: Uint8Array;
}

/** What a key file is written from. A private JWK needs both `seed` and `publicKey`. */
export interface KeyContents extends KeyParts {
  name: string;
  /** The content octets of the object identifier, in DER. */
  oid: Uint8Array;
}

/**
 * What a key file holds. The caller matches the algorithm to a scheme, checks the lengths and
 * consistency of the parts, and wipes `seed` and `expanded`, which are its own copies.
 */
export interface KeyFile extends KeyParts {
  algorithm: { oid: Uint8Array } | { name: string };
  /** What was found, for messages: "an RSA private key". */
  description: string;
}

/** Text counts as its UTF-8 bytes, with no normalisation, as in OpenSSL. */
export type Passphrase = string | Uint8Array;
