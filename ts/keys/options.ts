// Reads the arguments of signing and verifying. They are read before a key is touched, because a
// getter among them could itself use or dispose of it.

import { MAX_CONTEXT_BYTES } from '../generated/abi.ts';
import { checkOptions, checkType, invalid, toBytes, toMessage } from '../runtime/arguments.ts';
import { encoder } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { AnySet } from './set.ts';
import type { Signed, Text } from './signer.ts';
import type { BatchItem, SignOptions, Sizes, VerifyOptions } from './types.ts';

export const VERIFY_OPTIONS = ['context'];
export const SIGN_OPTIONS = ['context', 'deterministic'];
export const ITEM_FIELDS = ['signature', 'message', 'context'];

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
  if (set?.contextless && context.length > 0) {
    throw unsupported(set, 'has no contexts, so put it in the message', 'context');
  }
  if (!isTooLong(context)) return context;
  throw new LatticeError(
    'LIMIT_EXCEEDED',
    `The context must be at most ${MAX_CONTEXT_BYTES} bytes long. Put longer data in the message.`,
  );
}

export function isHedged(set: AnySet, options: SignOptions | undefined): boolean {
  const deterministic = options?.deterministic;
  checkType(deterministic, 'boolean', 'deterministic');
  if (deterministic && set.hedgedOnly) {
    throw unsupported(set, 'needs fresh randomness for every signature', 'deterministic');
  }
  return !deterministic;
}

export const messageOf = (message: unknown) => toMessage(message, 'The message');

/** Even a detached array is only a signature of the wrong length. */
export const toSignature = (
  signature: unknown,
  what = 'The signature, which comes before the message,',
): Uint8Array =>
  ArrayBuffer.isView(signature) && signature instanceof Uint8Array
    ? signature
    : toBytes(signature, what);

/** One that is too long, or detached, is as false as an empty one, which is safe to copy. */
export const trimSignature = (bytes: Uint8Array, sizes: Sizes) =>
  bytes.length > 0 && bytes.length <= sizes.signature ? bytes : new Uint8Array(0);

/** For a call that waits. */
export const copyOfSignature = (bytes: Uint8Array, sizes: Sizes) =>
  new Uint8Array(trimSignature(bytes, sizes));

/** Reads each item of a batch. An error says which it was. */
export function mapItems<Item, Read>(items: readonly Item[], read: (item: Item) => Read): Read[] {
  if (!Array.isArray(items)) throw invalid('The batch', 'an array', items);
  const batch: Read[] = [];
  try {
    for (const item of items) batch.push(read(item));
  } catch (error) {
    if (error instanceof LatticeError) error.message = `Item ${batch.length}: ${error.message}`;
    throw error;
  }
  return batch;
}

/** `context` is for an item that has none of its own. */
export function readItem(
  set: AnySet,
  item: BatchItem,
  fields: string[],
  context: Text | undefined,
): Signed {
  checkOptions(item, fields, undefined, 'batch item');
  return {
    signature: toSignature(item.signature, 'The signature'),
    message: messageOf(item.message),
    context: contextOf(item, set) ?? context,
  };
}

export const readBatch = (set: AnySet, items: readonly BatchItem[], context: Text | undefined) =>
  mapItems(items, (item) => readItem(set, item, ITEM_FIELDS, context));
