// A signature file holds a raw signature, or its base64 or hex. The command and the demo read it.
import { fromHex } from '@exodus/bytes/hex.js';
import { ofBase64url } from './base64.ts';
import { toText } from './read.ts';
import { looksLikeFile } from './sniff.ts';

/** Room for the longest signature of any set, as spaced hex in UTF-16. */
export const MAX_SIGNATURE_FILE_BYTES = 1 << 21;

/** Undefined for text that is neither. White space does not count, and either alphabet will do. */
export function fromBase64OrHex(spaced: string): Uint8Array | undefined {
  const text = spaced.replace(/\s+/g, '');
  if (text.length % 2 === 0 && /^[\da-f]*$/i.test(text)) return fromHex(text);
  const unpadded = text.replace(/==?$/, '').replaceAll('+', '-').replaceAll('/', '_');
  try {
    return unpadded.includes('=') ? undefined : ofBase64url(unpadded);
  } catch {
    return undefined;
  }
}

/** What is not base64 or hex stays as it is. No raw signature is either, but by a vanishing chance. */
export const decodeSignature = (file: Uint8Array): Uint8Array =>
  (looksLikeFile(file) && fromBase64OrHex(toText(file))) || file;
