// How a key travels. Either each worker gets it once and keeps it, or its raw bytes are copied with
// the items of one call, and no worker keeps it.
import type { Engine } from '../engine/engine.ts';
import { engineOf } from '../engine/transfer.ts';
import { inside, type PrivateKey, type PublicKey } from '../keys/keys.ts';

export interface RawKey {
  type: 'raw';
  size: number;
  /** The bytes are borrowed. */
  read(): Uint8Array;
  /** An instance of the key's set. It is asked for only when the items are sent. */
  engine(): Engine;
}

/** A key object stands for a key that workers keep. */
export type TaskKey = PublicKey | PrivateKey | RawKey;

/** Public keys of this many bytes or more take too long to copy and prepare for every call. */
const LARGE_KEY_BYTES = 100_000;

const verifiedWith = new WeakSet<PublicKey>();

/**
 * Workers keep a key object that is likely to come again, or is large. Keeping the others would
 * fill the workers' memory, since a server may well import a key for each request.
 */
export function keyToSend(
  key: PublicKey | PrivateKey,
  call: 'sign' | 'verify' | 'batch under one key' | 'batch under many keys',
): TaskKey {
  if (call === 'sign' || call === 'batch under one key') return key;
  const { set, core } = inside(key, 'public');
  const size = set.sizes.publicKey;
  if (size >= LARGE_KEY_BYTES) return key;
  if (call === 'verify') {
    if (verifiedWith.has(key as PublicKey)) return key;
    verifiedWith.add(key as PublicKey);
  }
  return { type: 'raw', size, read: () => core.encode(), engine: () => engineOf(core) };
}

/** Bytes have no key object, whose disposal would tell the workers to let go of them. */
export const rawKey = (bytes: Uint8Array, engine: () => Engine): RawKey => ({
  type: 'raw',
  size: bytes.length,
  read: () => bytes,
  engine,
});

/** The bytes that a key adds to a task. */
export const sizeOfKey = (key: TaskKey) => (key.type === 'raw' ? key.size : 0);
