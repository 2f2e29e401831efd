// The raw bytes of a light key.
import type { Region } from './binding.ts';

/** Puts the bytes in the instance's `encodedPublic`. */
export type RawKey = () => void;

/** Past this many bytes, the loops below cost Node more than they save a browser. */
const MOST_AS_WORDS = 3000;

export const rawKeyIn =
  (bytes: Uint8Array, region: Region): RawKey =>
  () =>
    region.set(bytes);

/**
 * A copy of what `region` holds now. Chromium takes 4 µs to make a typed array of a key's size, and
 * under half that for a plain array of its words.
 */
export function copyOfKey(region: Region): RawKey {
  const { buffer, byteOffset, length } = region;
  if ((byteOffset | length) % 4 || length > MOST_AS_WORDS) return rawKeyIn(region.slice(), region);
  const count = length / 4;
  const words = new Int32Array(buffer, byteOffset, count);
  const kept = new Array<number>(count);
  for (let i = 0; i < count; i++) kept[i] = words[i];
  return () => {
    for (let i = 0; i < count; i++) words[i] = kept[i];
  };
}
