// Items that go to a worker in one message: a piece of a batch, or calls that were made together.
import type { Engine } from '../engine/engine.ts';
import { inside, type PrivateKey, type PublicKey } from '../keys/keys.ts';
import type { Signable, Signed } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { isPending } from '../runtime/task.ts';
import type { Crew, Task } from './crew.ts';
import type { Member } from './member.ts';
import { Packer, roomFor, unpacker } from './packing.ts';
import type { Operation, Outcome, Segment } from './protocol.ts';
import { recycle } from './spares.ts';

export type Result = boolean | Uint8Array<ArrayBuffer>;
export type Item = Signable & Partial<Signed>;

/** A public key that travels beside its items, and that no worker keeps. It serves one call. */
export interface RawJobKey {
  /** An instance of its set, unless that is yet to load. */
  engine: Engine | Promise<Engine>;
  size: number;
  /** Gives the bytes, borrowed. */
  read(): Uint8Array;
}

export type JobKey = PublicKey | PrivateKey | RawJobKey;

export const isRaw = (key: JobKey): key is RawJobKey => !('scheme' in key);

/** Hears of one item. `place` is whatever number came with it. */
export interface Listener {
  signal: AbortSignal | undefined;
  resolve(result: Result, place: number): void;
  reject(error: unknown): void;
}

export const roomForItem = ({ signature, message, context }: Item) =>
  (signature?.length ?? 0) + roomFor(message) + roomFor(context);

const BRIEF_BYTES = 1 << 20;

interface Part {
  operation: Operation;
  /** A key object, or the `engine` of raw keys. */
  under: PublicKey | PrivateKey | RawJobKey['engine'];
  raw: boolean;
  count: number;
}

export class Job implements Task {
  patience = 0;
  readonly #packer: Packer;
  readonly #parts: Part[] = [];
  readonly #listeners: Listener[] = [];
  readonly #places: number[] = [];
  #lastKey: JobKey | undefined;

  constructor(room: number) {
    this.#packer = new Packer(room);
  }

  get count(): number {
    return this.#listeners.length;
  }

  get size(): number {
    return this.#packer.size;
  }

  /** A small job is soon over, so one may wait behind another. */
  markIfBrief(): void {
    if (this.size <= BRIEF_BYTES) this.patience = 1;
  }

  /** Copies the item. If that fails, the job is as it was. A raw key is never empty: see Segment. */
  add(operation: Operation, key: JobKey, item: Item, listener: Listener, place: number): void {
    const packer = this.#packer;
    const { size, ends } = packer;
    const before = ends.length;
    const last = this.#parts.at(-1);
    const raw = isRaw(key);
    const under = raw ? key.engine : key;
    try {
      if (raw) packer.add(key === this.#lastKey ? '' : key.read());
      if (operation === 'verify') packer.add(item.signature);
      packer.add(item.message);
      packer.add(item.context);
    } catch (error) {
      packer.size = size;
      ends.length = before;
      throw error;
    }
    if (last?.operation === operation && last.under === under) last.count++;
    else this.#parts.push({ operation, under, raw, count: 1 });
    this.#lastKey = key;
    this.#listeners.push(listener);
    this.#places.push(place);
  }

  /** For a batch's piece: queues itself, once the set of its raw keys has loaded. */
  join(crew: Crew): void {
    const loading = this.#parts.find(({ raw }) => raw)?.under;
    if (!isPending(loading)) {
      crew.add(this);
      return;
    }
    loading.then(
      (engine) => {
        for (const part of this.#parts) if (part.raw) part.under = engine;
        crew.add(this);
      },
      (error) => this.fail(error),
    );
  }

  fail(error: unknown): void {
    for (const listener of this.#listeners) listener.reject(error);
  }

  /** Sends itself. The promise gives what tells the listeners, which the crew calls when it suits. */
  async run(member: Member): Promise<() => void> {
    const unwanted = this.#listeners.every(({ signal }) => signal?.aborted);
    if (unwanted) throw this.#listeners[0].signal?.reason;
    const segments = this.#parts.map(({ operation, under, raw, count }): Segment => {
      const key = raw ? member.supplySet(under as Engine) : supplied(member, under as PublicKey);
      return [operation, key, count];
    });
    const { bytes, ends } = this.#packer;
    const { outcomes, buffer } = await member.call(
      'work',
      [segments, { buffer: bytes.buffer, ends }],
      [bytes.buffer],
    );
    recycle(buffer);
    return () => this.#deliver(member, segments, outcomes);
  }

  #deliver(member: Member, segments: Segment[], outcomes: Outcome[]): void {
    let at = 0;
    outcomes.forEach((outcome, i) => {
      const [, key, count] = segments[i];
      const next = 'ends' in outcome && unpacker(outcome);
      // A key that did not arrive is sent again with the next call.
      if ('code' in outcome && typeof key === 'number') member.forget(key);
      for (let j = 0; j < count; j++, at++) {
        const listener = this.#listeners[at];
        if ('code' in outcome) listener.reject(new LatticeError(outcome.code, outcome.message));
        else listener.resolve(next ? next().slice() : (outcome as boolean[])[j], this.#places[at]);
      }
    });
  }
}

/** The key's id at the worker. One that was disposed while it waited gets 0, which no worker knows. */
function supplied(member: Member, key: PublicKey): number {
  try {
    return member.supplyKey(inside(key, key.type));
  } catch (error) {
    if ((error as LatticeError).code === 'KEY_DISPOSED') return 0;
    throw error;
  }
}
