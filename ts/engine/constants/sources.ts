// The places that a copy of a large constant can come from. None of them is trusted.
import { abortable, type ConstantSource, throwIfAborted } from '../../runtime/task.ts';

export const CACHE_NAME = 'lattice-signatures';

export interface Source {
  name: ConstantSource;
  /** Undefined if the source has no copy. */
  open(signal: AbortSignal): Promise<ReadableStream<Uint8Array> | undefined>;
  /** Told of a sound copy from a later source, or a derived one. */
  keep?(bytes: Uint8Array<ArrayBuffer>): Promise<unknown>;
  /** Told that the copy was not usable. */
  drop?(): Promise<unknown>;
}

function packageFile(url: URL): Source {
  return {
    name: 'package',
    async open(signal) {
      // Not an import, so that no bundler meets a Node module.
      const files = globalThis.process.getBuiltinModule('node:fs/promises');
      const file = await files.open(url);
      signal.addEventListener('abort', () => file.close().catch(() => {}));
      if (signal.aborted) return void (await file.close());
      // One small buffer serves every read: the stream pulls only when its last chunk is used up.
      const buffer = new Uint8Array(1 << 19);
      const pull = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
        const { bytesRead } = await file.read(buffer, 0, buffer.length);
        if (bytesRead > 0) controller.enqueue(buffer.subarray(0, bytesRead));
        else controller.close();
      };
      return new ReadableStream({ pull }, { highWaterMark: 0 });
    },
  };
}

/** In the order to try them. Each throws where the platform lacks what it needs. */
export function sourcesOf(url: URL): Source[] {
  if (url.protocol === 'file:') return [packageFile(url)];
  const cache = () => caches.open(CACHE_NAME);
  const cached: Source = {
    name: 'cached',
    open: async () => (await (await cache()).match(url.href))?.body ?? undefined,
    keep: async (bytes) => (await cache()).put(url.href, new Response(bytes)),
    drop: async () => (await cache()).delete(url.href),
  };
  const fetched: Source = {
    name: 'fetched',
    async open(signal) {
      // The HTTP cache would keep a body that then fails its check.
      const response = await fetch(url, { signal, cache: 'no-store' });
      return (response.ok && response.body) || undefined;
    },
  };
  return [cached, fetched];
}

/**
 * Runs `step` with a signal that fires when `outer` does, after `milliseconds`, and at the end. Any
 * failure gives undefined.
 */
export async function attempt<T>(
  outer: AbortSignal,
  milliseconds: number,
  step: (signal: AbortSignal) => Promise<T> | undefined,
): Promise<T | undefined> {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, milliseconds);
  outer.addEventListener('abort', stop);
  try {
    throwIfAborted(outer);
    return await abortable(step(controller.signal), controller.signal);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', stop);
    stop();
  }
}

/** True if the stream fills `target` exactly. Writes nothing once `signal` has fired. */
export async function readInto(
  target: Uint8Array,
  stream: ReadableStream<Uint8Array>,
  signal: AbortSignal,
  report: (loaded: number) => void,
): Promise<boolean> {
  const reader = stream.getReader();
  let loaded = 0;
  try {
    for (;;) {
      const { done, value } = await abortable(reader.read(), signal);
      throwIfAborted(signal);
      if (done) return loaded === target.length;
      if (loaded + value.length > target.length) return false;
      target.set(value, loaded);
      loaded += value.length;
      report(loaded);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
