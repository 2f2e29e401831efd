// Single calls and small batches. A message between threads costs more than most verifications, so the
// calls that come while every worker is busy go together. One that finds a worker idle goes at once.
import type { Crew } from './crew.ts';
import { type Item, isRaw, Job, type JobKey, type Listener, roomForItem } from './job.ts';
import type { Operation } from './protocol.ts';

/** A job is closed at this many items or bytes, so that no call waits long for the others. */
export const MOST_ITEMS = 256;
const MOST_BYTES = 1 << 19;

export class Singles {
  readonly #crew: Crew;
  readonly #unanswered: () => number;
  #open: Job | undefined;

  /** Of the `unanswered` items, each worker gets one share to work on and one to have ready. */
  constructor(crew: Crew, unanswered: () => number) {
    this.#crew = crew;
    this.#unanswered = unanswered;
    crew.takeGathered = () => this.#close();
  }

  #close(): Job | undefined {
    const job = this.#open;
    this.#open = undefined;
    if (!job?.count) return undefined;
    job.markIfBrief();
    return job;
  }

  #flush(): void {
    const job = this.#close();
    if (job) this.#crew.add(job);
  }

  /** A raw key's set must be loaded. After a call's last item comes `offer`. */
  add(operation: Operation, key: JobKey, item: Item, listener: Listener, place = 0): void {
    const share = Math.min(MOST_ITEMS, Math.ceil(this.#unanswered() / (2 * this.#crew.size)));
    const room = roomForItem(item) + (isRaw(key) ? key.size : 0);
    if (room > MOST_BYTES) this.#flush();
    this.#open ??= new Job(Math.max(room, Math.min(MOST_BYTES, share * room)));
    const job = this.#open;
    job.add(operation, key, item, listener, place);
    if (job.count >= share || job.size + room > MOST_BYTES) this.#flush();
  }

  /** Gives what has gathered to a worker that is idle, if there is one. */
  offer(): void {
    this.#crew.dispatch();
  }
}
