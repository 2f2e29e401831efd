// Single calls. A message between threads costs more than most verifications, so the calls that
// come while every worker is busy go together. One that finds a worker idle goes at once.
import type { Crew, Task } from './crew.ts';
import { type Item, Job, type JobKey, type Listener, roomForItem } from './job.ts';
import type { Operation } from './protocol.ts';

/** A job is closed at this many items or bytes, so that no call waits long for the others. */
const MOST_ITEMS = 256;
const MOST_BYTES = 1 << 19;

export class Singles {
  readonly #crew: Crew;
  #open: Job | undefined;

  constructor(crew: Crew) {
    this.#crew = crew;
    crew.onIdle = () => this.#close();
  }

  #close(): Task | undefined {
    const job = this.#open;
    this.#open = undefined;
    if (!job?.count) return undefined;
    return {
      patience: job.patience,
      run: (member) => job.run(member),
      fail: (error) => job.fail(error),
    };
  }

  #flush(): void {
    const task = this.#close();
    if (task) this.#crew.add(task);
  }

  /** Of the `unanswered` calls, each worker gets one share to work on and one to have ready. */
  add(operation: Operation, key: JobKey, item: Item, listener: Listener, unanswered: number): void {
    const share = Math.min(MOST_ITEMS, Math.ceil(unanswered / (2 * this.#crew.size)));
    const room = roomForItem(item);
    if (room > MOST_BYTES) this.#flush();
    this.#open ??= new Job(Math.max(room, Math.min(MOST_BYTES, share * room)));
    const job = this.#open;
    job.add(operation, key, item, listener);
    if (job.count >= share || job.size + room > MOST_BYTES) this.#flush();
    else this.#crew.dispatch();
  }
}
