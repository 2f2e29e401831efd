// All randomness comes from here. `crypto.getRandomValues` may be the caller's own code, so it is
// given only new arrays, and is never called while a wasm instance is in use.
import { SEED_BYTES } from '../generated/abi.ts';
import { LatticeError } from './errors.ts';

/** A sound generator gives a block of zeros once in 2^128. */
const BLOCK_BYTES = 16;

const unavailable = (fault: string, cause?: unknown) =>
  new LatticeError('RANDOMNESS_UNAVAILABLE', `crypto.getRandomValues ${fault}.`, { cause });

function hasBlockOfZeros(bytes: Uint8Array): boolean {
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    let bits = 0;
    for (let i = start; i < start + BLOCK_BYTES; i++) bits |= bytes[i];
    if (bits === 0) return true;
  }
  return bytes.length === 0; // if it was detached
}

/** `length` is a multiple of 16. */
export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  try {
    crypto.getRandomValues(bytes);
  } catch (cause) {
    throw unavailable('is missing or failed. In Cloudflare Workers, call from a handler', cause);
  }
  if (!hasBlockOfZeros(bytes)) return bytes;
  throw unavailable('did not fill its array. Remove or mend the mock or polyfill that replaces it');
}

// One call of getRandomValues costs as much as a verification, so it serves 32 signatures.
let reserve = new Uint8Array(0);
let used = 0;

/** A signature's fresh bytes, for the caller to wipe. No byte is handed out twice. */
export function freshBytes(): Uint8Array {
  if (used === reserve.length) {
    reserve = randomBytes(32 * SEED_BYTES);
    used = 0;
  }
  used += SEED_BYTES;
  return reserve.subarray(used - SEED_BYTES, used);
}
