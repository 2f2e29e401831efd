// The raw bytes of a light key.
import type { Region } from './binding.ts';

/** Gives the bytes, borrowed. */
export type RawKey = () => Uint8Array;

/** Past this many bytes, the loops below cost Node more than they save a browser. */
const MOST_AS_WORDS = 3000;

/**
 * A copy, which comes back through `region`. Chromium takes 4 µs to make a typed array of a key's size,
 * and under half that for a plain array of its words.
 */
export function copyOfKey(bytes: Uint8Array, region: Region): RawKey {
  const { buffer, byteOffset, length } = region;
  if ((byteOffset | length) % 4 || length > MOST_AS_WORDS) {
    const copy = new Uint8Array(bytes);
    return () => copy;
  }
  const count = length / 4;
  const words = new Int32Array(buffer, byteOffset, count);
  const kept = new Array<number>(count);
  region.set(bytes);
  for (let i = 0; i < count; i++) kept[i] = words[i];
  return () => {
    for (let i = 0; i < count; i++) words[i] = kept[i];
    return region;
  };
}
