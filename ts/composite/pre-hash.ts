// PH(M), by whatever is fastest for the message.
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { shake256_64 } from '@noble/hashes/sha3.js';
import { isPlain, subtle } from './traditional.ts';

export type PreHash = 'SHA-256' | 'SHA-512' | 'SHAKE256';

export interface HashState {
  update(piece: Uint8Array): unknown;
  digest(): Uint8Array;
}

const IN_JAVASCRIPT = { 'SHA-256': sha256, 'SHA-512': sha512, SHAKE256: shake256_64 };

/** crypto.subtle cannot hash in pieces. Node's crypto can, at nine times the speed of JavaScript. */
export function startHash(hash: PreHash): HashState {
  const native = globalThis.process?.getBuiltinModule?.('node:crypto');
  const inJavaScript = IN_JAVASCRIPT[hash];
  if (hash !== 'SHAKE256')
    return native?.createHash(hash.replace('-', '')) ?? inJavaScript.create();
  // A node:crypto that is built on BoringSSL has no SHAKE.
  return native?.getHashes().includes('shake256')
    ? native.createHash('shake256', { outputLength: inJavaScript.outputLen })
    : inJavaScript.create();
}

/** A call of crypto.subtle takes as long as JavaScript does to hash this. */
const SHORT_BYTES = 1024;
/** Neither crypto.subtle nor Node's crypto takes 2 GiB at once. */
const PIECE_BYTES = 2 ** 30;

/** The bytes have been read or copied by the time that it returns. */
export function hashWhole(hash: PreHash, bytes: Uint8Array): Uint8Array | Promise<Uint8Array> {
  const { length } = bytes;
  if (length <= SHORT_BYTES) return IN_JAVASCRIPT[hash](bytes);
  if (hash !== 'SHAKE256' && length <= PIECE_BYTES && isPlain(bytes)) {
    return subtle()
      .digest(hash, bytes)
      .then((digest) => new Uint8Array(digest));
  }
  const state = startHash(hash);
  for (let at = 0; at < length; at += PIECE_BYTES) {
    state.update(bytes.subarray(at, at + PIECE_BYTES));
  }
  return state.digest();
}
