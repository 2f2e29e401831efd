// WebAssembly as ASCII, which every bundler can carry. Each common byte is one character, so the
// text gzips almost as well as the bytes do: a tenth smaller than hex, and a quarter than base64.
import { encoder } from '../runtime/bytes.ts';

/** The digits run from `#` to `z`. The two characters after them add one or two times RADIX. */
const ZERO = 35;
const RADIX = 88;
/** Brings 0xfd, which opens every vector instruction, among the first digits. */
const ROTATION = 4;

export function toText(bytes: Uint8Array): string {
  const digit = (value: number) => String.fromCharCode(ZERO + value);
  return Array.from(bytes, (byte) => {
    const value = (byte + ROTATION) & 0xff;
    const high = Math.floor(value / RADIX);
    return (high ? digit(RADIX - 1 + high) : '') + digit(value % RADIX);
  }).join('');
}

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = encoder().encode(text);
  let size = 0;
  for (let at = 0; at < text.length; ) {
    let value = bytes[at++] - ZERO;
    if (value >= RADIX) value = (value - RADIX + 1) * RADIX + bytes[at++] - ZERO;
    bytes[size++] = value - ROTATION;
  }
  return bytes.subarray(0, size);
}
