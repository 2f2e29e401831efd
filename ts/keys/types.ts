// The types of the public calls' arguments and results.
import type { AkpJwk } from '../key-files/write.ts';
import type { Bytes, Message } from '../runtime/arguments.ts';
import type { TaskOptions } from '../runtime/task.ts';

export type Backend = 'simd' | 'scalar';

export interface Sizes {
  /** In bytes, raw. */
  readonly publicKey: number;
  readonly signature: number;
}

export interface Security {
  /** The cost of the cheapest known lattice attack, as a power of two. ML-DSA-44 scores 123. */
  readonly coreSvpBits: number;
  /** What the scheme's paper claimed for the set. */
  readonly claimedBits?: number;
  readonly standard?: string;
}

/** What a set can do. Asking for anything else is `UNSUPPORTED`. */
export interface Features {
  /** A signature can be bound to a `context`. */
  readonly context: boolean;
  /** `generateKeyPair` takes a `seed`. */
  readonly seed: boolean;
  /** Signing takes `deterministic: true`. */
  readonly deterministic: boolean;
  /** Keys can be read and written as JWKs. */
  readonly jwk: boolean;
  /** `createPresigner` takes its private keys. */
  readonly presign: boolean;
  /** Every signature has `sizes.signature` bytes. Otherwise that is the most. */
  readonly fixedLength: boolean;
}

export interface GenerateOptions extends TaskOptions {
  /** 32 secret, uniformly random bytes. The same seed always gives the same keys. */
  seed?: Bytes;
}

/** Bytes, the text of a PEM or JWK file, or a parsed JWK or JWK Set. */
export type KeyData =
  | Bytes
  | string
  | { kty?: string; alg?: string; pub?: string; priv?: string; kid?: string }
  | { keys: readonly object[] };

export interface ImportPublicOptions extends TaskOptions {
  /** Picks a key from a JWK Set. A single JWK must have this `kid`, and other data is refused. */
  kid?: string;
}

export interface ImportOptions extends ImportPublicOptions {
  /** Opens an encrypted PKCS#8 file. */
  passphrase?: Message;
}

export interface Exported {
  raw: Uint8Array<ArrayBuffer>;
  der: Uint8Array<ArrayBuffer>;
  pem: string;
  jwk: AkpJwk;
}

export type KeyFormat = keyof Exported;
export type PrivateFormat = KeyFormat | 'expanded';

export interface VerifyOptions {
  /** At most 255 bytes that the signature is bound to, such as the name of a protocol. */
  context?: Message;
}

export interface SignOptions extends VerifyOptions {
  /** Leaves out the fresh randomness, so that a message always gets the same signature. */
  deterministic?: boolean;
}

export interface BatchItem extends VerifyOptions {
  signature: Bytes;
  message: Message;
}

export type StreamSource = Blob | ReadableStream<Message> | AsyncIterable<Message>;

export interface Inspection {
  signature: Uint8Array<ArrayBuffer>;
  /** How many candidates the signer drew, the accepted one included. */
  attempts: number;
  /** The signature's short vector. */
  coefficients: Int32Array<ArrayBuffer>;
  /** What those coefficients follow, whatever the key: [-bound, bound], or a standard deviation. */
  distribution: { kind: 'uniform'; bound: number } | { kind: 'gaussian'; sigma: number };
}
