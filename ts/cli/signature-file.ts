// The lengths, encodings and names of signature files.
import { resolve } from 'node:path';
import { sets } from '../keys/scheme.ts';
import { identity, statOf } from './input.ts';
import type { EitherScheme } from './schemes.ts';

export type Encoding = 'raw' | 'base64' | 'hex';

const shortest = (scheme: EitherScheme) =>
  sets.get(scheme)?.shortestSignature ?? scheme.sizes.signature;

export const isSignatureLength = (scheme: EitherScheme, length: number): boolean =>
  length >= shortest(scheme) && length <= scheme.sizes.signature;

/** "3309", or "3317 to 3381". */
export const signatureLengths = (scheme: EitherScheme): string =>
  [...new Set([shortest(scheme), scheme.sizes.signature])].join(' to ');

export const encodeSignature = (signature: Uint8Array, encoding: Encoding) =>
  encoding === 'raw' ? signature : `${Buffer.from(signature).toString(encoding)}\n`;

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
