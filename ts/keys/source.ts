// Takes over a stream of any kind: refuses one that is used, reads it, and lets go of it.
import { invalidArgument } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { StreamSource } from './types.ts';

export interface Chunks {
  next(): Promise<{ done?: boolean; value?: unknown }>;
  /** Lets go of the source. Unless it was read to its end, that also ends it. */
  close(failed: boolean, reason?: unknown): unknown;
  total?: number;
}

/** By shape, since the source may be of another realm. */
type Shape = Partial<Blob & ReadableStream & AsyncIterable<unknown> & NodeStream>;

interface NodeStream {
  readableDidRead: boolean;
  readableEnded: boolean;
  destroyed: boolean;
  errored: unknown;
  on(event: 'error', listener: () => void): unknown;
  destroy(): unknown;
}

/** What calls have taken, since an iterator cannot be asked. */
const taken = new WeakSet<object>();

/** What is left of a used stream is not the message, and is mostly nothing. */
function claim(source: object, used: unknown): void {
  if (used || taken.has(source)) {
    throw new LatticeError(
      'INVALID_ARGUMENT',
      'The stream is locked, closed or already read. Open a new one for each call.',
    );
  }
  taken.add(source);
}

/**
 * The stream, unless it is used. The web platform tells that only by refusing it as a body. Node
 * has a flag, and a `Response` that is slow to load.
 */
function ifUnread(stream: ReadableStream): ReadableStream | undefined {
  const disturbed = Reflect.get(stream, Symbol.for('nodejs.stream.disturbed'));
  if (stream.locked || disturbed) return undefined;
  if (disturbed === false || !globalThis.Response) return stream;
  try {
    const { body } = new Response(stream);
    return stream.locked && body ? body : stream; // Bun moves a Blob's stream into the body
  } catch {
    return undefined;
  }
}

export function openSource(source: StreamSource): Chunks {
  const shape: Shape = Object(source);
  if (typeof shape.stream === 'function') return { ...read(shape.stream()), total: shape.size };
  // Not every browser iterates streams.
  if (typeof shape.getReader === 'function') {
    const unread = ifUnread(shape as ReadableStream);
    claim(shape, !unread);
    return read(unread as ReadableStream);
  }
  const iterator = shape[Symbol.asyncIterator]?.();
  if (!iterator)
    throw invalidArgument('The source', 'a Blob, ReadableStream or async iterable', source);
  const node = typeof shape.destroy === 'function' && typeof shape.on === 'function';
  const closed = shape.readableEnded || (shape.destroyed && !shape.errored);
  claim(node ? shape : iterator, shape.readableDidRead || closed);
  return {
    next: () => iterator.next(),
    close(failed) {
      if (!failed) return undefined;
      if (node) {
        // Its iterator acts only once it has begun, and then only when the stream yields.
        shape.on?.('error', () => {});
        shape.destroy?.();
      }
      return iterator.return?.();
    },
  };
}

function read(stream: ReadableStream): Chunks {
  const reader = stream.getReader();
  return {
    next: () => reader.read(),
    close(failed, reason) {
      const cancelled = failed && reader.cancel(reason);
      reader.releaseLock();
      return cancelled;
    },
  };
}
