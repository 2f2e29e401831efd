// From calls to tasks. A long batch is cut up among the workers. Small calls are gathered, since a
// message between threads costs more than most verifications.
import { abortable } from '../runtime/task.ts';
import { MAX_TASK_BYTES, SpareBuffers } from './buffers.ts';
import { Call, type Result } from './call.ts';
import { type Item, ItemTask, type Limits, sizeOfItem } from './item-task.ts';
import { sizeOfKey, type TaskKey } from './keys.ts';
import type { Operation } from './protocol.ts';
import type { Scheduler } from './scheduler.ts';

/** Short tasks let other calls have their turn soon, and an abort spare the rest. Signing is the slower. */
const maxItems = (operation: Operation) => (operation === 'verify' ? 256 : 32);

/** A single call is a batch of one. */
export interface Batch {
  operation: Operation;
  /** The number of results. An item that is in no group gets `false`. */
  length: number;
  /** The items of each key. `indexes` are their places in the batch, unless they are in order. */
  groups: { key: TaskKey; items: readonly Item[]; indexes?: ArrayLike<number> }[];
  signal: AbortSignal | undefined;
  /** What its tasks must wait for, if the set of its raw keys has yet to load. */
  loading?: Promise<void>;
}

/** A call is small if it would fit in one task. */
function isSmall({ operation, length, groups, loading }: Batch): boolean {
  if (loading || length > maxItems(operation)) return false;
  let size = 0;
  for (const { key, items } of groups) {
    size += sizeOfKey(key);
    for (const item of items) size += sizeOfItem(item);
  }
  return size <= MAX_TASK_BYTES;
}

/** The room in a task that begins with `item`. Of `work` items, each worker is to get two tasks. */
function limitsFor(
  operation: Operation,
  key: TaskKey,
  item: Item,
  work: number,
  count: number,
  workers: number,
): Limits {
  const maxBytes = Math.max(MAX_TASK_BYTES, 2 * sizeOfKey(key));
  // A huge raw key is copied and prepared for every task, so each worker is to get only one.
  const share = maxBytes > MAX_TASK_BYTES ? count / workers : work / (2 * workers);
  const items = Math.min(maxItems(operation), Math.ceil(share));
  const size = sizeOfKey(key) + sizeOfItem(item);
  return { items, bytes: Math.max(size, Math.min(items * size, maxBytes)) };
}

export class Batcher {
  readonly spares = new SpareBuffers();
  readonly #scheduler: Scheduler;
  /** The queue that small calls share, and how many of their items wait there or at a worker. */
  readonly #sharedQueue: ItemTask[] = [];
  #sharedItems = 0;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** Copies every item before it returns. */
  run(batch: Batch): Result[] | PromiseLike<Result[]> {
    const { operation, length, groups, signal, loading } = batch;
    const count = groups.reduce((sum, { items }) => sum + items.length, 0);
    const call = new Call(operation, length, count, signal);
    const small = isSmall(batch);
    const queue = small ? this.#sharedQueue : [];
    try {
      this.#fill(queue, batch, call, count);
    } catch (error) {
      call.fail(error);
    }
    // No later call will add to a queue of the batch's own.
    if (!small && queue.length > 0) queue[queue.length - 1].full = true;
    const schedule = () => this.#scheduler.schedule(queue);
    if (loading) loading.then(schedule, (error) => call.fail(error));
    else schedule();
    return abortable(call.promise, signal);
  }

  #fill(queue: ItemTask[], { groups, loading }: Batch, call: Call, count: number): void {
    const shared = queue === this.#sharedQueue;
    let left = count;
    for (const { key, items, indexes } of groups) {
      for (let i = 0; i < items.length; i++, left--) {
        while (!queue[queue.length - 1]?.add(call, indexes ? indexes[i] : i, key, items[i])) {
          // The workers start on the full tasks while the rest is copied.
          if (!loading) this.#scheduler.schedule(queue);
          // A long batch's tasks get shorter towards its end, so that the workers finish together.
          const work = shared ? this.#sharedItems + left : Math.max(left, count / 8);
          const limits = limitsFor(
            call.operation,
            key,
            items[i],
            work,
            count,
            this.#scheduler.size,
          );
          queue.push(this.#newTask(limits, shared));
        }
        if (shared) this.#sharedItems++;
      }
    }
  }

  #newTask(limits: Limits, shared: boolean): ItemTask {
    return new ItemTask(limits, this.spares, (items) => {
      if (shared) this.#sharedItems -= items;
    });
  }
}
