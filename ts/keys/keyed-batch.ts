// A batch whose items each name their key. Items are grouped by key, so that each is prepared once.
import { looksLikeFile } from '../key-files/sniff.ts';
import { toBytes } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { isPending } from '../runtime/task.ts';
import { copyOfItem, demandedContext, ITEM_FIELDS, mapItems, readItem } from './batch.ts';
import { inside, insideAny, type KeyedBatchItem, PublicKey } from './keys.ts';
import type { AnySet, KeySet } from './set.ts';
import type { Checker, Signed } from './signer.ts';
import type { BatchItem, VerifyOptions } from './types.ts';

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
  if (!Object(given).scheme) {
    return toBytes(given, 'Import a PEM, DER or JWK key first. A raw publicKey');
  }
  const { name } = insideAny(given, 'public').set;
  if (name === set.name) return given as PublicKey;
  throw new LatticeError(
    'WRONG_SCHEME',
    `Found a key of ${name} in a batch for ${set.name}. Verify it with its own scheme.`,
  );
}

/** A key object has a bucket to itself. Raw keys go by their last three bytes. */
function bucketOf(key: ItemKey): ItemKey | number {
  if (!(key instanceof Uint8Array)) return key;
  const end = key.length;
  return (key[end - 1] << 16) | (key[end - 2] << 8) | key[end - 3];
}

/** For the entries of one bucket, where only raw keys can differ. */
function compareKeys(first: Entry, second: Entry): number {
  const [a, b] = [first.key as Uint8Array, second.key as Uint8Array];
  if (a === b) return 0;
  const { length } = a;
  if (length !== b.length) return length - b.length;
  if (a.buffer === b.buffer && a.byteOffset === b.byteOffset) return 0;
  const left = new DataView(a.buffer, a.byteOffset);
  const right = new DataView(b.buffer, b.byteOffset);
  let at = 0;
  while (at + 4 <= length && left.getInt32(at) === right.getInt32(at)) at += 4;
  while (at < length && a[at] === b[at]) at++;
  return at < length ? a[at] - b[at] : 0;
}

const mayBeKey = ({ sizes }: AnySet, key: ItemKey) =>
  !(key instanceof Uint8Array) || (key.length === sizes.publicKey && !looksLikeFile(key));

function* groupsOf(set: AnySet, buckets: Iterable<Entry[]>): Iterable<Group> {
  for (const bucket of buckets) {
    // One pass, if the bucket has one key. Keys that were made to share one cost no more than a sort.
    bucket.sort(compareKeys);
    const hasOneKey = compareKeys(bucket[0], bucket[bucket.length - 1]) === 0;
    for (let at = 0; at < bucket.length; ) {
      const first = bucket[at];
      const group: Group = { key: first.key, items: [], places: [] };
      for (; at < bucket.length && (hasOneKey || compareKeys(first, bucket[at]) === 0); at++) {
        group.items.push(bucket[at].item);
        group.places.push(bucket[at].place);
      }
      if (mayBeKey(set, group.key)) yield group;
    }
  }
}

/** Checks every item at once, and then yields one key at a time. Bytes that are no key have no group. */
export function groupByKey(
  set: AnySet,
  items: readonly BatchItem[],
  options: VerifyOptions | undefined,
): Iterable<Group> {
  const context = demandedContext(set, options);
  const entries = mapItems(items, FIELDS, (given, mustCopy, place): Entry => {
    const item = readItem(set, given, FIELDS, context);
    const key = keyOf(set, (given as KeyedBatchItem).publicKey);
    if (!mustCopy) return { key, item, place };
    return {
      key: key instanceof Uint8Array ? key.slice() : key,
      item: copyOfItem(set, item),
      place,
    };
  });
  const buckets = new Map<ItemKey | number, Entry[]>();
  for (const entry of entries) {
    const label = bucketOf(entry.key);
    const bucket = buckets.get(label);
    if (bucket) bucket.push(entry);
    else buckets.set(label, [entry]);
  }
  return groupsOf(set, buckets.values());
}

export async function verifyGroups(set: KeySet, groups: Iterable<Group>, count: number) {
  const verdicts = new Array<boolean>(count).fill(false);
  const note = (places: number[], found: boolean[]) => {
    for (let i = 0; i < places.length; i++) verdicts[places[i]] = found[i];
  };
  // An empty batch only loads the set. What must wait for that is copied, since the caller may
  // change it meanwhile.
  let checker = count === 0 ? set.maker.checker() : undefined;
  const waiting: (Group & { key: Uint8Array })[] = [];
  for (const { key, items, places } of groups) {
    if (key instanceof PublicKey) {
      note(places, inside(key, 'public').core.verifyBatch(items));
      continue;
    }
    checker ??= set.maker.checker();
    if (isPending(checker)) {
      waiting.push({ key: key.slice(), items: items.map((item) => copyOfItem(set, item)), places });
    } else {
      note(places, checker(key, items));
    }
  }
  const check = (await checker) as Checker;
  for (const { key, items, places } of waiting) note(places, check(key, items));
  return verdicts;
}
