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
  invalidKey(
    'The key is commented out by the text before it on its line. Remove the key, or that text.',
  );

export function checkNotCommented(line: string): void {
  if (/^\s*(#|;|\/\/|\/\*|<!--)/.test(line)) throw commentedOut();
}
