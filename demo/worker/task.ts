// Lets an abort signal and a progress listener cross into a worker, as an argument like any other.
import type { TransferHandler } from 'comlink';
import type { TaskOptions } from 'lattice-signatures';

export type Task = Required<TaskOptions>;

/** Both ends register this with Comlink. */
export const taskHandler: TransferHandler<Task, MessagePort> = {
  canHandle: (value): value is Task => Object(value).signal instanceof AbortSignal,

  serialize({ signal, onProgress }) {
    const { port1: near, port2: far } = new MessageChannel();
    near.onmessage = ({ data }) => onProgress(data);
    signal.addEventListener('abort', () => {
      near.postMessage('abort');
      near.close();
    });
    return [far, [far]];
  },

  deserialize(port) {
    const controller = new AbortController();
    port.onmessage = () => controller.abort();
    return { signal: controller.signal, onProgress: (progress) => port.postMessage(progress) };
  },
};

/** For work that is not counted in bytes. As for a key, only the ratio has a meaning. */
export const reportShare = (task: Task, loaded: number, total: number) =>
  task.onProgress({ phase: 'key', loaded, total });

export const pause = (milliseconds = 0) =>
  new Promise((resume) => setTimeout(resume, milliseconds));

/** Lets the worker hear other calls, and aborts. */
export async function takeTurn({ signal }: Task): Promise<void> {
  await pause();
  signal.throwIfAborted();
}

export function untilAborted<Result>(signal: AbortSignal, promise: Promise<Result>) {
  return new Promise<Result>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}
