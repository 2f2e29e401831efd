import { type Pool, type PoolOptions, startPool } from './pool.ts';
import type { Spawn } from './worker-handle.ts';

export type { Pool, PoolOptions };

/** web-worker.ts, which the build writes in here, and into pool-worker.js. */
declare const WEB_WORKER_SCRIPT: string;

/** Each worker has a wasm memory for each set, and Chromium gives a page only about 120 in all. */
const MOST_BY_DEFAULT = 16;

let scriptUrl: string | undefined;

// Bundlers recognise exactly this form.
const fromFile = () => new Worker(new URL('./pool-worker.js', import.meta.url), { type: 'module' });

function fromBlob(): Worker {
  scriptUrl ??= URL.createObjectURL(new Blob([WEB_WORKER_SCRIPT], { type: 'text/javascript' }));
  return new Worker(scriptUrl);
}

const spawnWith =
  (create: () => Worker): Spawn =>
  (onReply, onDeath) => {
    const worker = create();
    worker.addEventListener('message', ({ data }) => onReply(data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      onDeath(event.message ?? "its script did not load: check the page's worker-src policy");
    });
    worker.addEventListener('messageerror', () => onDeath('a message could not be read'));
    return { port: worker, keepAlive() {}, terminate: () => worker.terminate() };
  };

/** Starts workers that sign and verify on other cores. */
export async function createPool(options?: PoolOptions, ...rest: []): Promise<Pool> {
  const cores = Math.min(globalThis.navigator?.hardwareConcurrency || 2, MOST_BY_DEFAULT);
  // A strict CSP allows only the file. Some bundlers leave it behind, and a CDN's is cross-origin.
  return startPool(options, rest, cores, spawnWith(fromFile)).catch(() =>
    startPool(options, rest, cores, spawnWith(fromBlob)),
  );
}
