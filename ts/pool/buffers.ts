// Fresh memory costs a page fault every 4 kB, which shows beside a fast verification. So workers
// hand each task's buffer back, and the largest few are used again.

/** Only a task with a very long message or raw key has more bytes than this. */
export const MAX_TASK_BYTES = 1 << 20;
const MAX_SPARES = 16;

export class SpareBuffers {
  /** The smallest comes first. */
  readonly #spares: ArrayBuffer[] = [];

  /** A buffer of at least `size` bytes. */
  take(size: number): ArrayBuffer {
    const index = this.#spares.findIndex((spare) => spare.byteLength >= size);
    return index < 0 ? new ArrayBuffer(size) : this.#spares.splice(index, 1)[0];
  }

  giveBack(buffer: ArrayBuffer): void {
    if (buffer.byteLength <= MAX_TASK_BYTES) this.#spares.push(buffer);
    this.#spares.sort((a, b) => a.byteLength - b.byteLength);
    if (this.#spares.length > MAX_SPARES) this.#spares.shift();
  }

  clear(): void {
    this.#spares.length = 0;
  }
}
