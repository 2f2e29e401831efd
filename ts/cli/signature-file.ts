// Telling a signature file from any other. It has no header, so only the key could be sure.
import { readFileSync, statSync } from 'node:fs';
import { sets } from '../keys/scheme.ts';
import { type EitherScheme, findScheme } from './schemes.ts';

/** Signatures are close to random, and use nearly all 256. Text uses about 100. */
const MIN_BYTE_VALUES = 200;

const shortest = (scheme: EitherScheme) =>
  sets.get(scheme)?.shortestSignature ?? scheme.sizes.signature;

export const isSignatureLength = (scheme: EitherScheme, length: number): boolean =>
  length >= shortest(scheme) && length <= scheme.sizes.signature;

/** "3309", or "3317 to 3381". */
export const signatureLengths = (scheme: EitherScheme): string =>
  [...new Set([shortest(scheme), scheme.sizes.signature])].join(' to ');

/** A scheme that could have written the file, by its size alone. */
export async function likelySigner(path: string): Promise<EitherScheme | undefined> {
  try {
    const { size } = statSync(path, { throwIfNoEntry: false }) ?? {};
    return size ? findScheme((scheme) => isSignatureLength(scheme, size)) : undefined;
  } catch {
    return undefined; // writing there will fail, and say why
  }
}

export function holdsSignature(path: string, size: number, scheme: EitherScheme): boolean {
  if (!isSignatureLength(scheme, size)) return false;
  const used = new Uint8Array(256);
  let count = 0;
  return readFileSync(path).some((byte) => {
    if (!used[byte]) count++;
    used[byte] = 1;
    return count >= MIN_BYTE_VALUES;
  });
}
