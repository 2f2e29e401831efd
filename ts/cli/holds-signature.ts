// A signature has no header, so it is told from other files by decoding it.
import { looksLikeFile } from '../key-files/sniff.ts';
import { insideAny } from '../keys/keys.ts';
import type { Verifier } from '../keys/signer.ts';
import type { EitherPublicKey } from './schemes.ts';
import { decodeSignature, isSignatureLength } from './signature-file.ts';

/** FIPS 204, tables 1 and 2, by the number in the set's name. */
const ML_DSA: Record<string, { omega: number; k: number; end: number }> = {
  44: { omega: 80, k: 4, end: 2420 },
  65: { omega: 55, k: 6, end: 3309 },
  87: { omega: 75, k: 8, end: 4627 },
};

/**
 * The checks of HintBitUnpack (FIPS 204, Algorithm 21), on an ML-DSA signature or the first half of
 * a composite one. Half of all random strings have a z that decodes, but none has such hints.
 */
function hintsDecode(signature: Uint8Array, { omega, k, end }: (typeof ML_DSA)[string]): boolean {
  const y = signature.subarray(end - omega - k, end);
  let first = 0;
  for (const last of y.subarray(omega)) {
    if (last < first || last > omega) return false;
    for (let i = first + 1; i < last; i++) if (y[i - 1] >= y[i]) return false;
    first = last;
  }
  return y.subarray(first, omega).every((byte) => byte === 0);
}

/** Whether `file` holds a signature of the key's set, by any key and of any message. */
export function holdsSignature(file: Uint8Array, key: EitherPublicKey): boolean {
  const signature = decodeSignature(file);
  // Text can decode in a set whose signatures are little more than uniform numbers.
  if (!isSignatureLength(key.scheme, signature.length) || looksLikeFile(signature, true)) {
    return false;
  }
  const mlDsa = ML_DSA[/^ML-?DSA-?(\d+)/.exec(key.scheme.name)?.[1] ?? ''];
  if (mlDsa && !hintsDecode(signature, mlDsa)) return false;
  return (insideAny(key, 'public').core as Verifier).decodes(signature);
}
