// Reads the arguments of signing and verifying. They are read before a key is touched, because a
// getter among them could itself use or dispose of it.

import { MAX_CONTEXT_BYTES } from '../generated/abi.ts';
import { checkType, toBytes, toMessage, viewOf } from '../runtime/arguments.ts';
import { encoder } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { AnySet } from './set.ts';
import type { Text } from './signer.ts';
import type { SignOptions, Sizes, VerifyOptions } from './types.ts';

export const VERIFY_OPTIONS = ['context'];
export const SIGN_OPTIONS = ['context', 'deterministic'];

const isTooLong = (context: Text) =>
  context.length > MAX_CONTEXT_BYTES ||
  (typeof context === 'string' &&
    3 * context.length > MAX_CONTEXT_BYTES &&
    encoder().encode(context).length > MAX_CONTEXT_BYTES);

export const unsupported = ({ name }: AnySet, lack: string, option: string) =>
  new LatticeError('UNSUPPORTED', `${name} ${lack}. Leave out "${option}".`);

/** `set` may be left out where it is sure to have contexts. */
export function contextOf(options: VerifyOptions | undefined, set?: AnySet): Text | undefined {
  const given = options?.context;
  if (given === undefined) return undefined;
  const context = toMessage(given, 'The context');
  if (set && !set.features.context && context.length > 0) {
    throw unsupported(set, 'has no contexts, so put it in the message', 'context');
  }
  if (!isTooLong(context)) return context;
  throw new LatticeError(
    'LIMIT_EXCEEDED',
    `The context must be at most ${MAX_CONTEXT_BYTES} bytes long. Put longer data in the message.`,
  );
}

/** The options of any call that signs. */
export function signingOptions(set: AnySet, options: SignOptions | undefined) {
  const deterministic = options?.deterministic;
  checkType(deterministic, 'boolean', 'deterministic');
  if (deterministic && !set.features.deterministic) {
    throw unsupported(set, 'needs fresh randomness for every signature', 'deterministic');
  }
  return { context: contextOf(options, set), hedged: !deterministic };
}

/** V8 keeps up to this many bytes inside the array object, and must move them out to make a view. */
const SHORT_BYTES = 64;

export function messageOf(message: unknown): Text {
  const length = ArrayBuffer.isView(message) && message instanceof Uint8Array && message.length;
  // A copy is as safe as a view, and spares the quickest verifications a tenth of their time.
  if (length && length <= SHORT_BYTES) return new Uint8Array(message as Uint8Array);
  return toMessage(message, 'The message');
}

/** Even a detached Uint8Array is only a signature of the wrong length. */
export const toSignature = (
  signature: unknown,
  what = 'The signature, which comes before the message,',
): Uint8Array =>
  ArrayBuffer.isView(signature) && signature instanceof Uint8Array
    ? (viewOf(signature) ?? new Uint8Array(0))
    : toBytes(signature, what);

/** One that is too long, or detached, is as false as an empty one, which is safe to copy. */
export const trimSignature = (bytes: Uint8Array, sizes: Sizes) =>
  bytes.length > 0 && bytes.length <= sizes.signature ? bytes : new Uint8Array(0);

/** For a call that waits. */
export const copyOfSignature = (bytes: Uint8Array, sizes: Sizes) =>
  new Uint8Array(trimSignature(bytes, sizes));
