// Text around a key does not count, unless it is there to put the key out of use.
import { invalidKey } from './refusals.ts';

/** In a quoted string, `\n` ends a line too. */
export function lastLine(text: string): string {
  const starts = ['\n', '\r', '\\n'].map((end) => {
    const at = text.lastIndexOf(end);
    return at < 0 ? 0 : at + end.length;
  });
  return text.slice(Math.max(...starts));
}

export const commentedOut = () =>
  invalidKey('The key is commented out by the text before it. Remove the key, or that text.');

const BLOCK_COMMENTS = [
  ['/*', '*/'],
  ['<!--', '-->'],
];

/** For a key that begins `at` that place in `text`. `prefix` is what stands before it on its line. */
export function isCommentedOut(text: string, at: number, prefix: string): boolean {
  if (/^\s*(#|;|\/\/)/.test(prefix)) return true;
  return BLOCK_COMMENTS.some(([opening, closing]) => {
    const start = text.lastIndexOf(opening, at);
    if (start < 0) return false;
    const end = text.indexOf(closing, start + opening.length);
    // One that is never closed may be a pattern of file names, unless it opens the key's own line.
    return end < 0 ? prefix.trimStart().startsWith(opening) : end > at;
  });
}
