// Who goes next. All small calls share one queue, every other call has a queue of its own, and the
// queues take turns, one task at a time. The task whose turn it is goes to an idle worker. If there
// is none, a full task may wait at a worker that has just one task, unless that one is slow.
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
  /** The queues that have tasks, in the order of their turns. */
  readonly #queues = new Set<Task[]>();

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    while (this.#workers.size < size) this.#workers.set(new WorkerHandle(spawn), []);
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
      if (!worker) return;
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
    return task.full ? withRoom : undefined;
  }

  async #run(task: Task, worker: WorkerHandle): Promise<void> {
    const tasks = this.#workers.get(worker) as Task[];
    tasks.push(task);
    await task.run(worker);
    tasks.splice(tasks.indexOf(task), 1);
    this.#dispatch();
  }

  /** Starts every worker, or none. */
  async start(): Promise<void> {
    try {
      await Promise.all(Array.from(this.#workers.keys(), (worker) => worker.request('ping', [])));
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Drops the tasks that still wait, and ends each worker once it has finished those it has. */
  async stop(): Promise<void> {
    this.#queues.clear();
    await Promise.all(Array.from(this.#workers.keys(), (worker) => worker.close()));
  }
}
