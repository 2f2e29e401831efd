// A signature file holds a raw signature, or its base64 or hex. It has no header, so only the key
// could tell it from any other file for sure.
import { readFileSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { toText } from '../key-files/read.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import { sets } from '../keys/scheme.ts';
import { type EitherScheme, findScheme } from './schemes.ts';

export type Encoding = 'raw' | 'base64' | 'hex';

/** Signatures are close to random, and use nearly all 256. Text uses about 100. */
const MIN_BYTE_VALUES = 200;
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

/** What is not base64 or hex stays as it is. No raw signature is either, but by a vanishing chance. */
export function decodeSignature(file: Uint8Array): Uint8Array {
  if (!looksLikeFile(file, true)) return file;
  const text = toText(file).replace(/\s+/g, '');
  // Buffer passes over stray characters and bits, so the bytes must encode back to the text.
  const hex = Buffer.from(text, 'hex');
  if (2 * hex.length === text.length && /^[\da-f]*$/i.test(text)) return hex;
  const bytes = Buffer.from(text, 'base64');
  const unpadded = text.replace(/==?$/, '').replaceAll('+', '-').replaceAll('/', '_');
  return bytes.toString('base64url') === unpadded ? bytes : file;
}

/** What the file would hold as a signature: nothing, if it is too long for one. */
const contentsOf = (path: string, stats: Stats) =>
  stats.isFile() && stats.size <= MAX_SIGNATURE_FILE_BYTES
    ? decodeSignature(readFileSync(path))
    : new Uint8Array(0);

/** A scheme that could have written the file, by its length alone, or else the `usual` one. */
export async function likelySigner(path: string, usual: EitherScheme) {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || isSignatureLength(usual, stats.size)) return usual;
    const { length } = contentsOf(path, stats);
    const fits = (scheme: EitherScheme) => isSignatureLength(scheme, length);
    return length === 0 || fits(usual)
      ? usual
      : ((await findScheme(fits, { paper: true })) ?? usual);
  } catch {
    return usual; // writing there will fail, and say why
  }
}

export function holdsSignature(path: string, stats: Stats, scheme: EitherScheme): boolean {
  const signature = contentsOf(path, stats);
  if (!isSignatureLength(scheme, signature.length)) return false;
  const used = new Uint8Array(256);
  let count = 0;
  return signature.some((byte) => {
    if (!used[byte]) count++;
    used[byte] = 1;
    return count >= MIN_BYTE_VALUES;
  });
}

/** Leaves out each FILE.sig whose FILE is one of the messages, so that `dir/*` means its messages. */
export function messagesAmong(files: string[]): string[] {
  if (!files.some((file) => file.endsWith('.sig'))) return files;
  const listed = new Set(files.filter((file) => file !== '-').map((file) => resolve(file)));
  const isMessage = (path: string): boolean => {
    const signed = path.slice(0, -'.sig'.length);
    return !(path.endsWith('.sig') && listed.has(signed) && isMessage(signed));
  };
  return files.filter((file) => isMessage(resolve(file)));
}
