// A call to sign or verify, while its results come in.
import type { Operation } from './protocol.ts';

export type Result = boolean | Uint8Array<ArrayBuffer>;

export class Call {
  readonly operation: Operation;
  readonly promise: Promise<Result[]>;
  readonly #signal: AbortSignal | undefined;
  readonly #results: Result[];
  #missing: number;
  #failed = false;
  #resolve!: (results: Result[]) => void;
  #reject!: (error: unknown) => void;

  /** Of its `length` results, `missing` are to come from workers. The others are `false`. */
  constructor(operation: Operation, length: number, missing: number, signal?: AbortSignal) {
    this.operation = operation;
    this.#signal = signal;
    this.#results = new Array<Result>(length);
    if (missing < length) this.#results.fill(false);
    this.#missing = missing;
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    if (missing === 0) this.#resolve(this.#results);
  }

  /** Nobody wants its results any more. */
  get abandoned(): boolean {
    return this.#failed || !!this.#signal?.aborted;
  }

  setResult(index: number, result: Result): void {
    this.#results[index] = result;
    if (--this.#missing === 0) this.#resolve(this.#results);
  }

  fail(error: unknown): void {
    this.#failed = true;
    this.#reject(error);
  }
}
