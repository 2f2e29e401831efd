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
  /** Equal keys have equal ranks, and others seldom do. */
  rank: number;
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

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  if (a === b) return 0;
  if (a.length !== b.length) return a.length - b.length;
  const [left, right] = [a, b].map((key) => new DataView(key.buffer, key.byteOffset, key.length));
  let at = 0;
  while (at + 4 <= a.length && left.getInt32(at) === right.getInt32(at)) at += 4;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length ? a[at] - b[at] : 0;
}

/** Only raw keys can differ and have one rank. */
const compareKeys = (a: Entry, b: Entry) =>
  a.rank - b.rank || compareBytes(a.key as Uint8Array, b.key as Uint8Array);

function* groupsOf({ sizes }: AnySet, sorted: readonly Entry[]): Iterable<Group> {
  for (let at = 0; at < sorted.length; ) {
    const first = sorted[at];
    const { key } = first;
    const group: Group = { key, items: [first.item], places: [first.place] };
    while (++at < sorted.length && !compareKeys(first, sorted[at])) {
      group.items.push(sorted[at].item);
      group.places.push(sorted[at].place);
    }
    if (key instanceof Uint8Array && (key.length !== sizes.publicKey || looksLikeFile(key, true)))
      continue;
    yield group;
  }
}

/** Checks every item at once, and then yields one key at a time. Bytes that are no key have no group. */
export function groupByKey(
  set: AnySet,
  items: readonly BatchItem[],
  context: Text | undefined,
): Iterable<Group> {
  const objects = new Map<PublicKey, number>();
  // A raw key's last bytes, or a number under zero for each key object.
  const rankOf = (key: ItemKey) => {
    if (key instanceof Uint8Array) {
      const end = key.length;
      return (key[end - 1] << 16) | (key[end - 2] << 8) | key[end - 3];
    }
    if (!objects.has(key)) objects.set(key, ~objects.size);
    return objects.get(key) as number;
  };
  let place = 0;
  const entries = mapItems(items, (given): Entry => {
    const item = readItem(set, given, FIELDS, context);
    const key = keyOf(set, (given as KeyedBatchItem).publicKey);
    return { key, item, place: place++, rank: rankOf(key) };
  });
  return groupsOf(set, entries.sort(compareKeys));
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
