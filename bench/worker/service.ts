// Each implementation of each set is timed in a worker of its own, a Node process or a Web Worker,
// so that no other code shapes what its engine optimises. It loads the package only when asked to.
import type * as Main from 'lattice-signatures';
import type { Operation, Start } from '../record.ts';
import { looped, onWall } from '../rounds.ts';
import type { Load, Open, Signer } from './signer.ts';
import type { workOf } from './work.ts';

export interface Request {
  method: string;
  args: unknown[];
}
export interface Reply {
  result?: unknown;
  error?: string;
}

export function createService(
  load: Load,
  loadOthers?: () => Promise<Record<string, Open>>,
  oneThread = onWall,
) {
  let work: ReturnType<typeof workOf>;
  return {
    /** Gives the calls on offer and the time to the first key, or null if there are none. */
    async open(implementation: string, set: string) {
      const known: Record<string, Open> = {
        ...(await import('./signer.ts')).ours,
        ...(await import('./subtle.ts')).subtle,
        ...(await import('./composite.ts')).composite,
        ...(await loadOthers?.()),
      };
      let signer: Signer | undefined;
      const opening = looped(async () => {
        signer = await known[implementation](set, load);
      });
      // A pool waits for its workers, and a classical half for the runtime's threads. What they
      // are compared with needs the same clock.
      const clock = /^(pool|one-thread|composite)/.test(implementation) ? onWall : oneThread;
      const firstKey = await clock(opening)(1);
      if (!signer) return null;
      work = (await import('./work.ts')).workOf(signer, clock);
      return { calls: Object.keys(signer) as Operation[], firstKey };
    },

    time: async (operation: Operation, count: number) => (await work(operation))(count),

    /** In a new worker: from the import to the first signature. */
    async start(entry: string, set: string, configuration: Partial<Main.Configuration> | null) {
      const seen: Omit<Start, 'host' | 'seconds'> = {};
      const began = performance.now();
      const seconds = () => (performance.now() - began) / 1000;
      const onProgress = ({ phase, source }: Main.Progress) => {
        if (phase === 'constants') seen.source = source;
        else seen.constantSeconds ??= seconds();
      };
      if (Object.keys(configuration ?? {}).length > 0)
        (await load<typeof Main>('index')).configure({ ...configuration });
      const exports = await load<Record<string, Record<string, unknown>>>(entry);
      const schemes = Object.values(exports.paperSchemes ?? exports) as Main.Scheme[];
      const [scheme] = schemes.filter(({ name }) => name === set);
      const { privateKey } = await scheme.generateKeyPair(configuration ? { onProgress } : {});
      privateKey.sign('hello');
      return { seconds: seconds(), ...seen };
    },

    async forgetConstants() {
      for (const name of await caches.keys()) await caches.delete(name);
    },
  };
}

export type Service = ReturnType<typeof createService>;

export async function answer(service: object, { method, args }: Request): Promise<Reply> {
  try {
    return { result: await Reflect.get(service, method)(...args) };
  } catch (error) {
    return { error: String(error) };
  }
}
