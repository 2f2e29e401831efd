// Which key is in an instance now. Keys live in JavaScript arrays, and are copied in when needed.
import { DIGEST_BYTES } from '../generated/abi.ts';
import type { Region } from './binding.ts';

/**
 * A public or a private key, in the form that the kernels use. The garbage collector alone reclaims
 * it. A new array for it costs a browser as much as preparing it again does. So one that has a
 * `prepare` goes without, until it is wanted back after it was used and displaced.
 */
export interface Prepared {
  bytes: Uint8Array | undefined;
  /** Leaves the key in its region. */
  prepare: (() => void) | undefined;
  used: boolean;
}

export const prepared = (bytes: Prepared['bytes'], prepare?: () => void): Prepared => ({
  bytes,
  prepare,
  used: false,
});

/** The place of one prepared key. */
export class Residence {
  readonly region: Region;
  readonly #paged: boolean;
  readonly #owned: boolean;
  #resident: Prepared | undefined;
  /** How many of the resident key's bytes are back, from each address that was asked for. */
  readonly #parts = new Map<number, number>();

  constructor(region: Region, paged: boolean, owned: boolean) {
    this.region = region;
    this.#paged = paged;
    this.#owned = owned;
  }

  /** Notes that a job has just left `key` here. */
  settle(key: Prepared): Prepared {
    if (key.used || !key.prepare) key.bytes ??= this.#owned ? this.region : this.region.slice();
    if (this.#paged) this.#parts.clear();
    this.#resident = key;
    return key;
  }

  load(key: Prepared): void {
    this.vacate();
    if (key.bytes) this.region.set(this.#paged ? key.bytes.subarray(0, DIGEST_BYTES) : key.bytes);
    else key.prepare?.();
    this.settle(key);
  }

  /** Comes before each use. */
  put(key: Prepared): void {
    if (key !== this.#resident) this.load(key);
    key.used = true;
  }

  /** Puts back a part of the resident key, if `address` lies here. */
  page(address: number, size: number): void {
    const at = address - this.region.byteOffset;
    const bytes = this.#resident?.bytes;
    if (!bytes || at < 0 || at >= this.region.length) return;
    if ((this.#parts.get(at) ?? 0) >= size) return;
    this.region.set(bytes.subarray(at, at + size), at);
    this.#parts.set(at, size);
  }

  /** Comes before anything writes to the region, in case of an exception halfway. */
  vacate(): void {
    this.#resident = undefined;
  }
}
