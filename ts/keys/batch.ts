// Reads the items of a batch. All are read before any is used.
import { checkOptions, invalidArgument, snapshot } from '../runtime/arguments.ts';
import { sameBytes, utf8Of } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import { contextOf, copyOfSignature, messageOf, toSignature } from './options.ts';
import type { AnySet } from './set.ts';
import type { Signed, Text } from './signer.ts';
import type { BatchItem, VerifyOptions } from './types.ts';

export const ITEM_FIELDS = ['signature', 'message', 'context'];

/** Whether a property is an object's own, and has no getter. */
const isStored = (object: object, name: string | number) =>
  Object.getOwnPropertyDescriptor(object, name)?.writable !== undefined;

/** A getter may fill one buffer anew for each item. So if there is one, the items must be copied. */
function hasGetters(items: readonly unknown[], fields: readonly string[]): boolean {
  for (let place = 0; place < items.length; place++) {
    if (!isStored(items, place)) return true;
    const item = Object(items[place]);
    for (const name of fields) {
      const isLeftOut = name === 'context' && !(name in item);
      if (!isLeftOut && !isStored(item, name)) return true;
    }
  }
  return false;
}

/** `read` is told whether it must copy an item's bytes. An error says which item it was. */
export function mapItems<Item, Read>(
  items: readonly Item[],
  fields: readonly string[],
  read: (item: Item, mustCopy: boolean, place: number) => Read,
): Read[] {
  if (!Array.isArray(items)) throw invalidArgument('The batch', 'an array', items);
  const mustCopy = hasGetters(items, fields);
  const batch: Read[] = [];
  try {
    for (let place = 0; place < items.length; place++) {
      batch.push(read(items[place], mustCopy, place));
    }
  } catch (error) {
    if (error instanceof LatticeError) error.message = `Item ${batch.length}: ${error.message}`;
    throw error;
  }
  return batch;
}

/** The context that a call demands of all its items, in a copy that their getters cannot change. */
export function demandedContext(set: AnySet, options: VerifyOptions | undefined): Text | undefined {
  const context = contextOf(options, set);
  return context && snapshot(context);
}

function contextOfItem(set: AnySet, item: BatchItem, demanded: Text | undefined) {
  const own = contextOf(item, set);
  if (own === undefined || demanded === undefined) return own ?? demanded;
  if (own === demanded || sameBytes(utf8Of(own), utf8Of(demanded))) return demanded;
  throw new LatticeError(
    'INVALID_ARGUMENT',
    "Its context is not the call's. To let items differ, leave out the call's context.",
  );
}

export function readItem(
  set: AnySet,
  item: BatchItem,
  fields: readonly string[],
  context: Text | undefined,
): Signed {
  checkOptions(item, fields, undefined, 'batch item');
  return {
    signature: toSignature(item.signature, 'The signature'),
    message: messageOf(item.message),
    context: contextOfItem(set, item, context),
  };
}

export const copyOfItem = ({ sizes }: AnySet, { signature, message, context }: Signed): Signed => ({
  signature: copyOfSignature(signature, sizes),
  message: snapshot(message),
  context: context && snapshot(context),
});

/** The items of a batch under one key. */
export function readBatch(
  set: AnySet,
  items: readonly BatchItem[],
  options: VerifyOptions | undefined,
): Signed[] {
  const context = demandedContext(set, options);
  return mapItems(items, ITEM_FIELDS, (given, mustCopy) => {
    const item = readItem(set, given, ITEM_FIELDS, context);
    return mustCopy ? copyOfItem(set, item) : item;
  });
}

/** The messages of a batch that is to be signed. */
export const readMessages = (messages: readonly unknown[]): Text[] =>
  mapItems(messages, [], (given, mustCopy) => {
    const message = messageOf(given);
    return mustCopy ? snapshot(message) : message;
  });
