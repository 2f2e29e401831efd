// A task of items to sign or verify: a piece of a batch, or several small calls together.
import { inside, type PublicKey } from '../keys/keys.ts';
import type { Signable, Signed, Text } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { MAX_TASK_BYTES, type SpareBuffers } from './buffers.ts';
import type { Call } from './call.ts';
import { sizeOfKey, type TaskKey } from './keys.ts';
import type { Field, Outcome, PackedGroup } from './protocol.ts';
import type { Task } from './scheduler.ts';
import type { WorkerHandle } from './worker-handle.ts';

export type Item = Signable & Partial<Signed>;

/** Items that follow each other, and have the same operation and key. */
interface Group extends Omit<PackedGroup, 'id'> {
  key: TaskKey;
  /** For each item, its call and its index in that call. */
  calls: Call[];
  indexes: number[];
}

export interface Limits {
  items: number;
  /** Strings count too, although they take no room in the buffer. */
  bytes: number;
}

export const sizeOfItem = ({ signature, message, context }: Item) =>
  (signature?.length ?? 0) + message.length + (context?.length ?? 0);

export class ItemTask implements Task {
  full = false;
  readonly slow: boolean;
  readonly #groups: Group[] = [];
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #spares: SpareBuffers;
  readonly #limits: Limits;
  readonly #onDone: (items: number) => void;
  #end = 0;
  #count = 0;
  #size = 0;

  constructor(limits: Limits, spares: SpareBuffers, onDone: (items: number) => void) {
    this.slow = limits.bytes > MAX_TASK_BYTES;
    this.#bytes = new Uint8Array(spares.take(limits.bytes));
    this.#spares = spares;
    this.#limits = limits;
    this.#onDone = onDone;
  }

  /** Copies the item if there is room for it, and says whether there was. */
  add(call: Call, index: number, key: TaskKey, item: Item): boolean {
    const { operation } = call;
    let group: Group | undefined = this.#groups[this.#groups.length - 1];
    if (group?.key !== key || group.operation !== operation) group = undefined;
    const size = sizeOfItem(item) + (group ? 0 : sizeOfKey(key));
    const fits = !this.full && this.#size + size <= this.#limits.bytes;
    // Full until the item is in: should copying throw halfway, no item may follow the stray bytes.
    this.full = true;
    if (!fits) return false;

    if (!group) {
      group = { operation, key, start: this.#end, fields: [], calls: [], indexes: [] };
      if (key.type === 'raw') group.fields.push(this.#copy(key.read()));
      this.#groups.push(group);
    }
    const { signature = '', message, context = '' } = item;
    group.fields.push(this.#copy(signature), this.#copy(message), this.#copy(context));
    group.calls.push(call);
    group.indexes.push(index);
    this.#size += size;
    this.full = ++this.#count === this.#limits.items;
    return true;
  }

  #copy(value: Text): Field {
    if (typeof value === 'string') return value;
    this.#bytes.set(value, this.#end);
    this.#end += value.length;
    return value.length;
  }

  async run(worker: WorkerHandle): Promise<void> {
    const sent: Group[] = [];
    const packed: PackedGroup[] = [];
    for (const group of this.#groups) {
      const { operation, key, start, fields, calls } = group;
      if (calls.every((call) => call.abandoned)) continue;
      try {
        packed.push({ operation, id: idAt(worker, key), start, fields });
        sent.push(group);
      } catch (error) {
        fail(group, error);
      }
    }
    if (sent.length > 0) await this.#send(worker, sent, packed);
    this.#onDone(this.#count);
  }

  async #send(worker: WorkerHandle, sent: Group[], packed: PackedGroup[]): Promise<void> {
    try {
      const { buffer } = this.#bytes;
      const reply = await worker.request('runItems', [packed, buffer], [buffer]);
      this.#spares.giveBack(reply.buffer);
      reply.outcomes.forEach((outcome, i) => {
        // If it was the key that failed, the next call sends it afresh.
        const { id } = packed[i];
        if ('code' in outcome && typeof id === 'number') worker.forgetKey(id);
        settle(sent[i], outcome);
      });
    } catch (error) {
      for (const group of sent) fail(group, error);
    }
  }
}

/** Sends the worker what it lacks. Throws for a key that was disposed while its items waited. */
function idAt(worker: WorkerHandle, key: TaskKey): PackedGroup['id'] {
  if (key.type === 'raw') return worker.ensureSet(key.engine());
  return worker.ensureKey(inside(key, (key as PublicKey).type));
}

function fail({ calls }: Group, error: unknown): void {
  for (const call of calls) call.fail(error);
}

function settle(group: Group, outcome: Outcome): void {
  if ('code' in outcome) {
    fail(group, new LatticeError(outcome.code, outcome.message));
    return;
  }
  outcome.forEach((result, i) => {
    const value = typeof result === 'boolean' ? result : new Uint8Array(result);
    group.calls[i].setResult(group.indexes[i], value);
  });
}
