// Fresh memory costs a page fault every 4 kB, which shows beside a fast verification. So workers
// hand each task's buffer back, and the latest are used again.

/** Only a task with a very long message or raw key has more bytes than this. */
export const MAX_TASK_BYTES = 1 << 20;
const MIN_SPARE_BYTES = 1 << 14;
const MAX_TOTAL_BYTES = 1 << 24;

const isWorthKeeping = (size: number) => size >= MIN_SPARE_BYTES && size <= MAX_TASK_BYTES;

export class SpareBuffers {
  readonly #spares: ArrayBuffer[] = [];
  #totalBytes = 0;

  /** A buffer of at least `size` bytes. Spares come in powers of two, so that they fit again. */
  take(size: number): ArrayBuffer {
    if (!isWorthKeeping(size)) return new ArrayBuffer(size);
    const rounded = 2 ** Math.ceil(Math.log2(size));
    const index = this.#spares.findIndex((spare) => spare.byteLength === rounded);
    return index < 0 ? new ArrayBuffer(rounded) : this.#remove(index);
  }

  giveBack(buffer: ArrayBuffer): void {
    if (!isWorthKeeping(buffer.byteLength)) return;
    this.#spares.push(buffer);
    this.#totalBytes += buffer.byteLength;
    while (this.#totalBytes > MAX_TOTAL_BYTES) this.#remove(0);
  }

  clear(): void {
    while (this.#spares.length > 0) this.#remove(0);
  }

  #remove(index: number): ArrayBuffer {
    const [buffer] = this.#spares.splice(index, 1);
    this.#totalBytes -= buffer.byteLength;
    return buffer;
  }
}
