// Reads the arguments of signing and verifying. They are read before a key is touched, because a
// getter among them could itself use or dispose of it.
import { MAX_CONTEXT_BYTES } from '../generated/abi.ts';
import { checkOptions, checkType, invalid, toBytes, toMessage } from '../runtime/arguments.ts';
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
    new TextEncoder().encode(context).length > MAX_CONTEXT_BYTES);

export function contextOf(options: VerifyOptions | undefined): Text | undefined {
  const given = options?.context;
  if (given === undefined) return undefined;
  const context = toMessage(given, 'The context');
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
    throw new LatticeError(
      'UNSUPPORTED',
      `${set.name} needs fresh randomness for every signature. Leave out "deterministic".`,
    );
  }
  return !deterministic;
}

export const messageOf = (message: unknown) => toMessage(message, 'The message');

/** Even a detached array is only a signature of the wrong length. */
export const toSignature = (signature: unknown): Uint8Array =>
  ArrayBuffer.isView(signature) && signature instanceof Uint8Array
    ? signature
    : toBytes(signature, 'The signature, which comes before the message,');

/** For a call that waits. One that is too long, or detached, is as false as an empty one. */
export const copyOfSignature = (bytes: Uint8Array, sizes: Sizes) =>
  new Uint8Array(bytes.length > 0 && bytes.length <= sizes.signature ? bytes : []);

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

/** `context` is that of the items that have none of their own. */
export const readBatch = (
  items: readonly BatchItem[],
  context: Text | undefined,
  fields = ITEM_FIELDS,
) =>
  mapItems(items, (item): Signed => {
    checkOptions(item, fields, undefined, 'batch item');
    return {
      signature: toSignature(item.signature),
      message: messageOf(item.message),
      context: contextOf(item) ?? context,
    };
  });
