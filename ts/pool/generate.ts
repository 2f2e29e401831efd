import { engineFor, type PackedKey, unpackKey } from '../engine/transfer.ts';
import type { KeyMaker, Signer } from '../keys/signer.ts';
import { abortable, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import type { Scheduler } from './scheduler.ts';
import type { WorkerHandle } from './worker-handle.ts';

/** Has a worker make a key, from `seed` if there is one. */
export async function generateInWorker(
  scheduler: Scheduler,
  maker: KeyMaker,
  seed: Uint8Array | undefined,
  { signal, onProgress }: TaskOptions,
): Promise<Signer> {
  const engine = await engineFor(maker, { signal, onProgress });
  // The caller's signal stops the task, and so does an error in the caller's listener.
  const controller = new AbortController();
  const stop = controller.signal;
  const report = (loaded: number) => {
    try {
      if (!stop.aborted) onProgress?.({ phase: 'key', loaded, total: 1 });
    } catch (error) {
      controller.abort(error);
    }
  };
  async function generate(worker: WorkerHandle): Promise<PackedKey> {
    throwIfAborted(stop);
    const setId = worker.ensureSet(engine);
    const abort = () => worker.notify('abort', []);
    const copy = seed?.slice();
    stop.addEventListener('abort', abort);
    worker.onProgress = (loaded) => loaded < 1 && report(loaded);
    try {
      return await worker.request('generate', [setId, copy, !!onProgress], copy && [copy.buffer]);
    } finally {
      worker.onProgress = undefined;
      stop.removeEventListener('abort', abort);
    }
  }
  const made = new Promise<PackedKey>((resolve, reject) => {
    const run = (worker: WorkerHandle) => generate(worker).then(resolve, reject);
    scheduler.schedule([{ full: false, slow: true, run }]);
  }).then((key) => unpackKey(engine, key) as Promise<Signer>);
  try {
    const signer = await abortable(abortable(made, stop), signal);
    report(1);
    throwIfAborted(stop);
    return signer;
  } catch (error) {
    controller.abort(error);
    // The key may still arrive, and nobody else would wipe it.
    made.then(
      (signer) => signer.dispose(),
      () => {},
    );
    throw error;
  }
}
