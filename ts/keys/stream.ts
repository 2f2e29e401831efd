import { toMessage } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, pacer, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import type { Hashing, Text } from './signer.ts';
import { type Chunks, openSource } from './source.ts';
import type { StreamSource } from './types.ts';

/** Longer chunks are cut, so that progress and aborts come in time. */
const PIECE_LENGTH = 1 << 20;

async function absorbAll(chunks: Chunks, absorb: (piece: Text) => number, task: TaskOptions) {
  const { signal, onProgress } = task;
  const pace = pacer();
  let loaded = 0;
  // The first half of a surrogate pair waits for the piece that has the second.
  let half = '';
  for (;;) {
    const { done, value } = await abortable(chunks.next(), signal);
    if (done) return void absorb(half);
    const chunk = toMessage(value, 'Each chunk of the stream');
    const { length } = chunk;
    let at = 0;
    do {
      if (chunk.length !== length) {
        throw new LatticeError(
          'INVALID_ARGUMENT',
          'A chunk was detached or resized while it was hashed. Leave it alone until the next is asked for.',
        );
      }
      if (typeof chunk === 'string') {
        const text = half + chunk.slice(at, at + PIECE_LENGTH);
        half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        loaded += absorb(half ? text.slice(0, -1) : text);
      } else {
        if (half) loaded += absorb(half);
        half = '';
        loaded += absorb(chunk.subarray(at, at + PIECE_LENGTH));
      }
      onProgress?.({ phase: 'message', loaded, total: chunks.total });
      const turn = pace();
      if (turn) await turn;
      at += PIECE_LENGTH;
    } while (at < length);
  }
}

/**
 * `start` reads the call's other arguments, and `checkKey` throws once the key is disposed. The
 * source is taken first, so that whatever makes the call fail also ends the source.
 */
export async function hashStream<Result>(
  source: StreamSource,
  checkKey: () => unknown,
  start: () => [Hashing<Result>, TaskOptions],
): Promise<Result> {
  const chunks = openSource(source);
  // A stalled source must not hold up the answer, and its complaints would hide the cause.
  const close = (failed: boolean, reason?: unknown) =>
    (async () => chunks.close(failed, reason))().catch(() => {});
  try {
    const [hashing, task] = start();
    const absorb = (piece: Text) => {
      throwIfAborted(task.signal);
      checkKey();
      return hashing.absorb(piece);
    };
    await absorbAll(chunks, absorb, task);
    checkKey();
    const result = hashing.finish();
    close(false);
    return result;
  } catch (error) {
    close(true, error);
    throw error;
  }
}
