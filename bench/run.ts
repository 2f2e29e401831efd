// One run of the benchmark, as a list of steps.
import { join } from 'node:path';
import { root } from '../scripts/modules.ts';
import { bundleBytes } from './bundle-size.ts';
import type { Entry } from './catalog.ts';
import { type Environment, setUpEnvironment } from './environment.ts';
import type { Group } from './groups.ts';
import { BROWSERS, CALLS, type Operation, type Recorded, type SetRecord } from './record.ts';
import type { Browser } from './runners/browser.ts';
import { cratesWith } from './runners/crates.ts';
import { startsInChromium, startsInNode } from './starts.ts';
import * as subjects from './subjects.ts';
import { planFor, timeContenders } from './timings.ts';

export interface Settings {
  command: string;
  sets: Entry[];
  /** By name. */
  composites: string[];
  /** The sets were named, so each gets all that can be timed. */
  named: boolean;
  groups: Group[];
  calls?: Operation[];
  quick: boolean;
  slow: boolean;
}

export type OnProgress = (done: number, total: number, step: string) => void;
type Step = [title: string, work: () => Promise<unknown>];

/** Unless sets are named, these stand for the rest. */
const POOL_SETS = ['ML-DSA-65', 'Falcon-512'];
const COMMAND_SET = 'ML-DSA-65';

/**
 * Some lists need longer rounds: a core that has idled is slow at first, a browser's clock is coarse,
 * and the JavaScript round a wait takes long to be optimised.
 */
const STRETCH = { pool: 5, command: 5, browser: 2, composite: 3 };

/** In a process of its own, so that the profiler slows no timing. */
async function profiles({ set, large, module }: Entry, env: Environment, settings: Settings) {
  const milliseconds = settings.quick ? 40 : 200;
  const result: SetRecord['profiles'] = {};
  const worker = env.nodeWorker();
  try {
    await worker.call('useNamed', join(root, `ts/wasm/${module.name}.simd.wasm`));
    const offered = (await worker.call('open', 'simd', set))?.calls ?? [];
    for (const operation of settings.calls ?? CALLS) {
      if (!offered.includes(operation) || (large && operation.startsWith('keygen'))) continue;
      let count = 1;
      while ((await worker.call('time', operation, count)).milliseconds < milliseconds / 2) {
        count *= 2;
      }
      result[operation] = await worker.call('profile', operation, count);
    }
    return result;
  } finally {
    await worker.end();
  }
}

/** The steps fill `run` in. `browsers` has those that are open. */
function stepsOf(settings: Settings, env: Environment, run: Recorded, browsers: Browser[]): Step[] {
  const { sets, named, groups, calls, quick, slow } = settings;
  const steps: Step[] = [];
  const wants = (group: Group) => groups.includes(group);
  const time = (contenders: subjects.Contender[], stretch?: number) =>
    timeContenders(contenders, planFor(quick, stretch), calls);
  // A padded set is as fast as its plain one.
  const thorough = ({ set, main, large }: Entry) =>
    named || (slow && large) || (main && !set.includes('padded'));
  const affordable = (entry: Entry) => thorough(entry) && (slow || !entry.large);
  // Those that are compared with noble's need most, as its signature's attempts vary.
  const tries = ({ large, inRuntimes }: Entry) => (quick || large ? 1 : inRuntimes ? 15 : 3);

  if (wants('native') && sets.some(({ set }) => cratesWith(set).length > 0)) {
    steps.push(['building the crates, which takes minutes the first time', env.crates]);
  }
  for (const entry of sets) {
    const record: SetRecord = { main: entry.main, timings: {}, profiles: {}, starts: [] };
    run.sets[entry.set] = record;
    const add = (title: string, work: () => Promise<Partial<SetRecord>>) =>
      steps.push([`${entry.set}: ${title}`, async () => Object.assign(record, await work())]);
    const addTimings = (title: string, work: () => ReturnType<typeof time>) =>
      add(title, async () => ({ timings: { ...record.timings, ...(await work()) } }));

    const scalar = affordable(entry) && !(quick && entry.constantFile);
    const scope = { groups, thorough: thorough(entry), scalar };
    addTimings('one thread', () => time(subjects.onOneThread(entry, env, scope)));
    if (wants('pool') && affordable(entry) && (named || POOL_SETS.includes(entry.set))) {
      addTimings('the pool', () => time(subjects.onPool(entry, env), STRETCH.pool));
    }
    if (
      wants('command') &&
      entry.main &&
      affordable(entry) &&
      (named || entry.set === COMMAND_SET)
    ) {
      // However long a command takes, it is timed in several rounds.
      const plan = { ...planFor(quick, STRETCH.command), slowMilliseconds: Infinity };
      addTimings('the command', () =>
        timeContenders(subjects.onCommandLine(entry, env), plan, calls),
      );
    }
    if (wants('profile') && affordable(entry)) {
      add('kernels', async () => ({ profiles: await profiles(entry, env, settings) }));
    }
    if (wants('start') && thorough(entry)) {
      add('cold start', async () => ({
        starts: await startsInNode(entry, env, tries(entry)),
        bundleBytes: entry.main ? await bundleBytes(entry) : undefined,
      }));
    }
  }

  for (const set of wants('node') ? settings.composites : []) {
    const work = async () => {
      run.composites[set] = await time(subjects.ofComposite(set, env), STRETCH.composite);
    };
    steps.push([set, work]);
  }
  for (const name of wants('packages') && !named ? ['Ed25519', 'ECDSA P-256', 'RSA-2048'] : []) {
    const work = async () => {
      const timings = await time([subjects.inNode(name, env, 'node-crypto', CALLS)]);
      run.classical[name] = timings['node-crypto'] ?? {};
    };
    steps.push([name, work]);
  }

  // One browser at a time, and none while anything else is timed.
  for (const name of BROWSERS.filter(wants)) {
    const start = async () => {
      await browsers.pop()?.close();
      const browser = await env.browser(name);
      if (browser) browsers.push(browser);
    };
    steps.push([`starting ${name}`, start]);
    for (const entry of sets.filter(affordable)) {
      const work = async () => {
        const [browser] = browsers;
        if (!browser) return;
        const { timings, starts } = run.sets[entry.set];
        const contenders = subjects.inBrowser(entry, env, name, browser);
        Object.assign(timings, await time(contenders, STRETCH.browser));
        if (name !== 'chromium' || !wants('start')) return;
        starts.push(...(await startsInChromium(entry, browser, Math.min(5, tries(entry)))));
      };
      steps.push([`${entry.set}: ${name}`, work]);
    }
  }
  return steps;
}

export async function run(settings: Settings, onProgress: OnProgress): Promise<Recorded> {
  const env = await setUpEnvironment();
  const browsers: Browser[] = [];
  const recorded: Recorded = {
    command: settings.command,
    date: new Date().toISOString().slice(0, 10),
    machine: env.machine,
    notes: [],
    classical: {},
    sets: {},
    composites: {},
  };
  if (!settings.slow && settings.sets.some(({ large }) => large)) {
    env.notes.add(
      "Sets with keys over 10 MB were left out of the scalar builds and browsers, and the papers' ones of the native builds: see `--slow`.",
    );
  }
  try {
    const steps = stepsOf(settings, env, recorded, browsers);
    for (const [done, [title, work]] of steps.entries()) {
      onProgress(done, steps.length, title);
      await work();
    }
    return { ...recorded, notes: [...env.notes] };
  } finally {
    await browsers.pop()?.close();
    env.close();
  }
}
