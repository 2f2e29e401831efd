import { engineFor, unpackKey } from '../engine/transfer.ts';
import type { KeyMaker, Signer } from '../keys/signer.ts';
import { abortable, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import type { Crew } from './crew.ts';

/** Has a worker make a key, from `seed` if there is one. */
export async function generateInWorker(
  crew: Crew,
  maker: KeyMaker,
  seed: Uint8Array | undefined,
  { signal, onProgress }: TaskOptions,
): Promise<Signer> {
  const engine = await engineFor(maker, { signal, onProgress });
  // The caller's signal stops the job, and so does an error in the caller's listener.
  const controller = new AbortController();
  const stop = controller.signal;
  const report = (loaded: number) => {
    try {
      if (!stop.aborted) onProgress?.({ phase: 'key', loaded, total: 1 });
    } catch (error) {
      controller.abort(error);
    }
  };
  const job = crew.run(async (member) => {
    throwIfAborted(stop);
    const set = member.supplySet(engine);
    const abort = () => member.tell('abort');
    const copy = seed?.slice();
    stop.addEventListener('abort', abort);
    member.onProgress = (loaded) => loaded < 1 && report(loaded);
    try {
      return await member.call('generate', [set, copy, !!onProgress], copy ? [copy.buffer] : []);
    } finally {
      member.onProgress = undefined;
      stop.removeEventListener('abort', abort);
    }
  });
  const made = job.then((parcel) => unpackKey(engine, parcel) as Promise<Signer>);
  try {
    const signer = await abortable(abortable(made, stop), signal);
    report(1);
    throwIfAborted(stop);
    return signer;
  } catch (error) {
    controller.abort(error);
    made.then(
      (signer) => signer.dispose(),
      () => {},
    );
    throw error;
  }
}
