// docs/key-files.md states these. Each is checked before the work that it bounds.
import { LatticeError } from '../runtime/errors.ts';

/** The largest key, GPV-Matrix-1024-30's, makes a PEM file of 160 MB. */
export const MAX_FILE_BYTES = 200_000_000;
/** Any DER but a public key: a private key, an encrypted one or a certificate. */
const MAX_CONTAINER_BYTES = 65_536;
export const MAX_PEM_BLOCKS = 64;
export const MAX_DEPTH = 16;
/** ASN.1 elements in a DER file, or members and brackets in a JSON one. */
export const MAX_ELEMENTS = 1000;
export const MAX_OID_BYTES = 64;
export const MAX_PBKDF2_ROUNDS = 10_000_000;
/** N·r·p. scrypt takes at most 128 bytes of memory for each: 256 MiB. */
export const MAX_SCRYPT_COST = 2 ** 21;

export const overLimit = (what: string, limit: number) =>
  new LatticeError(
    'LIMIT_EXCEEDED',
    `The key file has too many ${what}: the limit is ${limit.toLocaleString('en')}. Check that it is the right file, and write it again within the limit.`,
  );

export function checkFileSize(size: number): void {
  if (size > MAX_FILE_BYTES) throw overLimit('bytes', MAX_FILE_BYTES);
}

export function checkContainerSize(size: number): void {
  if (size <= MAX_CONTAINER_BYTES) return;
  throw overLimit('bytes for a private key or a certificate', MAX_CONTAINER_BYTES);
}
