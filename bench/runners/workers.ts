// Starts workers in Node, and calls them wherever they are.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from '../../scripts/modules.ts';
import type { Operation } from '../record.ts';
import type { Sample } from '../rounds.ts';
import type { NodeService } from '../worker/node.ts';
import type { Reply, Request, Service } from '../worker/service.ts';

/** One subject, opened on one set. */
export interface Runner {
  calls: Operation[];
  /** A set whose keys take seconds is timed by this one. */
  firstKey?: Sample;
  time(operation: Operation, count: number): Promise<Sample>;
  end(): Promise<unknown>;
}

type Methods = Record<string, (...args: never[]) => unknown>;

export interface BenchWorker<Offered extends Methods = Service> {
  call<Name extends keyof Offered & string>(
    method: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>>;
  end(): Promise<unknown>;
}

export function workerClient<Offered extends Methods>(
  exchange: (request: Request) => Promise<Reply>,
  end: () => Promise<unknown>,
): BenchWorker<Offered> {
  return {
    async call(method, ...args) {
      const { result, error } = await exchange({ method, args });
      if (error !== undefined) throw new Error(`${method} ${args.join(' ')}: ${error}`);
      return result as never;
    },
    end,
  };
}

/** As plain JavaScript, so that no loader runs beside what is timed. */
export async function bundleWorkers(folder: string): Promise<void> {
  await build({
    entryPoints: ['node', 'browser', 'page'].map((name) => join(root, `bench/worker/${name}.ts`)),
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
}

export function nodeWorker(folder: string): BenchWorker<NodeService> {
  const options = { cwd: root, execArgv: ['--no-warnings'] };
  const child = fork(join(folder, 'node.js'), options);
  const ended = once(child, 'exit');
  let settle = (_: Reply) => {};
  child.on('message', (reply: Reply) => settle(reply));
  child.on('exit', (code, signal) =>
    settle({ error: `The process ended with ${signal ?? code}.` }),
  );
  return workerClient(
    (request) =>
      new Promise((resolve, reject) => {
        settle = resolve;
        child.send(request, (error) => error && reject(error));
      }),
    async () => child.kill() && ended,
  );
}

export async function openWorker(
  worker: BenchWorker,
  implementation: string,
  set: string,
): Promise<Runner | undefined> {
  const opened = await worker.call('open', implementation, set);
  if (!opened) return void (await worker.end());
  return { ...opened, time: (...args) => worker.call('time', ...args), end: worker.end };
}
