// An instance has room for one public key and one private key. Keys live in JavaScript, and are
// loaded into that room when they are used.
import { DIGEST_BYTES } from '../generated/abi.ts';
import type { Region } from './binding.ts';

/**
 * A public or a private key, in the form that the kernels use. The garbage collector alone reclaims it.
 *
 * A key that has `prepare` is lazy: it starts with no `bytes`. Many keys are used only once, and to
 * allocate `bytes` takes a browser as long as to prepare the key again. A lazy key gets them when it
 * is loaded after it has been used.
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

/** The room for one prepared key, and which key is in it. */
export class KeyRegion {
  readonly region: Region;
  /** The module fetches the parts of a key that it needs. */
  readonly #paged: boolean;
  /** The instance serves one key, which so needs no copy. */
  readonly #owned: boolean;
  #loaded: Prepared | undefined;
  /** How many of the loaded key's bytes have been fetched, from each offset that was asked for. */
  readonly #fetched = new Map<number, number>();

  constructor(region: Region, paged: boolean, owned: boolean) {
    this.region = region;
    this.#paged = paged;
    this.#owned = owned;
  }

  /** Comes before anything writes to the region, in case of an exception halfway. */
  markEmpty(): void {
    this.#loaded = undefined;
  }

  /** Comes after a job has left `key` here. */
  markLoaded(key: Prepared): Prepared {
    if (key.used || !key.prepare) key.bytes ??= this.#owned ? this.region : this.region.slice();
    if (this.#paged) this.#fetched.clear();
    this.#loaded = key;
    return key;
  }

  load(key: Prepared): void {
    this.markEmpty();
    if (key.bytes) this.region.set(this.#paged ? key.bytes.subarray(0, DIGEST_BYTES) : key.bytes);
    else key.prepare?.();
    this.markLoaded(key);
  }

  /** Comes before each use. */
  use(key: Prepared): void {
    if (key !== this.#loaded) this.load(key);
    key.used = true;
  }

  /** Copies in a part of the loaded key, if `address` lies here. */
  fetch(address: number, size: number): void {
    const at = address - this.region.byteOffset;
    const bytes = this.#loaded?.bytes;
    if (!bytes || at < 0 || at >= this.region.length) return;
    if ((this.#fetched.get(at) ?? 0) >= size) return;
    this.region.set(bytes.subarray(at, at + size), at);
    this.#fetched.set(at, size);
  }
}
