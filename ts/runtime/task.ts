// What long operations share: progress reports, abort signals and turns for the event loop.
import { checkOptions, checkType, invalidArgument } from './arguments.ts';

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
      throw invalidArgument('signal', 'an AbortSignal', signal);
    }
    throwIfAborted(signal);
  }
  return { signal, onProgress };
}

/** Before Safari 15.4 and Chrome 98, a signal has no reason. */
const reasonOf = (signal: { reason?: unknown }) =>
  'reason' in signal ? signal.reason : new DOMException('The call was aborted.', 'AbortError');

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw reasonOf(signal);
}

// One signal may serve thousands of calls at once, and Node 20 warns of a leak at eleven listeners.
// So the calls that wait on a signal share one.
type Relay = [waiting: Set<(reason: unknown) => void>, listener: () => void];
const relays = new WeakMap<AbortSignal, Relay>();

function relayOf(signal: AbortSignal): Relay {
  const tell = () => {
    for (const reject of relay[0]) reject(reasonOf(signal));
  };
  const relay: Relay = relays.get(signal) ?? [new Set(), tell];
  relays.set(signal, relay);
  return relay;
}

/** Promise.race with an abort would leave a reaction behind at every call. */
export function abortable<T>(work: T | PromiseLike<T>, signal?: AbortSignal): T | PromiseLike<T> {
  if (!signal) return work;
  const [waiting, listener] = relayOf(signal);
  return new Promise((resolve, reject) => {
    if (waiting.add(reject).size === 1) signal.addEventListener('abort', listener);
    Promise.resolve(work)
      .then(resolve, reject)
      .then(() => {
        waiting.delete(reject);
        if (waiting.size === 0) signal.removeEventListener('abort', listener);
      });
    if (signal.aborted) reject(reasonOf(signal));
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

/** `instanceof` would miss the promises of another realm, and all where zone.js replaces the class. */
export const isPending = <T>(value: T | Promise<T>): value is Promise<T> =>
  !!(value as Partial<Promise<T>> | undefined)?.then;
