// Who goes next. All small calls share one queue, every other call has a queue of its own, and the
// queues take turns, one task at a time. The task whose turn it is goes to an idle worker. If there
// is none, the pool grows. Once it has its size, a full task may wait at a worker that has just one
// task, unless that one is slow.
import { LatticeError } from '../runtime/errors.ts';
import { type Spawn, WorkerHandle } from './worker-handle.ts';

/** What a worker is given to do in one request. */
export interface Task {
  /** Until it is full, a task is better off in its queue, where later calls can join it. */
  readonly full: boolean;
  /** It may take so long that nothing should wait behind it. */
  readonly slow: boolean;
  /** Reports its own results and errors, and never rejects. */
  run(worker: WorkerHandle): Promise<void>;
}

export class Scheduler {
  readonly size: number;
  /** Each worker, with the tasks that it has been given and has not finished. */
  readonly #workers = new Map<WorkerHandle, Task[]>();
  /** These get no task until they have answered, so no call waits for one, or fails with it. */
  readonly #starting = new Set<WorkerHandle>();
  /** The queues that have tasks, in the order of their turns. */
  readonly #queues = new Set<Task[]>();
  readonly #spawn: Spawn;

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    this.#spawn = spawn;
  }

  /** Call this whenever a queue has a new task, or its last task has become full. */
  schedule(queue: Task[]): void {
    if (queue.length > 0) this.#queues.add(queue);
    this.#dispatch();
  }

  #dispatch(): void {
    // A queue that is added again goes to the back, where this loop will meet it again.
    for (const queue of this.#queues) {
      const worker = this.#workerFor(queue[0]);
      if (!worker) {
        this.#grow();
        return;
      }
      const task = queue.shift() as Task;
      this.#queues.delete(queue);
      if (queue.length > 0) this.#queues.add(queue);
      this.#run(task, worker);
    }
  }

  #workerFor(task: Task): WorkerHandle | undefined {
    let withRoom: WorkerHandle | undefined;
    for (const [worker, tasks] of this.#workers) {
      if (tasks.length === 0) return worker;
      if (tasks.length === 1 && !tasks[0].slow) withRoom ??= worker;
    }
    // A worker that has its next task at hand does not idle while its reply travels.
    return task.full && this.#workers.size === this.size ? withRoom : undefined;
  }

  async #run(task: Task, worker: WorkerHandle): Promise<void> {
    const tasks = this.#workers.get(worker) as Task[];
    tasks.push(task);
    await task.run(worker);
    tasks.splice(tasks.indexOf(task), 1);
    this.#dispatch();
  }

  /** One worker for each task that waits, but at most double: a short burst is soon over. */
  #grow(): void {
    const started = this.#workers.size;
    if (started === this.size) return;
    let waiting = 0;
    for (const queue of this.#queues) waiting += queue.length;
    const wanted = Math.min(waiting, started, this.size - started);
    // If one fails to start, those that run take its work.
    for (let i = this.#starting.size; i < wanted; i++) this.addWorker().catch(() => {});
  }

  async addWorker(): Promise<void> {
    const worker = new WorkerHandle(this.#spawn);
    this.#starting.add(worker);
    try {
      await worker.request('ping', []);
    } catch (error) {
      const { cause } = error as LatticeError;
      const message = `The pool's worker did not start (${cause}).`;
      throw new LatticeError('WORKER_FAILED', message, { cause });
    } finally {
      this.#starting.delete(worker);
    }
    this.#workers.set(worker, []);
    this.#dispatch();
  }

  /** Drops the tasks that still wait, and ends each worker once it has finished those it has. */
  async stop(): Promise<void> {
    this.#queues.clear();
    const workers = [...this.#workers.keys(), ...this.#starting];
    await Promise.all(workers.map((worker) => worker.close()));
  }
}
