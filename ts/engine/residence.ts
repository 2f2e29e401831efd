// Which key is in an instance now. Keys live in JavaScript arrays, and are copied in when needed.
import { DIGEST_BYTES } from '../generated/abi.ts';
import type { Region } from './binding.ts';

/** The place of one prepared key. */
export class Residence {
  readonly region: Region;
  readonly #paged: boolean;
  readonly #owned: boolean;
  #resident: Uint8Array | undefined;
  /** How many of the resident key's bytes are back, from each address that was asked for. */
  readonly #parts = new Map<number, number>();

  constructor(region: Region, paged: boolean, owned: boolean) {
    this.region = region;
    this.#paged = paged;
    this.#owned = owned;
  }

  /** The key that a job has just left here. The garbage collector alone reclaims it. */
  take(): Uint8Array {
    if (this.#paged) this.#parts.clear();
    this.#resident = this.#owned ? this.region : this.region.slice();
    return this.#resident;
  }

  put(key: Uint8Array): void {
    if (key === this.#resident) return;
    this.#resident = undefined; // in case of an exception halfway
    this.region.set(this.#paged ? key.subarray(0, DIGEST_BYTES) : key);
    if (this.#paged) this.#parts.clear();
    this.#resident = key;
  }

  /** Puts back a part of the resident key, if `address` lies here. */
  page(address: number, size: number): void {
    const at = address - this.region.byteOffset;
    if (!this.#resident || at < 0 || at >= this.region.length) return;
    if ((this.#parts.get(at) ?? 0) >= size) return;
    this.region.set(this.#resident.subarray(at, at + size), at);
    this.#parts.set(at, size);
  }

  /** Comes before anything else writes to the region. */
  vacate(): void {
    this.#resident = undefined;
  }
}
