// A signature file holds a raw signature, or its base64 or hex.
import { resolve } from 'node:path';
import { toText } from '../key-files/read.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import { sets } from '../keys/scheme.ts';
import { identity, statOf } from './input.ts';
import type { EitherScheme } from './schemes.ts';

export type Encoding = 'raw' | 'base64' | 'hex';

/** Room for the longest signature of any set, as spaced hex in UTF-16. */
export const MAX_SIGNATURE_FILE_BYTES = 1 << 21;

const shortest = (scheme: EitherScheme) =>
  sets.get(scheme)?.shortestSignature ?? scheme.sizes.signature;

export const isSignatureLength = (scheme: EitherScheme, length: number): boolean =>
  length >= shortest(scheme) && length <= scheme.sizes.signature;

/** "3309", or "3317 to 3381". */
export const signatureLengths = (scheme: EitherScheme): string =>
  [...new Set([shortest(scheme), scheme.sizes.signature])].join(' to ');

export const encodeSignature = (signature: Uint8Array, encoding: Encoding) =>
  encoding === 'raw' ? signature : `${Buffer.from(signature).toString(encoding)}\n`;

/** Undefined for text that is neither. White space does not count. */
export function fromBase64OrHex(spaced: string): Uint8Array | undefined {
  const text = spaced.replace(/\s+/g, '');
  // Buffer passes over stray characters and bits, so the bytes must encode back to the text.
  const hex = Buffer.from(text, 'hex');
  if (2 * hex.length === text.length && /^[\da-f]*$/i.test(text)) return hex;
  const bytes = Buffer.from(text, 'base64');
  const unpadded = text.replace(/==?$/, '').replaceAll('+', '-').replaceAll('/', '_');
  return bytes.toString('base64url') === unpadded ? bytes : undefined;
}

/** What is not base64 or hex stays as it is. No raw signature is either, but by a vanishing chance. */
export const decodeSignature = (file: Uint8Array): Uint8Array =>
  (looksLikeFile(file) && fromBase64OrHex(toText(file))) || file;

function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statOf(first), statOf(second)];
  return !!a && !!b && identity(a) === identity(b);
}

/** Leaves out each FILE.sig whose FILE is one of the messages, so that `dir/*` means its messages. */
export function messagesAmong(files: string[]): string[] {
  if (!files.some((file) => file.endsWith('.sig'))) return files;
  const listed = new Set(files.filter((file) => file !== '-').map((file) => resolve(file)));
  // Windows and macOS ignore case, though not in every folder.
  const byLowerCase = new Map([...listed].map((path) => [path.toLowerCase(), path]));
  const isListed = (path: string): boolean => {
    const twin = byLowerCase.get(path.toLowerCase());
    return listed.has(path) || (twin !== undefined && isSameFile(path, twin));
  };
  const isMessage = (path: string): boolean => {
    const signed = path.slice(0, -'.sig'.length);
    return !(path.endsWith('.sig') && isListed(signed) && isMessage(signed));
  };
  return files.filter((file) => isMessage(resolve(file)));
}
