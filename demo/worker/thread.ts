// The page's end of a worker.
import { type Remote, transferHandlers, wrap } from 'comlink';
import { Channel } from '../ui/channel.ts';
import type { Arrival } from './constant.ts';
import type { Api } from './main.ts';
import { type Task, taskHandler, untilAborted } from './task.ts';

transferHandlers.set('task', taskHandler);

/** Each load of a large constant, in any of the page's workers. */
export const arrivals = new Channel<Arrival>();

export type Call<Result> = (api: Remote<Api>) => Promise<Result>;

export class Thread {
  readonly #worker = new Worker(new URL('./main.ts', import.meta.url), { type: 'module' });
  readonly #api = wrap<Api>(this.#worker);
  readonly #life = new AbortController();

  constructor() {
    this.#worker.addEventListener('error', ({ message }) =>
      this.end(`The page’s worker ${message ? `stopped: ${message}` : 'could not be downloaded'}.`),
    );
    this.#worker.addEventListener('message', ({ data }) => {
      if (data.arrival) arrivals.send(data.arrival);
    });
  }

  /** Ends when the worker answers, when it ends, or when the task is aborted. */
  async call<Result>(task: Task, use: Call<Result>): Promise<Result> {
    const stop = AbortSignal.any([task.signal, this.#life.signal]);
    stop.throwIfAborted();
    return untilAborted(stop, use(this.#api));
  }

  end(reason = 'The key pair was replaced meanwhile.'): void {
    this.#worker.terminate();
    this.#life.abort(new Error(reason));
  }
}

/** For work that starts from nothing, leaves nothing behind, and stops dead when cancelled. */
export function inNewThread<Result>(task: Task, use: Call<Result>): Promise<Result> {
  const thread = new Thread();
  return thread.call(task, use).finally(() => thread.end());
}
