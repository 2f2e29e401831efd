// Cold starts and peak memory, each in a process or a worker of its own.
import type { Configuration } from 'lattice-signatures';
import type { Entry } from './catalog.ts';
import type { Browser } from './hosts/browser.ts';
import type { Start } from './record.ts';
import type { Rig } from './rig.ts';

type Settings = Partial<Configuration> | null;

async function inNode({ entry, set }: Entry, rig: Rig, settings: Settings): Promise<Start> {
  const guest = rig.nodeGuest();
  try {
    const before = await guest.call('peakBytes');
    const start = await guest.call('start', entry, set, settings);
    return { host: 'node', ...start, peakBytes: (await guest.call('peakBytes')) - before };
  } finally {
    await guest.end();
  }
}

async function ofNoble({ set }: Entry, rig: Rig): Promise<Start> {
  const guest = rig.nodeGuest();
  try {
    return { host: 'node', peer: 'noble', ...(await guest.call('startNoble', set)) };
  } finally {
    await guest.end();
  }
}

async function inChromium(
  { entry, set }: Entry,
  browser: Browser,
  settings: Settings,
  forget = false,
) {
  const guest = browser.guest();
  try {
    if (forget) await guest.call('forgetConstants');
    const start = await guest.call('start', entry, set, settings);
    return { host: 'chromium' as const, ...start };
  } finally {
    await guest.end();
  }
}

/** The middle one of `tries` starts, for each host and each source of a large constant. */
export async function measureStarts(entry: Entry, rig: Rig, tries: number): Promise<Start[]> {
  const chromium = entry.main && !entry.large ? rig.browsers.chromium : undefined;
  const ways: (() => Promise<Start>)[] = [];
  if (entry.hasConstant) {
    const derive = { constants: 'derive' } as const;
    for (const settings of [{}, { constantsUrl: `${rig.server.url}/dist/constants` }, derive]) {
      ways.push(() => inNode(entry, rig, settings));
    }
    if (chromium) {
      ways.push(() => inChromium(entry, chromium, {}, true));
      ways.push(() => inChromium(entry, chromium, {}));
      ways.push(() => inChromium(entry, chromium, derive));
    }
  } else {
    ways.push(() => inNode(entry, rig, null));
    if (chromium) ways.push(() => inChromium(entry, chromium, null));
  }
  if (entry.standard && rig.peers.includes('noble')) ways.push(() => ofNoble(entry, rig));

  const results = ways.map((): Start[] => []);
  for (let i = 0; i < tries; i++) {
    for (const [at, way] of ways.entries()) results[at].push(await way());
  }
  return results.map((starts) => starts.sort((a, b) => a.seconds - b.seconds)[tries >> 1]);
}
