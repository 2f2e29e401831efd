// The one interface between key objects and whatever signs for them. Its arguments are checked
// already. Bytes that it calls "borrowed" are good only until its next call.
import type { TaskOptions } from '../runtime/task.ts';
import type { Backend, Inspection } from './types.ts';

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
}

export interface Verifier {
  readonly backend: Backend;
  verify(item: Signed): boolean;
  verifyBatch(items: readonly Signed[]): boolean[];
  verifying(signature: Uint8Array, context: Text | undefined): Hashing<boolean>;
  /** What stands for the message under this key, borrowed. */
  digest(item: Signable): Uint8Array;
  /** The raw key, borrowed. */
  encode(): Uint8Array;
}

export interface Signer {
  /** It outlives the signer. */
  readonly verifier: Verifier;
  /** What the key was made from, if that was a seed. */
  readonly seed: Uint8Array | undefined;
  /** The signature is borrowed. Unless `hedged`, it takes no fresh randomness. */
  sign(item: Signable, hedged: boolean): Uint8Array;
  signing(context: Text | undefined, hedged: boolean): Hashing<Uint8Array>;
  inspect(item: Signable, hedged: boolean): Inspection;
  /** The set's own encoding of the key, in a copy for the caller to wipe. */
  encode(): Uint8Array;
  /** Wipes the key. It may be called again, if an exception cut it short. */
  dispose(): void;
}

/** A private key as its seed, or in its set's own encoding. Where both are given, the seed counts. */
export interface Secret {
  seed?: Uint8Array;
  encoded?: Uint8Array;
}

/** Makes one set's keys from bytes of the right length, which it reads or copies at once. */
export interface KeyMaker {
  /** With an empty secret, the key is a new one. */
  signer(secret: Secret, task?: TaskOptions): Signer | Promise<Signer>;
  /** `settled` says that the bytes will not change, which spares a large key a copy. */
  verifier(raw: Uint8Array, task?: TaskOptions, settled?: boolean): Verifier | Promise<Verifier>;
  /** Whether `verifyUnder` answers at once. If not, its arguments must stay as they are. */
  readonly ready: boolean;
  /** Makes no key that lasts. Under bytes that are no key, every item is false. */
  verifyUnder(raw: Uint8Array, items: readonly Signed[]): boolean[] | Promise<boolean[]>;
}
