// A signature has no header, so it is told from other files by decoding it.

import { decodeSignature } from '../key-files/signature.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import { insideAny } from '../keys/keys.ts';
import type { Verifier } from '../keys/signer.ts';
import type { EitherPublicKey } from './schemes.ts';
import { isSignatureLength } from './signature-file.ts';

const decodes = (key: EitherPublicKey, signature: Uint8Array) =>
  (insideAny(key, 'public').core as Verifier).decodes(signature);

/** Whether it would be a signature of the key's set, but for zeros at its end. */
export function isPadded(signature: Uint8Array, key: EitherPublicKey): boolean {
  if (key.scheme.features.fixedLength || signature.at(-1) !== 0) return false;
  const end = signature.findLastIndex((byte) => byte !== 0) + 1;
  return !decodes(key, signature) && decodes(key, signature.subarray(0, end));
}

/** Whether `file` holds a signature of the key's set, by any key and of any message. */
export function holdsSignature(file: Uint8Array, key: EitherPublicKey): boolean {
  const signature = decodeSignature(file);
  // Text can decode in a set whose signatures are little more than uniform numbers.
  if (!isSignatureLength(key.scheme, signature.length) || looksLikeFile(signature)) {
    return false;
  }
  return decodes(key, signature);
}
