// A batch's items on their way to the workers, and their results on the way back.
import { abortable } from '../runtime/task.ts';
import type { Crew } from './crew.ts';
import {
  type Item,
  isRaw,
  Job,
  type JobKey,
  type Listener,
  type Result,
  roomForItem,
} from './job.ts';
import type { Operation } from './protocol.ts';
import type { Singles } from './singles.ts';

/** A batch is cut into at most about this many pieces for each worker. */
const FINEST_CUT = 32;
/** No piece has more items than this, so that its buffers stay small and an abort spares the rest. */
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
}

interface Tally extends Listener {
  /** The items that are under way. */
  owed: number;
}

/** Calls `send`, which copies every item, at once. An item that is in no run gets `false`. */
export async function gather({ count, signal }: Batch, send: (tally: Tally) => void) {
  const results = new Array<Result>(count).fill(false);
  const errors: unknown[] = [];
  const heard = new Promise<void>((finish) => {
    const tally: Tally = {
      owed: 0,
      signal,
      resolve(result, place) {
        results[place] = result;
        if (--tally.owed === 0) finish();
      },
      reject(error) {
        errors[0] ??= error;
        if (--tally.owed === 0) finish();
      },
    };
    try {
      send(tally);
    } catch (error) {
      errors[0] = error;
    }
    if (tally.owed === 0) finish();
  });
  // Unless it is aborted, a call is over only when none of its pieces is still running.
  await abortable(heard, signal);
  if (errors.length > 0) throw errors[0];
  return results;
}

/** For a batch too small to be worth messages of its own. */
export function sendWithOthers(singles: Singles, { operation, runs }: Batch, tally: Tally): void {
  try {
    for (const { key, items, places } of runs) {
      items.forEach((item, i) => {
        singles.add(operation, key, item, tally, places ? places[i] : i);
        tally.owed++;
      });
    }
  } finally {
    singles.offer();
  }
}

/** Large pieces go first and small ones last, so that the workers finish together. */
export function sendInPieces(crew: Crew, batch: Batch, tally: Tally): void {
  const { operation, count, runs, signal } = batch;
  const least = count / (FINEST_CUT * crew.size);
  const piecesAhead = Math.floor(count / (2 * MAX_PIECE * crew.size));
  let [left, wanted] = [count, 0];

  function start(job: Job): void {
    // While a long batch is copied no reply is heard, so each worker gets its share of the first half
    // unasked. An abort could not take that back.
    if (wanted === MAX_PIECE && 2 * left >= count && !signal) job.patience = piecesAhead;
    else if (operation === 'verify') job.markIfBrief(); // a few bytes can be many slow signatures to make
    tally.owed += job.count;
    job.join(crew);
  }

  let job: Job | undefined;
  for (const { key, items, places } of runs) {
    // A raw key is prepared for each job that has it, so it is shared only to keep workers busy.
    const raw = isRaw(key) ? key.size : 0;
    const whole = raw ? Math.min(MAX_PIECE, Math.ceil(count / crew.size)) : 0;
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
      job.add(operation, key, items[i], tally, places ? places[i] : i);
    }
  }
  if (job) start(job);
}
