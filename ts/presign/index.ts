/// <reference lib="esnext.disposable" preserve="true" />
// Signing with the work that needs no message done ahead: GLP's hardware engine, and GPV's offline
// phase.
import { Store } from '../engine/store.ts';
import { DISPOSE, inside, type PrivateKey } from '../keys/keys.ts';
import { contextOf, messageOf, VERIFY_OPTIONS } from '../keys/options.ts';
import type { VerifyOptions } from '../keys/types.ts';
import { checkOptions, invalidArgument, type Message } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import {
  checkTask,
  pacer,
  TASK_OPTIONS,
  type TaskOptions,
  throwIfAborted,
} from '../runtime/task.ts';

export interface PresignerOptions extends TaskOptions {
  /** About how many signatures a full store makes. */
  capacity: number;
}

/** Weakly, so that a presigner that is dropped gives its memory back while its key lives on. */
function disposerOf(presigner: WeakRef<Presigner>) {
  return () => presigner.deref()?.dispose();
}

/** Apart from the constructor, whose closures would hold the presigner. */
function removerOf(dependants: Set<() => void>, disposer: () => void) {
  return () => void dependants.delete(disposer);
}

const dropped = /* @__PURE__ */ new FinalizationRegistry<() => void>((remove) => remove());

// All presigners share this clock, so that a loop which makes many small ones gives the event loop
// its turns too: the target of a WeakRef is not collected before the next. Only filling counts, or
// most top-ups would begin by waiting for a timer.
let millisecondsFilling = 0;
const pace = /* @__PURE__ */ pacer(() => millisecondsFilling);

class Presigner {
  readonly #key: PrivateKey;
  readonly #store: Store;
  readonly #capacity: number;
  readonly #leave: () => void;
  #disposed = false;

  /** @internal */
  constructor(key: PrivateKey, capacity: number) {
    const parts = inside(key, 'private');
    this.#key = key;
    this.#store = new Store(parts.set.name, parts.core, capacity);
    this.#capacity = capacity;
    const disposer = disposerOf(new WeakRef(this));
    parts.dependants ??= new Set();
    parts.dependants.add(disposer);
    this.#leave = removerOf(parts.dependants, disposer);
    dropped.register(this, this.#leave);
  }

  #usable(): Store {
    inside(this.#key, 'private');
    if (!this.#disposed) return this.#store;
    throw new LatticeError(
      'KEY_DISPOSED',
      'This presigner was disposed. Make another with createPresigner.',
    );
  }

  /** About how many signatures are in store. */
  get ready(): number {
    return this.#store.ready;
  }

  /** An ordinary signature. Once the store is empty, it is made in the ordinary way. */
  sign(message: Message, options?: VerifyOptions, ...rest: []): Uint8Array<ArrayBuffer> {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const item = { context: contextOf(options), message: messageOf(message) };
    return this.#usable().sign(item).slice();
  }

  /** Tops the store up. Signing may go on meanwhile, and an abort keeps what was made. */
  async fill(options?: TaskOptions, ...rest: []): Promise<void> {
    const { signal, onProgress } = checkTask(options, TASK_OPTIONS, rest);
    const report = () =>
      onProgress?.({ phase: 'presigning', loaded: this.ready, total: this.#capacity });
    this.#usable();
    report();
    while (!this.#usable().full) {
      throwIfAborted(signal);
      const turn = pace();
      if (turn) {
        report();
        await turn;
      } else {
        const start = Date.now();
        this.#store.grow();
        millisecondsFilling += Math.abs(Date.now() - start);
      }
    }
    report();
  }

  /** Wipes the store. The key goes on working. */
  dispose(): void {
    this.#disposed = true;
    this.#store.dispose();
    this.#leave();
  }

  declare [Symbol.dispose]: () => void;
}

Presigner.prototype[DISPOSE as typeof Symbol.dispose] = Presigner.prototype.dispose;

export type { Presigner };

/**
 * A full store for a key of GLP, Bai–Galbraith, ring-TESLA or GPV. Never snapshot or clone a process
 * that holds one: both copies would use its units, and that gives the key away.
 */
export async function createPresigner(
  privateKey: PrivateKey,
  options: PresignerOptions,
  ...rest: []
): Promise<Presigner> {
  const task = checkTask(options, ['capacity', ...TASK_OPTIONS], rest);
  const capacity = options?.capacity;
  if (!Number.isInteger(capacity) || capacity < 1) {
    throw invalidArgument('capacity', 'a whole number of signatures, from 1', capacity);
  }
  const presigner = new Presigner(privateKey, capacity);
  try {
    await presigner.fill(task);
    throwIfAborted(task.signal);
    inside(privateKey, 'private');
    return presigner;
  } catch (error) {
    presigner.dispose();
    throw error;
  }
}
