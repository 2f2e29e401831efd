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
  const bytes = new Uint8Array(Math.floor((text.length * 3) / 4));
  let size = 0;
  const append = (letters: string) => {
    const decoded = coder.decode(letters);
    bytes.set(decoded, size);
    size += decoded.length;
    decoded.fill(0);
  };
  try {
    // The last group of four is held back, since it alone may be padded.
    let last = '';
    for (const part of partsOf(text)) {
      await pace();
      const letters = last + tidy(part);
      const whole = 4 * Math.max(0, Math.ceil(letters.length / 4) - 1);
      if (letters[whole - 1] === '=') throw new RangeError('padding before the end');
      append(letters.slice(0, whole));
      last = letters.slice(whole);
    }
    if (last) append(last.padEnd(4, '='));
    return bytes.subarray(0, size);
  } catch {
    // The library's error quotes the text, so it is not passed on.
    bytes.fill(0);
    throw damaged(`${name} has a stray or missing character`);
  }
}
