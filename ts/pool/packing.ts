// Many byte strings in one buffer, which moves between threads without a copy.

import type { Text } from '../keys/signer.ts';
import { encoder } from '../runtime/bytes.ts';
import { bufferFor, recycle } from './spares.ts';

export interface Packed {
  buffer: ArrayBuffer;
  /** Where each part ends. */
  ends: number[];
}

/** Encoding in place needs room for three bytes a character, which only short strings are given. */
const SHORT_STRING = 256;

/** The bytes that a part is likely to need. */
export const roomFor = (part: Text = '') =>
  typeof part === 'string' && part.length <= SHORT_STRING ? 3 * part.length : part.length;

export class Packer {
  bytes: Uint8Array<ArrayBuffer>;
  readonly ends: number[] = [];
  size = 0;

  /** It grows past `room` if it must. */
  constructor(room: number) {
    this.bytes = new Uint8Array(bufferFor(room));
  }

  add(given: Text = ''): void {
    const part =
      typeof given === 'string' && given.length > SHORT_STRING ? encoder().encode(given) : given;
    const needed = this.size + roomFor(part);
    if (needed > this.bytes.length) {
      const old = this.bytes;
      this.bytes = new Uint8Array(bufferFor(Math.max(needed, 2 * old.length)));
      this.bytes.set(old.subarray(0, this.size));
      recycle(old.buffer);
    }
    if (part.length === 0) {
      // Nothing to copy, and it may be a detached array.
    } else if (typeof part === 'string') {
      this.size += encoder().encodeInto(part, this.bytes.subarray(this.size)).written;
    } else {
      this.bytes.set(part, this.size);
      this.size += part.length;
    }
    this.ends.push(this.size);
  }
}

const NOTHING = new Uint8Array(0);

/** Gives the next part at each call. */
export function unpacker({ buffer, ends }: Packed): () => Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(buffer);
  let [index, end] = [0, 0];
  return () => {
    const start = end;
    end = ends[index++];
    return start === end ? NOTHING : bytes.subarray(start, end);
  };
}
