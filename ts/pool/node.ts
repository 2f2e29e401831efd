import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Pool, type PoolOptions, startPool } from './pool.ts';

/** node-worker.ts, which the build writes in here, so that no bundler can leave it behind. */
declare const NODE_WORKER_SCRIPT: string;

export function createPool(options?: PoolOptions, ...rest: []): Promise<Pool> {
  return startPool(options, rest, availableParallelism(), (onReply, onDeath) => {
    // The workers need none of the main thread's flags. Those of NODE_OPTIONS still apply.
    const worker = new Worker(NODE_WORKER_SCRIPT, { eval: true, execArgv: [] });
    worker.on('message', onReply);
    worker.on('error', onDeath);
    worker.on('messageerror', onDeath);
    worker.on('exit', (code) => onDeath(`exit code ${code}`));
    return {
      port: worker,
      keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  });
}
