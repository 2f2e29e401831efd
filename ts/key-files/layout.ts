// White space, and what shells, JSON and .env files make of it: `\n`, `\\n`, `\` ending a line.

export const PART_LENGTH = 1 << 16;

/**
 * Cuts `text` anywhere but inside an escape. A pattern that is run over the whole of a large text
 * holds every match at once, at many times the text's size.
 */
export function* partsOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end += PART_LENGTH;
    while (text[end - 1] === '\\') end++;
    yield text.slice(start, end);
  }
}

/** The group is empty. With a plain '' in its place, V8 first builds a tree of the lines. */
export const withoutLayout = (part: string) => part.replace(/(?:\\+[nrt]?|[\s\u200b]+)()/g, '$1');

/** Leaves JSON's other escapes in place. */
export const withoutBreaks = (part: string) => part.replace(/\\{1,4}[nrt]|\s+/g, '');
