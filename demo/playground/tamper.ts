// The smallest changes that a forger could make.

export const randomBelow = (limit: number) => Math.floor(Math.random() * limit);

/** How many characters are quoted on each side of a changed one. */
const SURROUNDINGS = 10;

/** Goes for the first digit, as a forger would, and otherwise for any character. */
export function changeCharacter(text: string): { text: string; upToChange: string; note: string } {
  const characters = [...text];
  if (characters.length === 0) return { text: 'x', upToChange: 'x', note: 'An “x” was added.' };
  const digit = characters.findIndex((character) => /\d/.test(character));
  const at = digit >= 0 ? digit : randomBelow(characters.length);
  const was = characters[at];
  const [first, second] = digit >= 0 ? '91' : 'xy';
  characters[at] = was === first ? second : first;
  const [from, to] = [Math.max(0, at - SURROUNDINGS), at + 1 + SURROUNDINGS];
  const quote = [from > 0 ? '…' : '', ...characters.slice(from, to), characters[to] ? '…' : ''];
  return {
    text: characters.join(''),
    upToChange: characters.slice(0, at + 1).join(''),
    note: `One “${was}” became “${characters[at]}”, in “${quote.join('')}”.`,
  };
}

/** Reads one byte of the file, however large it is. */
export async function changeByte(file: Blob): Promise<{ blob: Blob; at: number }> {
  const at = randomBelow(file.size);
  const [was = 0] = new Uint8Array(await file.slice(at, at + 1).arrayBuffer());
  return { blob: new Blob([file.slice(0, at), Uint8Array.of(was ^ 1), file.slice(at + 1)]), at };
}

export function flipBits(bytes: Uint8Array, bits: Iterable<number>): Uint8Array {
  const flipped = bytes.slice();
  for (const bit of bits) flipped[bit >> 3] ^= 1 << (bit & 7);
  return flipped;
}
