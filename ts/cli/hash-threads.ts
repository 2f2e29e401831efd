// Hashes large files on other cores. Loaded on first use.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Engine } from '../engine/engine.ts';
import type { HashReply, HashRequest } from './hash-worker.ts';

/** hash-worker.ts, which the build writes in here. */
declare const HASH_WORKER_SCRIPT: string;

/** Each takes about 8 MB, and few disks can feed more. */
const MOST_THREADS = 4;

const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let free = Math.min(availableParallelism(), MOST_THREADS);

/** Leaves in `sponge` its state after all of the file. */
export type HashFile = (
  engine: Engine,
  sponge: Uint8Array,
  fd: number,
  onProgress: (loaded: number) => void,
) => Promise<void>;

const hashOn =
  (worker: Worker): HashFile =>
  ({ module, set: { name, index } }, sponge, fd, onProgress) =>
    new Promise<void>((resolve, reject) => {
      worker.on('error', reject).on('message', (reply: HashReply) => {
        if ('loaded' in reply) onProgress(reply.loaded);
        else if ('error' in reply) reject(reply.error);
        else resolve(sponge.set(reply.sponge));
      });
      worker.postMessage({ module, name, index, sponge, fd } satisfies HashRequest);
    }).finally(() => worker.removeAllListeners('error').removeAllListeners('message'));

/** Waits until a thread is free, and lends it to `use`. */
export async function withThread<T>(use: (hashFile: HashFile) => Promise<T>): Promise<T> {
  if (free > 0) free--;
  else await new Promise<void>((resume) => waiting.push(resume));
  let worker: Worker | undefined;
  try {
    worker = idle.pop() ?? new Worker(HASH_WORKER_SCRIPT, { eval: true, execArgv: [] });
    worker.ref();
    const result = await use(hashOn(worker));
    idle.push(worker);
    worker.unref();
    return result;
  } catch (error) {
    await worker?.terminate();
    throw error;
  } finally {
    const resume = waiting.shift();
    if (resume) resume();
    else free++;
  }
}
