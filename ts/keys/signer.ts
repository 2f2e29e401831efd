// The one interface between key objects and whatever signs for them. Its arguments are checked
// already. Bytes that it calls "borrowed" are good only until its next call.
import type { TaskOptions } from '../runtime/task.ts';
import type { Backend } from './types.ts';

/** A string counts as its UTF-8. */
export type Text = string | Uint8Array;

export interface Signable {
  message: Text;
  context?: Text;
  /** For a set that `prehashes`: the message is a named hash of the real one, or is its digest. */
  form?: 'prehashed' | 'digest';
}

export interface Signed extends Signable {
  signature: Uint8Array;
}

/** A message that comes in pieces. Other calls may come between them. */
export interface Hashing<Result> {
  /** Returns the number of bytes. */
  absorb(piece: Text): number;
  finish(): Result;
  /** The state so far, if it is the wasm's. Another instance of the set can go on from it. */
  sponge?: Uint8Array;
}

/** What it takes to hold a public key, and to write it. */
export interface PublicCore {
  readonly backend: Backend;
  /** The raw key, borrowed. */
  encode(): Uint8Array;
  /** A few bytes, borrowed, that no other key of the set has. */
  identify(): Uint8Array;
}

/** Likewise for a private key. */
export interface PrivateCore {
  /** It outlives the private key. */
  readonly verifier: PublicCore;
  /** What the key was made from, if that was a seed. */
  readonly seed?: Uint8Array | undefined;
  /** The set's own encoding of the key, in a copy for the caller to wipe. */
  encode(): Uint8Array;
  /** Wipes the key. It may be called again, if an exception cut it short. */
  dispose(): void;
}

export interface Verifier extends PublicCore {
  verify(item: Signed): boolean;
  verifyBatch(items: readonly Signed[]): boolean[];
  verifying(signature: Uint8Array, context: Text | undefined): Hashing<boolean>;
  /** Whether the signature has this set's length, and decodes. No key is used. */
  decodes(signature: Uint8Array): boolean;
  /** What stands for the message under this key, borrowed. */
  digest(item: Signable): Uint8Array;
  /** The same for a message in pieces, in a copy. */
  digesting(context: Text | undefined): Hashing<Uint8Array>;
}

export interface Signer extends PrivateCore {
  readonly verifier: Verifier;
  /** The signature is borrowed. Unless `hedged`, it takes no fresh randomness. */
  sign(item: Signable, hedged: boolean): Uint8Array;
  signing(context: Text | undefined, hedged: boolean): Hashing<Uint8Array>;
}

/** A private key as its seed, or in its set's own encoding. Where both are given, the seed counts. */
export interface Secret {
  seed?: Uint8Array;
  encoded?: Uint8Array;
}

/** Makes one set's keys from bytes of the right length, which it reads or copies at once. */
export interface CoreMaker<Private = PrivateCore, Public = PublicCore> {
  /** With an empty secret, the key is a new one. */
  signer(secret: Secret, task?: TaskOptions): Private | Promise<Private>;
  verifier(raw: Uint8Array, task?: TaskOptions): Public | Promise<Public>;
}

/** Verifies under a raw key, and makes no key that lasts. Under bytes that are no key, all is false. */
export type Checker = (raw: Uint8Array, items: readonly Signed[]) => boolean[];

export interface KeyMaker extends CoreMaker<Signer, Verifier> {
  /** A promise only until the set is loaded. */
  checker(): Checker | Promise<Checker>;
}
