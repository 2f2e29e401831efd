// A batch whose items each name their key.

import { looksLikeFile } from '../key-files/sniff.ts';
import { snapshot, toBytes } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { isPending } from '../runtime/task.ts';
import { inside, insideAny, type KeyedBatchItem, PublicKey } from './keys.ts';
import { copyOfSignature, ITEM_FIELDS, mapItems, readItem } from './options.ts';
import type { AnySet, KeySet } from './set.ts';
import type { Checker, Signed, Text } from './signer.ts';
import type { BatchItem } from './types.ts';

type ItemKey = PublicKey | Uint8Array;

/** The items of one key, and their places in the batch. */
export interface Group {
  key: ItemKey;
  items: Signed[];
  places: number[];
}

interface Entry {
  key: ItemKey;
  item: Signed;
  place: number;
}

const FIELDS = ['publicKey', ...ITEM_FIELDS];

function keyOf(set: AnySet, given: unknown): ItemKey {
  if (!Object(given).scheme)
    return toBytes(given, 'Import a PEM, DER or JWK key first. A raw publicKey');
  const { name } = insideAny(given, 'public').set;
  if (name === set.name) return given as PublicKey;
  throw new LatticeError(
    'WRONG_SCHEME',
    `Found a key of ${name} in a batch for ${set.name}. Verify it with its own scheme.`,
  );
}

const endOf = (key: Uint8Array, end = key.length) =>
  (key[end - 1] << 16) | (key[end - 2] << 8) | key[end - 3];

/** For the entries of one bin, where only raw keys can differ. */
function compareKeys(first: Entry, second: Entry): number {
  const [a, b] = [first.key as Uint8Array, second.key as Uint8Array];
  if (a === b) return 0;
  const { length } = a;
  if (length !== b.length) return length - b.length;
  const left = new DataView(a.buffer, a.byteOffset);
  const right = new DataView(b.buffer, b.byteOffset);
  let at = 0;
  while (at + 4 <= length && left.getInt32(at) === right.getInt32(at)) at += 4;
  while (at < length && a[at] === b[at]) at++;
  return at < length ? a[at] - b[at] : 0;
}

function* groupsOf({ sizes }: AnySet, bins: Iterable<Entry[]>): Iterable<Group> {
  for (const bin of bins) {
    // One pass, if the bin has one key. Keys that were made to share a bin cost no more than a sort.
    bin.sort(compareKeys);
    const oneKey = !compareKeys(bin[0], bin[bin.length - 1]);
    for (let at = 0; at < bin.length; ) {
      const first = bin[at];
      const { key } = first;
      const group: Group = { key, items: [first.item], places: [first.place] };
      while (++at < bin.length && (oneKey || !compareKeys(first, bin[at]))) {
        group.items.push(bin[at].item);
        group.places.push(bin[at].place);
      }
      if (key instanceof Uint8Array && (key.length !== sizes.publicKey || looksLikeFile(key, true)))
        continue;
      yield group;
    }
  }
}

/** Checks every item at once, and then yields one key at a time. Bytes that are no key have no group. */
export function groupByKey(
  set: AnySet,
  items: readonly BatchItem[],
  context: Text | undefined,
): Iterable<Group> {
  // By key object, or by a raw key's last bytes.
  const bins = new Map<ItemKey | number, Entry[]>();
  let place = 0;
  mapItems(items, (given) => {
    const item = readItem(set, given, FIELDS, context);
    const key = keyOf(set, (given as KeyedBatchItem).publicKey);
    const entry = { key, item, place: place++ };
    const label = key instanceof Uint8Array ? endOf(key) : key;
    const bin = bins.get(label);
    if (bin) bin.push(entry);
    else bins.set(label, [entry]);
  });
  return groupsOf(set, bins.values());
}

export async function verifyGroups(
  { maker, sizes }: KeySet,
  groups: Iterable<Group>,
  count: number,
) {
  const verdicts = new Array<boolean>(count).fill(false);
  const note = (places: number[], found: boolean[]) => {
    for (let i = 0; i < places.length; i++) verdicts[places[i]] = found[i];
  };
  const copyOf = ({ signature, message, context }: Signed): Signed => ({
    signature: copyOfSignature(signature, sizes),
    message: snapshot(message),
    context: context && snapshot(context),
  });
  // An empty batch only loads the set. What must wait for that is copied, since the caller may
  // change it meanwhile.
  let checker = count === 0 ? maker.checker() : undefined;
  const waiting: [Uint8Array, Signed[], number[]][] = [];
  for (const { key, items, places } of groups) {
    if (key instanceof PublicKey) {
      note(places, inside(key, 'public').core.verifyBatch(items));
      continue;
    }
    checker ??= maker.checker();
    if (isPending(checker)) waiting.push([new Uint8Array(key), items.map(copyOf), places]);
    else note(places, checker(key, items));
  }
  const check = (await checker) as Checker;
  for (const [key, items, places] of waiting) note(places, check(key, items));
  return verdicts;
}
