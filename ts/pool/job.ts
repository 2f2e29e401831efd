// Items that go to a worker in one message: a piece of a batch, or calls that were made together.
import type { Engine } from '../engine/engine.ts';
import { inside, type PrivateKey, type PublicKey } from '../keys/keys.ts';
import type { Signable, Signed } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { Member } from './member.ts';
import { Packer, roomFor, unpacker } from './packing.ts';
import type { Operation, Outcome, Segment } from './protocol.ts';
import { recycle } from './spares.ts';

export type Result = boolean | Uint8Array<ArrayBuffer>;
export type Item = Signable & Partial<Signed>;
export type JobKey = PublicKey | PrivateKey | Uint8Array;

/** Hears of one item. `place` is whatever number came with it. */
export interface Listener {
  resolve(result: Result, place: number): void;
  reject(error: unknown): void;
}

export const roomForItem = ({ signature, message, context }: Item) =>
  (signature?.length ?? 0) + roomFor(message) + roomFor(context);

const BRIEF_BYTES = 1 << 20;

export class Job {
  /** For raw keys: an instance of their set. */
  engine: Engine | undefined;
  readonly #packer: Packer;
  readonly #segments: { operation: Operation; key: JobKey | undefined; count: number }[] = [];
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

  /** As a task's. A small job is soon over, so one may wait behind another. */
  get patience(): number {
    return this.size <= BRIEF_BYTES ? 1 : 0;
  }

  /** Copies the item. If that fails, the job is as it was. A raw key is never empty: see Segment. */
  add(operation: Operation, key: JobKey, item: Item, listener: Listener, place = 0): void {
    const packer = this.#packer;
    const { size, ends } = packer;
    const parts = ends.length;
    const last = this.#segments.at(-1);
    const raw = key instanceof Uint8Array;
    const object = raw ? undefined : key;
    const joins = last?.operation === operation && last.key === object;
    try {
      if (raw) packer.add(key === this.#lastKey ? '' : key);
      if (operation === 'verify') packer.add(item.signature);
      packer.add(item.message);
      packer.add(item.context);
    } catch (error) {
      packer.size = size;
      ends.length = parts;
      throw error;
    }
    if (joins) last.count++;
    else this.#segments.push({ operation, key: object, count: 1 });
    this.#lastKey = key;
    this.#listeners.push(listener);
    this.#places.push(place);
  }

  fail(error: unknown): void {
    for (const listener of this.#listeners) listener.reject(error);
  }

  /** Sends itself. The promise gives what tells the listeners, which the crew calls when it suits. */
  async run(member: Member): Promise<() => void> {
    const segments = this.#segments.map(({ operation, key, count }): Segment => {
      if (!key) return [operation, member.supplySet(this.engine as Engine), count];
      return [operation, supplied(member, key as PublicKey), count];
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
