// Cuts a batch into jobs. Large ones go first and small ones last, so that the workers finish together.
import type { Engine } from '../engine/engine.ts';
import { abortable, isPending, throwIfAborted } from '../runtime/task.ts';
import type { Crew } from './crew.ts';
import { type Item, Job, type JobKey, type Result, roomForItem } from './job.ts';
import type { Operation } from './protocol.ts';

/** A batch is cut into at most about this many pieces for each worker. */
const FINEST_CUT = 32;
/** No piece has many more items than this, so that its buffers stay small. */
const MAX_PIECE = 2048;

/** Items under one key. `places` are theirs in the batch, unless that is their own order. */
export interface Run {
  key: JobKey;
  items: readonly Item[];
  places?: ArrayLike<number>;
}

export interface Batch {
  operation: Operation;
  count: number;
  runs: Iterable<Run>;
  signal: AbortSignal | undefined;
  /** For raw keys: an instance of their set, unless it is yet to load. */
  engine?: Engine | Promise<Engine>;
}

/** Copies every item before it returns. An item that is in no run gets `false`. */
export async function runBatch(crew: Crew, { operation, count, runs, signal, engine }: Batch) {
  const results = new Array<Result>(count).fill(false);
  const errors: unknown[] = [];
  const listener = {
    resolve(result: Result, place: number) {
      results[place] = result;
    },
    reject(error: unknown) {
      errors[0] ??= error;
    },
  };
  const running: Promise<void>[] = [];
  let [left, wanted] = [count, 0];
  const patienceOf = (job: Job) => {
    // While a long batch is copied no reply is heard, so its first half is dealt out unasked. An
    // abort could not take that back.
    if (wanted === MAX_PIECE && 2 * left >= count && !signal) return Infinity;
    return operation === 'verify' ? job.patience : 0; // a few bytes can be many slow signatures to make
  };
  const start = (job: Job) => {
    const patience = patienceOf(job);
    const queue = (ready?: Engine) => {
      job.engine = ready;
      return crew.run(async (member) => {
        throwIfAborted(signal);
        return job.run(member);
      }, patience);
    };
    const sent = isPending(engine) ? engine.then(queue) : queue(engine);
    running.push(sent.then((deliver) => deliver()).catch(listener.reject));
  };

  const least = count / (FINEST_CUT * crew.size);
  let job: Job | undefined;
  try {
    for (const { key, items, places } of runs) {
      // A raw key is prepared for each job that has it, so it is shared only to keep workers busy.
      const raw = key instanceof Uint8Array ? key.length : 0;
      const whole = raw ? Math.ceil(count / crew.size) : 0;
      for (let i = 0; i < items.length; i++, left--) {
        if (job && job.count >= (i === 0 ? wanted : Math.max(wanted, whole))) {
          start(job);
          job = undefined;
        }
        if (!job) {
          wanted = Math.min(MAX_PIECE, left, Math.ceil(Math.max(least, left / (2 * crew.size))));
          const sample = items.slice(i, i + wanted);
          const room = sample.reduce((sum, item) => sum + roomForItem(item), raw);
          job = new Job(Math.ceil(Math.min(room * (wanted / sample.length), room + (1 << 23))));
        }
        job.add(operation, key, items[i], listener, places ? places[i] : i);
      }
    }
    if (job) start(job);
  } finally {
    // Unless it is aborted, a call is over only when none of its pieces is still running.
    await abortable(Promise.all(running), signal);
  }
  if (errors.length > 0) throw errors[0];
  return results;
}
