// All that key objects know of a parameter set.
import type { Element, KeyType } from '../key-files/types.ts';
import type { CoreMaker, KeyMaker, PrivateCore, PublicCore, Secret } from './signer.ts';
import type { Features, PrivateFormat, Security, Sizes } from './types.ts';

/** It may come with the raw public key. */
export type SecretInFile = Secret & { publicKey?: Uint8Array };

/** In bytes. A set whose private key is only ever a seed has 0 for that. */
export interface KeySizes {
  publicKey: number;
  privateKey: number;
}

/** How a set writes its private keys. What is read is a view, and what is written a copy. */
export interface KeyEncoding {
  /** The lengths that a raw private key can have. */
  rawBytes: readonly number[];
  /** A signer's own encoding is FIPS 204's expanded key. */
  expands?: boolean;
  /** For bytes of one of those lengths. */
  readRaw(bytes: Uint8Array): Secret;
  /** From a JWK's `priv`. */
  readJwk(bytes: Uint8Array): Secret | undefined;
  /**
   * From the `privateKey` of PKCS#8: its bytes, and their structure if they have one. pkcs8.ts
   * itself reads raw keys, bare or in an OCTET STRING. It may rearrange `bytes`.
   */
  readPkcs8?(bytes: Uint8Array, form: Element | undefined): SecretInFile | undefined;
  /** That `privateKey` is the raw key: secret from its first byte, and never to be parsed as DER. */
  bare?: boolean;
  /** The raw key, which is also a JWK's `priv`. */
  writeRaw(signer: PrivateCore): Uint8Array<ArrayBuffer>;
  writePkcs8(signer: PrivateCore): Uint8Array<ArrayBuffer>;
  /** The forms that `readPkcs8` takes, for the message when it finds none. */
  expected: string;
  /** What to do, if the set makes no key from a seed. */
  insteadOfSeed?: string;
  /** For a key of a wrong length: the error, if the length gives its cause away. */
  explainLength?(name: string, type: KeyType, bytes: Uint8Array): Error | undefined;
}

/** What it takes to read, hold and write a set's keys. A composite set is no more than this. */
export interface AnySet<Name extends string = string> {
  name: Name;
  oid: string;
  sizes: Sizes;
  /** Where signatures vary in length, the least. */
  shortestSignature?: number;
  security: Security;
  features: Features;
  encoding: KeyEncoding;
  maker: CoreMaker;
  /** Throws for a format that the set lacks. */
  checkFormat?(format: PrivateFormat): void;
  /** A set that is no KeySet has this, which throws for the calls that need one. */
  refuse?(): never;
}

export interface KeySet<Name extends string = string> extends AnySet<Name> {
  maker: KeyMaker;
  /** What makes new keys: the same, unless their code is loaded apart. */
  generator: KeyMaker;
  /** It takes each `form` of Signable. */
  prehashes?: boolean;
}

export interface Imported {
  set: AnySet;
  core: PrivateCore | PublicCore;
}

export const rawLengths = (set: AnySet, type: KeyType) =>
  type === 'public' ? [set.sizes.publicKey] : set.encoding.rawBytes;
