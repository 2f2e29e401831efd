import type { BytesCoder } from '@scure/base';
import type { Pace } from '../runtime/task.ts';
import { partsOf } from './layout.ts';
import { damaged } from './refusals.ts';

/**
 * Strict but for the final padding, which is optional, and for what `tidy` removes. `name` says what
 * the text is, for errors. Working by parts spares a large key any copy of its whole text.
 */
export async function fromBase64(
  coder: BytesCoder,
  text: string,
  name: string,
  pace: Pace,
  tidy = (part: string) => part,
): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = new Uint8Array(0);
  let [size, unread, last] = [0, text.length, ''];
  try {
    for (const part of partsOf(text)) {
      await pace();
      const letters = last + tidy(part);
      unread -= part.length;
      // The last group of four is held back, since it alone may be padded.
      const end = 4 * Math.max(0, Math.ceil(letters.length / 4) - (unread ? 1 : 0));
      if (unread && letters[end - 1] === '=') throw new RangeError('padding before the end');
      const decoded = coder.decode(letters.slice(0, end).padEnd(end, '='));
      if (part.length === text.length) return decoded as Uint8Array<ArrayBuffer>;
      if (bytes.length === 0) bytes = new Uint8Array(Math.floor((text.length * 3) / 4));
      bytes.set(decoded, size);
      size += decoded.length;
      decoded.fill(0);
      last = letters.slice(end);
    }
    return bytes.subarray(0, size);
  } catch {
    // The library's error quotes the text, so it is not passed on.
    bytes.fill(0);
    throw damaged(`${name} has a stray or missing character`);
  }
}
