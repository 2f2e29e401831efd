// A large constant's file is named after the hash that checks it.
import { toHex } from '@exodus/bytes/hex.js';
import { JOB_HASH_CONSTANT } from '../../generated/abi.ts';
import type { Binding } from '../binding.ts';

export interface ConstantFile {
  /** The first 32 bytes of the file's TurboSHAKE128, in hex. */
  hash: string;
  /** Where the package's copy is, unless a bundle has lost track of it. */
  url: URL | undefined;
}

export const constantFileName = (set: string, hash: string) => `${set}-${hash.slice(0, 16)}.bin`;

export function hashConstant(binding: Binding): string {
  binding.run(JOB_HASH_CONSTANT);
  return toHex(binding.layout.digests.subarray(0, 32));
}
