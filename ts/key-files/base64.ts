// Strict but for the final padding, which is optional, and for the layout of PEM.
import { fromBase64, fromBase64url } from '@exodus/bytes/base64.js';
import type { Pace } from '../runtime/task.ts';
import { damaged } from './refusals.ts';
import { PART_LENGTH, partsOf, withoutSpaceOrBackslashes } from './white-space.ts';

// Asked for an array, the library throws where Uint8Array is a proxy, as in Next.js's edge runtime.
const OUTPUT = { format: 'arraybuffer', padding: 'both' } as const;
const ofBase64 = (letters: string) => new Uint8Array(fromBase64(letters, OUTPUT));
export const ofBase64url = (letters: string) => new Uint8Array(fromBase64url(letters, OUTPUT));

interface Coding {
  /** What the text is, for errors. */
  name: string;
  tidy(part: string): string;
  decode(padded: string): Uint8Array;
}

const stray = ({ name }: Coding) => damaged(`${name} has a stray or missing character`);

function decodeLetters(coding: Coding, letters: string): Uint8Array {
  try {
    return coding.decode(letters.padEnd(4 * Math.ceil(letters.length / 4), '='));
  } catch {
    throw stray(coding); // the engine's error may quote the text
  }
}

/** Spares a large key any copy of its whole text. */
async function decodeByParts(coding: Coding, text: string, pace: Pace): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.floor((text.length * 3) / 4));
  let [size, unread, last] = [0, text.length, ''];
  try {
    for (const part of partsOf(text)) {
      await pace();
      const letters = last + coding.tidy(part);
      unread -= part.length;
      // The last group of four is held back, since it alone may be padded.
      const end = 4 * Math.max(0, Math.ceil(letters.length / 4) - (unread ? 1 : 0));
      if (unread && letters[end - 1] === '=') throw stray(coding);
      const decoded = decodeLetters(coding, letters.slice(0, end));
      bytes.set(decoded, size);
      size += decoded.length;
      decoded.fill(0);
      last = letters.slice(end);
    }
    return bytes.subarray(0, size);
  } catch (error) {
    bytes.fill(0);
    throw error;
  }
}

const decode = (coding: Coding, text: string, pace: Pace) =>
  text.length > PART_LENGTH
    ? decodeByParts(coding, text, pace)
    : decodeLetters(coding, coding.tidy(text));

const PEM: Coding = { name: 'its base64 text', tidy: withoutSpaceOrBackslashes, decode: ofBase64 };

export const readBase64 = (text: string, pace: Pace) => decode(PEM, text, pace);

export const readBase64url = (text: string, name: string, pace: Pace) =>
  decode({ name, tidy: (part) => part, decode: ofBase64url }, text, pace);
