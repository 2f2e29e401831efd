// White space in a key's text, and the escapes that shells, JSON and .env files make of it.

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

/** For JSON, whose other escapes stay. Each quoting of the text doubles the backslashes of `\n`. */
export const withoutSpace = (part: string) => part.replace(/\s+|\\{1,4}[nrt]/g, '');

/**
 * For text in which no backslash means anything: base64, or JSON that was quoted. Web pages put
 * zero-width spaces in long words.
 */
export const withoutSpaceOrBackslashes = (part: string) =>
  part.replace(/[\s\u200b]+|\\+[nrt]?/g, '');
