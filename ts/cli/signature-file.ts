// Telling a signature file from any other. It has no header, so only the key could be sure.
import { readFileSync } from 'node:fs';
import type { Scheme } from '../index.ts';
import { schemes } from '../schemes/all.ts';

/** Signatures are close to random, and use nearly all 256. Text uses about 100. */
const MIN_BYTE_VALUES = 200;

export const isSignatureLength = (scheme: Scheme, length: number): boolean =>
  length === scheme.sizes.signature;

export function holdsSignature(path: string, size: number): boolean {
  if (!Object.values(schemes).some((scheme) => isSignatureLength(scheme, size))) return false;
  const used = new Uint8Array(256);
  let count = 0;
  return readFileSync(path).some((byte) => {
    if (!used[byte]) count++;
    used[byte] = 1;
    return count >= MIN_BYTE_VALUES;
  });
}
