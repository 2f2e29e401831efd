// Cold starts and peak memory, each in a process or a worker of its own.
import type { Configuration } from 'lattice-signatures';
import type { Entry } from './catalog.ts';
import type { Environment } from './environment.ts';
import type { Start } from './record.ts';
import type { Browser } from './runners/browser.ts';

type Settings = Partial<Configuration> | null;

const DERIVE = { constants: 'derive' } as const;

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

/** The middle one of `tries` starts in each way, which take turns. */
async function middleOf(ways: (() => Promise<Start>)[], tries: number): Promise<Start[]> {
  const results = ways.map((): Start[] => []);
  for (let i = 0; i < tries; i++) {
    for (const [at, way] of ways.entries()) results[at].push(await way());
  }
  return results.map((starts) => starts.sort((a, b) => a.seconds - b.seconds)[tries >> 1]);
}

/** With a large constant, one for each of its sources. */
export function startsInNode(entry: Entry, env: Environment, tries: number): Promise<Start[]> {
  const fetched = { constantsUrl: `${env.server.url}/dist/constants` };
  const settings = entry.constantFile ? [{}, fetched, DERIVE] : [null];
  const ways = settings.map((each) => () => inNode(entry, env, each));
  if (entry.hasPeers && env.packages().includes('noble')) ways.push(() => ofNoble(entry, env));
  return middleOf(ways, tries);
}

export function startsInChromium(entry: Entry, browser: Browser, tries: number): Promise<Start[]> {
  if (!entry.constantFile) return middleOf([() => inChromium(entry, browser, null)], tries);
  const fetched = () => inChromium(entry, browser, {}, true);
  const cached = () => inChromium(entry, browser, {});
  return middleOf([fetched, cached, () => inChromium(entry, browser, DERIVE)], tries);
}
