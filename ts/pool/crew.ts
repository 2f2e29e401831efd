// Hands jobs to workers, first come first served, and replaces workers that have died.
import { Member, type Spawn, workerFailed } from './member.ts';

export class Crew {
  readonly size: number;
  readonly #spawn: Spawn;
  /** A seat that is free holds its last worker, if it ever had one. */
  readonly #free: (Member | undefined)[];
  /** A queue: the cursor follows the Set as it grows, and an array's shift can take linear time. */
  readonly #waiting = new Set<(seat: Member | undefined) => void>();
  readonly #cursor = this.#waiting.values();
  #onIdle: (() => void) | undefined;

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    this.#spawn = spawn;
    this.#free = new Array(size).fill(undefined);
  }

  /** Starts `job` at once if a worker is free. */
  run<T>(job: (member: Member) => Promise<T>): Promise<T> {
    if (this.#free.length > 0) return this.#runIn(this.#free.pop(), job);
    return new Promise((resolve) => this.#waiting.add((seat) => resolve(this.#runIn(seat, job))));
  }

  async #runIn<T>(seat: Member | undefined, job: (member: Member) => Promise<T>): Promise<T> {
    let member = seat;
    try {
      if (!member?.alive) member = await this.#hire();
      member.thread.hold(true);
      return await job(member);
    } finally {
      // Not at once: a long queue of jobs that fail at once would overflow the stack.
      await undefined;
      this.#release(member);
    }
  }

  async #hire(): Promise<Member> {
    try {
      return new Member(this.#spawn);
    } catch (cause) {
      throw workerFailed(cause);
    }
  }

  #release(member: Member | undefined): void {
    if (this.#waiting.size > 0) {
      const start = this.#cursor.next().value as (seat: Member | undefined) => void;
      this.#waiting.delete(start);
      start(member);
    } else {
      member?.thread.hold(false);
      if (this.#free.push(member) === this.size) this.#onIdle?.();
    }
  }

  async start(): Promise<void> {
    const ping = () => this.run((member) => member.call('ping', []));
    const outcomes = await Promise.allSettled(Array.from({ length: this.size }, ping));
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (!failure) return;
    await this.stop();
    throw failure.reason;
  }

  /** Waits for the jobs that are still under way, as those of an aborted call can be. */
  async stop(): Promise<void> {
    if (this.#free.length < this.size) {
      await new Promise<void>((resolve) => {
        this.#onIdle = resolve;
      });
    }
    await Promise.all(
      this.#free.splice(0).map(async (member) => {
        if (!member?.alive) return;
        member.thread.hold(true);
        await member.call('forgetAll', []).catch(() => {});
        await member.end('the pool was closed');
      }),
    );
  }
}
