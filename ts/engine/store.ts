// A store of presigned units. One that is used twice gives the key away, so a unit leaves the store
// before it is read, and nothing but this file ever sees one.
import { SEED_BYTES } from '../generated/abi.ts';
import type { Signable, Signer } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { freshBytes, randomBytes } from '../runtime/random.ts';
import { outOfMemory } from './binding.ts';
import type { Engine, UnitHost } from './engine.ts';
import { WasmSigner } from './signing.ts';

const MAX_BYTES = 1e9;
/** Units are made about this many bytes at a time, which takes from one to a few milliseconds. */
const BATCH_BYTES = 320_000;

/** Keeps apart the batches that this copy of the package makes, even if the fresh bytes should repeat. */
let batches = 0;

/** A stack of units. */
export class Store implements UnitHost {
  readonly #signer: WasmSigner;
  readonly #engine: Engine;
  readonly #heap: Uint8Array;
  readonly #unitBytes: number;
  readonly #unitsEach: number;
  #bytes: Uint8Array;
  /** Where the unused units end, and where what is not yet wiped does. */
  #top = 0;
  #written = 0;

  /** With room for about `capacity` signatures. */
  constructor(name: string, signer: Signer, capacity: number) {
    const engine = signer instanceof WasmSigner ? signer.verifier.engine : undefined;
    if (!engine?.set.meanUnits) {
      throw new LatticeError(
        'UNSUPPORTED',
        `${name} cannot presign: all of its signing depends on the message. Use sign.`,
      );
    }
    this.#signer = signer as WasmSigner;
    this.#engine = engine;
    this.#heap = new Uint8Array(engine.binding.wasm.memory.buffer);
    this.#unitBytes = engine.binding.layout.unitBytes;
    this.#unitsEach = engine.set.meanUnits;
    const size = Math.ceil(capacity * this.#unitsEach) * this.#unitBytes;
    if (size > MAX_BYTES) {
      throw new LatticeError(
        'LIMIT_EXCEEDED',
        `A store may take at most 1 GB, which is a capacity of ${this.#signaturesIn(MAX_BYTES)} for ${name}.`,
      );
    }
    try {
      this.#bytes = new Uint8Array(size);
    } catch (cause) {
      throw outOfMemory(name, cause);
    }
  }

  #signaturesIn(bytes: number): number {
    return Math.floor(Math.floor(bytes / this.#unitBytes) / this.#unitsEach + 1e-9);
  }

  get ready(): number {
    return this.#signaturesIn(this.#top);
  }

  get full(): boolean {
    return this.#top === this.#bytes.length;
  }

  give(address: number): void {
    const end = this.#top + this.#unitBytes;
    this.#written = Math.max(this.#written, end);
    this.#bytes.set(this.#heap.subarray(address, address + this.#unitBytes), this.#top);
    this.#top = end;
  }

  take(address: number): boolean {
    const end = this.#top;
    if (end === 0) return false;
    this.#top -= this.#unitBytes;
    this.#heap.set(this.#bytes.subarray(this.#top, end), address);
    return true;
  }

  #wipeUsed(): void {
    this.#bytes.fill(0, this.#top, this.#written);
    this.#written = this.#top;
  }

  /** Runs `call` with the key and the fresh bytes in place, and this store as the instance's host. */
  #serve(fresh: Uint8Array, call: () => number): void {
    const engine = this.#engine;
    this.#signer.use(fresh, () => {
      try {
        engine.store = this;
        engine.binding.check(call());
      } finally {
        engine.store = undefined;
        this.#wipeUsed();
      }
    });
  }

  /** Adds a few units. */
  grow(): void {
    // Not from the reserve of fresh bytes, which two clones of a process would share.
    this.#serve(randomBytes(SEED_BYTES), () => {
      const missing = (this.#bytes.length - this.#top) / this.#unitBytes;
      // Some sets make two in one pass.
      const batch = 2 * Math.floor(BATCH_BYTES / 2 / this.#unitBytes) || 1;
      const counter = batches++;
      const { wasm } = this.#engine.binding;
      return wasm.presign(Math.min(missing, batch), counter, counter / 2 ** 32);
    });
  }

  /** The signature is borrowed. */
  sign(item: Signable): Uint8Array {
    const { binding } = this.#engine;
    this.#serve(freshBytes(), () => {
      this.#signer.verifier.hash(item);
      return binding.wasm.sign_presigned();
    });
    return binding.signatures[0];
  }

  dispose(): void {
    this.#top = 0;
    this.#wipeUsed();
    this.#bytes = new Uint8Array(0);
  }
}
