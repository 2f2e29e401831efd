// What long operations share: progress reports, abort signals and turns for the event loop.
import { checkOptions, checkType, invalid } from './arguments.ts';

export type ConstantSource = 'fetched' | 'cached' | 'package' | 'derived';

export interface Progress {
  /** `loaded` and `total` count bytes, but for presigning signatures, and for a key a fraction of 1. */
  phase: 'constants' | 'key' | 'message' | 'presigning';
  loaded: number;
  /** Undefined only for a message whose length is not known. */
  total: number | undefined;
  /** In the `constants` phase: where the bytes come from. */
  source?: ConstantSource;
}

export interface TaskOptions {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const TASK_OPTIONS = ['signal', 'onProgress'];

/** Checks the options of a long operation, throws if it is aborted already, and gives its own. */
export function checkTask(
  options: TaskOptions | undefined,
  known: readonly string[],
  rest: readonly unknown[],
): TaskOptions {
  checkOptions(options, known, rest);
  const signal = options?.signal;
  const onProgress = options?.onProgress;
  checkType(onProgress, 'function', 'onProgress');
  if (signal !== undefined) {
    if (typeof signal?.addEventListener !== 'function' || typeof signal.aborted !== 'boolean') {
      throw invalid('signal', 'an AbortSignal', signal);
    }
    throwIfAborted(signal);
  }
  return { signal, onProgress };
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/** Promise.race with an abort would leave a reaction behind at every call. */
export function abortable<T>(work: T | PromiseLike<T>, signal?: AbortSignal): T | PromiseLike<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .then(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

const TURN_MILLISECONDS = 30;

/** Gives a promise to await when the event loop is due a turn. */
export type Pace = () => Promise<void> | undefined;

export function pacer(now = () => Date.now()): Pace {
  let since = now();
  const turn = async () => {
    const before = since;
    await new Promise((resume) => setTimeout(resume));
    // Those that share a pacer share its time too.
    if (since === before) since = now();
  };
  return () => (Math.abs(now() - since) < TURN_MILLISECONDS ? undefined : turn());
}
