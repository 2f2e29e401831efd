// Cold starts and peak memory, each in a process or a worker of its own.
import type { Configuration } from 'lattice-signatures';
import type { Entry } from './catalog.ts';
import type { Environment } from './environment.ts';
import type { Start } from './record.ts';
import type { Browser } from './runners/browser.ts';

type Settings = Partial<Configuration> | null;

async function inNode({ entry, set }: Entry, env: Environment, settings: Settings): Promise<Start> {
  const worker = env.nodeWorker();
  try {
    const before = await worker.call('peakBytes');
    const start = await worker.call('start', entry, set, settings);
    return { host: 'node', ...start, peakBytes: (await worker.call('peakBytes')) - before };
  } finally {
    await worker.end();
  }
}

async function ofNoble({ set }: Entry, env: Environment): Promise<Start> {
  const worker = env.nodeWorker();
  try {
    return { host: 'node', peer: 'noble', ...(await worker.call('startNoble', set)) };
  } finally {
    await worker.end();
  }
}

async function inChromium(
  { entry, set }: Entry,
  browser: Browser,
  settings: Settings,
  forget = false,
) {
  const worker = browser.worker();
  try {
    if (forget) await worker.call('forgetConstants');
    const start = await worker.call('start', entry, set, settings);
    return { host: 'chromium' as const, ...start };
  } finally {
    await worker.end();
  }
}

/** The middle one of `tries` starts, for each host and each source of a large constant. */
export async function measureStarts(
  entry: Entry,
  env: Environment,
  tries: number,
): Promise<Start[]> {
  const chromium = entry.main && !entry.large ? env.browsers.chromium : undefined;
  const ways: (() => Promise<Start>)[] = [];
  if (entry.constantFile) {
    const derive = { constants: 'derive' } as const;
    for (const settings of [{}, { constantsUrl: `${env.server.url}/dist/constants` }, derive]) {
      ways.push(() => inNode(entry, env, settings));
    }
    if (chromium) {
      ways.push(() => inChromium(entry, chromium, {}, true));
      ways.push(() => inChromium(entry, chromium, {}));
      ways.push(() => inChromium(entry, chromium, derive));
    }
  } else {
    ways.push(() => inNode(entry, env, null));
    if (chromium) ways.push(() => inChromium(entry, chromium, null));
  }
  if (entry.inRuntimes && env.peers.includes('noble')) ways.push(() => ofNoble(entry, env));

  const results = ways.map((): Start[] => []);
  for (let i = 0; i < tries; i++) {
    for (const [at, way] of ways.entries()) results[at].push(await way());
  }
  return results.map((starts) => starts.sort((a, b) => a.seconds - b.seconds)[tries >> 1]);
}
