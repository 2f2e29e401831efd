// A batch whose items each name their key.
import { looksLikeFile } from '../key-files/sniff.ts';
import { snapshot, toBytes } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { inside, insideAny, PublicKey } from './keys.ts';
import { ITEM_FIELDS, mapItems, readBatch } from './options.ts';
import type { AnySet, KeySet } from './set.ts';
import type { Signed, Text } from './signer.ts';
import type { BatchItem } from './types.ts';

type ItemKey = PublicKey | Uint8Array;

/** The items of one key, and their places in the batch. */
export interface Group {
  key: ItemKey;
  items: Signed[];
  places: Uint32Array;
}

function keyOf(set: AnySet, given: unknown): ItemKey {
  if (!Object(given).scheme) return toBytes(given, 'A publicKey that is no imported key');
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

/** Sorts by a rank, which is a raw key's last bytes or a key object's place, and then by whole keys. */
function* placesByKey(keys: readonly ItemKey[]) {
  const objects = new Map<ItemKey, number>();
  const ranks = Float64Array.from(keys, (key, place) => {
    if (key instanceof Uint8Array)
      return key.subarray(-6).reduce((rank, byte) => 256 * rank + byte, 0);
    if (!objects.has(key)) objects.set(key, ~place);
    return objects.get(key) as number;
  });
  const compare = (a: number, b: number) =>
    ranks[a] - ranks[b] || compareBytes(keys[a] as Uint8Array, keys[b] as Uint8Array);
  const places = Uint32Array.from(keys.keys()).sort(compare);
  for (let start = 0, end = 1; start < places.length; end++) {
    if (end < places.length && !compare(places[start], places[end])) continue;
    yield places.subarray(start, end);
    start = end;
  }
}

/** Checks every item at once, and then yields one key at a time. Bytes that are no key have no group. */
export function groupByKey(
  set: AnySet,
  items: readonly BatchItem[],
  context: Text | undefined,
): Iterable<Group> {
  const batch = readBatch(items, context, ['publicKey', ...ITEM_FIELDS]);
  const keys = mapItems(items, (item) => keyOf(set, Reflect.get(item, 'publicKey')));
  return (function* () {
    for (const places of placesByKey(keys)) {
      const key = keys[places[0]];
      if (key instanceof Uint8Array && (key.length !== set.sizes.publicKey || looksLikeFile(key)))
        continue;
      yield { key, places, items: Array.from(places, (place) => batch[place]) };
    }
  })();
}

const copyOf = ({ signature, message, context }: Signed): Signed => ({
  signature: new Uint8Array(signature.length > 0 ? signature : []),
  message: snapshot(message),
  context: context && snapshot(context),
});

export async function verifyGroups({ maker }: KeySet, groups: Iterable<Group>, count: number) {
  const verdicts = new Array<boolean>(count).fill(false);
  const note = (places: Uint32Array, found: boolean[]) => {
    for (let i = 0; i < places.length; i++) verdicts[places[i]] = found[i];
  };
  // What must wait for an instance is copied, since the caller may change it meanwhile.
  const waiting: [Uint8Array, Signed[], Uint32Array][] = [];
  for (const { key, items, places } of groups) {
    if (key instanceof PublicKey) note(places, inside(key, 'public').core.verifyBatch(items));
    else if (maker.ready) note(places, maker.verifyUnder(key, items) as boolean[]);
    else waiting.push([new Uint8Array(key), items.map(copyOf), places]);
  }
  for (const [key, items, places] of waiting) note(places, await maker.verifyUnder(key, items));
  return verdicts;
}
