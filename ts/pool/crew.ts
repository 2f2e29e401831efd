// Hands tasks to workers, first come first served, and replaces workers that have died.
import { Member, type Spawn, workerFailed } from './member.ts';

export interface Task {
  /**
   * How many tasks it may wait behind at a worker, which then never idles. Only one that has some
   * patience is waited for: the others may take any time.
   */
  patience?: number;
  /** Gives what to do once the worker has its next task. */
  run(member: Member): Promise<(() => void) | undefined>;
  fail(error: unknown): void;
}

interface Seat {
  member: Member | undefined;
  /** The tasks that its worker has, and whether another may wait behind them. */
  load: number;
  open: boolean;
}

export class Crew {
  readonly size: number;
  /** Gives the task that calls are gathering in, once a worker is idle or a later task comes. */
  takeGathered: () => Task | undefined = () => undefined;
  readonly #spawn: Spawn;
  readonly #seats: Seat[];
  /** A queue: the cursor follows the Set as it grows, and an array's shift can take linear time. */
  readonly #waiting = new Set<Task>();
  readonly #cursor = this.#waiting.values();
  #next: Task | undefined;
  #onRest: (() => void) | undefined;

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    this.#spawn = spawn;
    this.#seats = Array.from({ length: size }, () => ({
      member: undefined,
      load: 0,
      open: false,
    }));
  }

  add(task: Task): void {
    const earlier = this.takeGathered();
    if (earlier) this.#waiting.add(earlier);
    this.#waiting.add(task);
    this.dispatch();
  }

  run<T>(job: (member: Member) => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) =>
      this.add({
        run: (member) => job(member).then((result) => () => resolve(result)),
        fail,
      }),
    );
  }

  /** Starts all that can start. */
  dispatch(): void {
    for (;;) {
      if (this.#waiting.size > 0) this.#next ??= this.#cursor.next().value;
      const queued = this.#next;
      const seat = this.#seatFor(queued?.patience);
      const task = seat && (queued ?? this.takeGathered());
      if (!task) return;
      this.#waiting.delete(task);
      this.#next = undefined;
      this.#runIn(seat, task);
    }
  }

  /** The least busy of those that may take such a task. */
  #seatFor(patience = 0): Seat | undefined {
    let best: Seat | undefined;
    for (const seat of this.#seats) {
      if (seat.load === 0) return seat;
      if (seat.open && seat.load <= (best ? best.load - 1 : patience)) best = seat;
    }
    return best;
  }

  async #runIn(seat: Seat, task: Task): Promise<void> {
    seat.load++;
    seat.open = !!task.patience;
    let finish: (() => void) | undefined;
    try {
      if (!seat.member?.alive) seat.member = this.#hire();
      seat.member.thread.hold(true);
      finish = await task.run(seat.member);
    } catch (error) {
      // Not at once: a long queue of tasks that fail at once would overflow the stack.
      await undefined;
      finish = () => task.fail(error);
    }
    seat.load--;
    this.dispatch();
    if (seat.load === 0) {
      seat.member?.thread.hold(false);
      if (this.#resting) this.#onRest?.();
    }
    try {
      finish?.();
    } catch (error) {
      task.fail(error);
    }
  }

  get #resting(): boolean {
    return this.#seats.every(({ load }) => load === 0);
  }

  #hire(): Member {
    try {
      return new Member(this.#spawn);
    } catch (cause) {
      throw workerFailed(cause);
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

  /** Waits for the tasks that are still under way, as those of an aborted call can be. */
  async stop(): Promise<void> {
    if (!this.#resting) {
      await new Promise<void>((resolve) => {
        this.#onRest = resolve;
      });
    }
    await Promise.all(
      this.#seats.map(async ({ member }) => {
        if (!member?.alive) return;
        member.thread.hold(true);
        await member.call('forgetAll', []).catch(() => {});
        await member.end('the pool was closed');
      }),
    );
  }
}
