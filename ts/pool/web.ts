import { type Pool, type PoolOptions, startPool } from './pool.ts';
import type { Spawn } from './worker-handle.ts';

export type { Pool, PoolOptions };

/** web-worker.ts, which the build writes in here, and into pool-worker.js. */
declare const WEB_WORKER_SCRIPT: string;

interface TrustedTypePolicy {
  createScriptURL(url: string): string;
}
declare const trustedTypes: {
  createPolicy(name: string, rules: TrustedTypePolicy): TrustedTypePolicy;
};

/** Each worker has a wasm memory for each set, and Chromium gives a page only about 120 in all. */
const MOST_BY_DEFAULT = 16;
const POLICY_NAME = 'lattice-signatures';

let policy: TrustedTypePolicy | undefined;
let blobUrl: string | undefined;

/** Our policy passes any address, which is safe because it sees only the two below. */
function createPolicy(): TrustedTypePolicy {
  const rules = { createScriptURL: (url: string) => url };
  try {
    return trustedTypes.createPolicy(POLICY_NAME, rules);
  } catch {
    return rules; // the browser has no Trusted Types, or the page may have a default policy
  }
}

function workerAt(url: string, options?: WorkerOptions): Worker {
  policy ??= createPolicy();
  try {
    return new Worker(policy.createScriptURL(url), options);
  } catch (error) {
    if (!/Trusted/.test(`${error}`)) throw error;
    throw new Error(`the page's trusted-types directive must allow ${POLICY_NAME}`);
  }
}

// Bundlers copy a file that is named in exactly this form.
const fromFile = () =>
  workerAt(new URL('./pool-worker.js', import.meta.url).href, { type: 'module' });

function fromBlob(): Worker {
  blobUrl ??= URL.createObjectURL(new Blob([WEB_WORKER_SCRIPT], { type: 'text/javascript' }));
  return workerAt(blobUrl);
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
