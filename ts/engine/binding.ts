// One wasm instance, set up for one parameter set, as wasm-src/abi/abi.h describes it.
import * as abi from '../generated/abi.ts';
import type { Text } from '../keys/signer.ts';
import { encoder } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';

export type Region = Uint8Array<ArrayBuffer>;
type Fields = typeof abi.LAYOUT;
export type Layout = { readonly [Name in keyof Fields]: Fields[Name] extends 2 ? Region : number };

/** For an instance that holds whole keys, and stores no units. */
export const NO_HOST = { fetch() {}, give() {}, take: () => 0 } satisfies abi.Imports;

export function readLayout(wasm: abi.Exports): Layout {
  const { buffer } = wasm.memory;
  const words = new Uint32Array(buffer, wasm.layout());
  const layout: Record<string, Region | number> = {};
  let at = 0;
  for (const [name, size] of Object.entries(abi.LAYOUT)) {
    layout[name] = size === 2 ? new Uint8Array(buffer, words[at], words[at + 1]) : words[at];
    at += size;
  }
  // A copy, since an object that grew by computed names is a slow dictionary to V8.
  return { ...layout } as Layout;
}

export function outOfMemory(name: string, cause?: unknown): LatticeError {
  return new LatticeError(
    'OUT_OF_MEMORY',
    `There is not enough memory for a ${name} key. Dispose of other keys, or use a smaller set.`,
    { cause },
  );
}

export const brokenEngine = (name: string) =>
  new LatticeError(
    'WASM_UNAVAILABLE',
    `This JavaScript engine does not run the WebAssembly of ${name} correctly. Update it.`,
  );

/** Its memory never grows, so the views last. */
export class Binding {
  readonly name: string;
  readonly wasm: abi.Exports;
  readonly layout: Layout;
  /** One for each signature that a verification can take. */
  readonly signatures: Region[];
  /** What has begun and not ended: between calls, what an exception left behind. */
  #unfinished: 'call' | 'key' | undefined;
  #inUse = false;

  constructor(name: string, exports: WebAssembly.Exports, index: number) {
    const wasm = exports as unknown as abi.Exports;
    this.name = name;
    this.wasm = wasm;
    this.check(wasm.setup(index));
    this.layout = readLayout(wasm);
    const { buffer, byteOffset, length } = this.layout.signatures;
    this.signatures = Array.from(
      { length: this.layout.batch },
      (_, slot) => new Uint8Array(buffer, byteOffset + slot * length, length),
    );
    // Engines compile a function at its first call, and there may be no stack for that later.
    wasm.recover();
  }

  /** Returns a status, unless it is an error. */
  check(status: number): number {
    if (status >= 0) return status;
    const { name } = this;
    if (status === abi.ERROR_MEMORY) throw outOfMemory(name);
    if (status === abi.ERROR_VECTORS) throw brokenEngine(name);
    if (status === abi.ERROR_KEY) {
      const { input } = this.layout;
      const reason = String.fromCharCode(...input.subarray(0, input.indexOf(0)));
      throw new LatticeError(
        'INVALID_KEY',
        `This is not a valid ${name} key: ${reason}. Use an undamaged key of this scheme.`,
      );
    }
    throw status === abi.ERROR_ATTEMPTS
      ? new LatticeError(
          'ATTEMPTS_EXHAUSTED',
          `${name} ran out of attempts, which a sound key never does. Import the key again.`,
        )
      : new LatticeError('UNSUPPORTED', `${name} has no such operation.`);
  }

  /**
   * All use of the instance goes through here. An exception, such as an overflow of the JavaScript
   * stack, can end a wasm call at any point. Recovering may overflow too, and is then done before
   * the next call. With `'key'`, the private key in the instance is half made, and is wiped as well.
   *
   * `work` must run none of the caller's code, which could call again and overwrite its arguments.
   * If a built-in has been replaced by code that does so, that second call is refused.
   */
  guarded<T>(work: () => T, kind: 'call' | 'key' = 'call'): T {
    if (this.#inUse) {
      throw new LatticeError(
        'UNSUPPORTED',
        `${this.name} was called from inside one of its calls.`,
      );
    }
    if (this.#unfinished) this.#recover();
    this.#unfinished = kind;
    this.#inUse = true;
    try {
      const result = work();
      this.#unfinished = undefined;
      return result;
    } catch (error) {
      this.#recover();
      throw error;
    } finally {
      this.#inUse = false;
    }
  }

  #recover(): void {
    this.wasm.recover();
    if (this.#unfinished === 'key') this.wasm.wipe();
    this.#unfinished = undefined;
  }

  /** Every slice of a job. */
  run(job: number): void {
    for (let step = 0; this.check(this.wasm.run(job, step)) > 0; step++);
  }

  /** The signature that was just made. */
  signed(): Region {
    const { signatures, trimmed } = this.layout;
    if (!trimmed) return signatures;
    let end = signatures.length;
    while (signatures[end - 1] === 0) end--;
    return signatures.subarray(0, end);
  }

  /** For a text that fits the input. Returns its number of bytes. */
  #put(text: Text | undefined): number {
    const { input } = this.layout;
    if (!text?.length) return 0;
    if (typeof text === 'string') return encoder().encodeInto(text, input).written;
    input.set(text);
    return text.length;
  }

  /** Starts a message digest under the loaded public key, and the salt of the signature in `slot`. */
  begin(context: Text | undefined, mode: number, slot = 0): void {
    this.wasm.begin(this.#put(context), mode, slot);
  }

  /** Sets the digest aside, with its message if that is sure to fit, to be finished with its batch. */
  defer(message: Text, slot: number): void {
    const fits = message.length * (typeof message === 'string' ? 3 : 1) <= this.layout.input.length;
    if (!fits) this.absorb(message);
    this.wasm.defer(slot, fits ? this.#put(message) : 0);
  }

  /** Returns the number of bytes absorbed. */
  absorb(message: Text): number {
    const { wasm } = this;
    const { input } = this.layout;
    const room = input.length;
    const { length } = message;
    if (typeof message === 'string') {
      let size = 0;
      // A piece may end in half a surrogate pair, but then the input is full before that half.
      for (let at = 0; at < length; ) {
        const { read, written } = encoder().encodeInto(message.slice(at, at + room), input);
        wasm.absorb(written);
        at += read;
        size += written;
      }
      return size;
    }
    for (let at = 0; at < length; at += room) {
      const piece = length <= room ? message : message.subarray(at, at + room);
      input.set(piece);
      wasm.absorb(piece.length);
    }
    return length;
  }
}
