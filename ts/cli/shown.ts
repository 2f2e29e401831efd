// An argument as it may be printed: never a key, and nothing that adds a line or steers a terminal.
import { existsSync } from 'node:fs';
import { sep } from 'node:path';

const HIDDEN = '(text that looks like a key)';
export const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** The least that a key can be is a seed of 32 bytes. xxd breaks its hex after 60 digits. */
function looksLikeKey(text: string): boolean {
  const isPemOrJwk = /-----(BEGIN|END)|\b(kty|priv)\\?["']?\s*:/.test(text);
  const isHexOrDecimal = /[\da-f]{60}|((0x|\\x)?[\da-f]{1,4}[\s:,]+){15}|(\\x..){15}/i.test(text);
  // Base64 has some 17 capitals in 43 characters, and a long name has few.
  const isBase64 = text.match(/[\w+/-]{43,}/g)?.some((run) => count(run, /[A-Z]/g) > 4);
  const isRaw = count(text, /[\p{Cc}\ufffd]/gu) > 3;
  return isPemOrJwk || isHexOrDecimal || isBase64 || isRaw;
}

/** What follows the deepest folder that exists. */
function missingPart(path: string): string {
  const slashed = path.replaceAll(sep, '/');
  let found = 0;
  // From the top down, so that the work ends with the folders, however long the text is.
  for (let end = slashed.indexOf('/', 1); end > 0; end = slashed.indexOf('/', end + 1)) {
    if (!existsSync(path.slice(0, end))) break;
    found = end;
  }
  return path.slice(found);
}

const isMissing = (path: string) => !existsSync(path) && !existsSync(path.replace(/\.sig$/, ''));

/** Files are often named by a hash, so what exists is taken for a name. */
export const mayBeKey = (text: string): boolean =>
  looksLikeKey(text) && isMissing(text) && looksLikeKey(missingPart(text));

/** A shell cuts an unquoted key into arguments, some of them too short to tell by. */
let keyAmongArguments: boolean | undefined;

function mayBePartOfKey(text: string): boolean {
  if (!isMissing(text)) return false;
  keyAmongArguments ??= looksLikeKey(
    process.argv.slice(2).filter(isMissing).map(missingPart).join(' '),
  );
  return keyAmongArguments;
}

export const unlessKey = (text: string): string =>
  mayBeKey(text) || mayBePartOfKey(text) ? HIDDEN : text;

export const escaped = (text: string): string =>
  text.replace(CONTROLS, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

export const shownText = (text: string): string => escaped(unlessKey(text));

/** A file's name. */
export function shown(path: string): string {
  if (path === '-') return 'standard input';
  return path === '' ? "''" : shownText(path);
}
