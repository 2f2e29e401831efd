// One whole run: the classical schemes for scale, and then each set in turn.
import { join } from 'node:path';
import { root } from '../scripts/modules.ts';
import { buildNative, TIMING } from '../scripts/native.ts';
import { bundleBytes } from './bundle-size.ts';
import type { Entry } from './catalog.ts';
import { compositeContenders } from './composite.ts';
import { CannotCount, countSets } from './counts/count.ts';
import { type Environment, setUpEnvironment } from './environment.ts';
import type { Recorded, SetRecord, Timings } from './record.ts';
import type { Plan } from './rounds.ts';
import { runShake } from './runners/shake.ts';
import { openWorker } from './runners/workers.ts';
import { measureStarts } from './starts.ts';
import { type Contender, contendersFor, type Scope } from './subjects.ts';
import { timeContenders } from './timings.ts';
import { Stopwatch } from './unit.ts';

export interface Settings {
  command: string;
  sets: Entry[];
  /** By name. */
  composites: string[];
  /** The sets whose instructions are counted. */
  counted: Entry[];
  quick: boolean;
  scopeOf(entry: Entry): Scope;
  onProgress(setsDone: number, step: string): void;
}

const FULL: Plan = {
  rounds: 15,
  spareRounds: 45,
  roundMilliseconds: 3,
  warmUpMilliseconds: 20,
  slowMilliseconds: 500,
};
const QUICK: Plan = {
  ...FULL,
  rounds: 7,
  spareRounds: 0,
  roundMilliseconds: 2,
  warmUpMilliseconds: 10,
};

export const stopwatchFor = (quick: boolean) => new Stopwatch(quick ? QUICK : FULL);

async function forScale(env: Environment, stopwatch: Stopwatch) {
  const classical: Recorded['classical'] = {};
  for (const name of ['Ed25519', 'ECDSA P-256', 'RSA-2048']) {
    const contender: Contender = {
      subject: 'node-crypto',
      operations: ['keygen', 'sign', 'verify'],
      open: () => openWorker(env.nodeWorker(), 'node-crypto', name),
    };
    classical[name] = (await timeContenders([contender], stopwatch, () => {}))['node-crypto'] ?? {};
  }
  const [shake256] = await stopwatch.time([{ run: runShake, weight: 8 }]);
  return { classical, shake256 };
}

/** In a process of its own, so that the profiler slows no timing. */
async function profiles(
  { set, large, module }: Entry,
  env: Environment,
  timings: Timings,
  seconds: number,
) {
  const result: SetRecord['profiles'] = {};
  const worker = env.nodeWorker();
  try {
    await worker.call('useNamed', join(root, `ts/wasm/${module.name}.simd.wasm`));
    await worker.call('open', 'simd', set);
    for (const operation of ['keygen', 'sign', 'verify'] as const) {
      if (large && operation === 'keygen') continue;
      const count = Math.ceil(seconds / (timings[operation]?.seconds ?? seconds));
      await worker.call('time', operation, count);
      result[operation] = await worker.call('profile', operation, count);
    }
    return result;
  } finally {
    await worker.end();
  }
}

/** Cold starts. Those that are compared with noble's need most, as its signature's attempts vary. */
function triesFor({ large, inRuntimes, main }: Entry): number {
  if (large) return 1;
  if (inRuntimes) return 15;
  return main ? 5 : 3;
}

async function compileAll(sets: Entry[], env: Environment, onStep: (step: string) => void) {
  for (const { module } of sets) {
    onStep(`compiling ${module.name}`);
    await Promise.all(
      env.backends.map((backend) => buildNative(module, backend, { main: TIMING })),
    );
  }
}

export async function run(settings: Settings): Promise<Recorded> {
  const { command, sets, counted, quick, scopeOf, onProgress } = settings;
  const stopwatch = stopwatchFor(quick);
  const env = await setUpEnvironment();
  try {
    const scopes = sets.map(scopeOf);
    if (scopes.some(({ browser }) => browser)) await env.addBrowser('chromium');
    if (scopes.some(({ interfaces }) => interfaces)) await env.addBrowser('firefox');
    await compileAll(sets, env, (step) => onProgress(0, step));
    onProgress(0, 'node:crypto');
    const scale = await forScale(env, stopwatch);

    const records: Recorded['sets'] = {};
    for (const [done, entry] of sets.entries()) {
      const onStep = (step: string) => onProgress(done, `${entry.set}: ${step}`);
      const scope = scopeOf(entry);
      const contenders = contendersFor(entry, env, scope);
      const timings = await timeContenders(contenders, stopwatch, onStep);
      if (scope.brief) {
        records[entry.set] = { main: entry.main, timings, profiles: {}, starts: [] };
        continue;
      }
      onStep('kernels and cold start');
      records[entry.set] = {
        main: entry.main,
        timings,
        profiles: await profiles(entry, env, timings['wasm-simd'] ?? {}, quick ? 0.04 : 0.08),
        starts: await measureStarts(entry, env, quick ? 1 : triesFor(entry)),
        bundleBytes: entry.main ? await bundleBytes(entry) : undefined,
      };
    }
    const composites: Recorded['composites'] = {};
    for (const set of settings.composites) {
      const onStep = (step: string) => onProgress(sets.length, `${set}: ${step}`);
      const contenders = compositeContenders(set, env, quick);
      composites[set] = await timeContenders(contenders, stopwatch, onStep);
    }
    const counts = await countSets(counted, (_, step) => onProgress(sets.length, step)).catch(
      (error) => {
        if (!(error instanceof CannotCount)) throw error;
        env.notes.add(error.message);
        return undefined;
      },
    );
    return {
      command,
      date: new Date().toISOString().slice(0, 10),
      machine: env.machine,
      unitSeconds: stopwatch.unitSeconds,
      notes: [...env.notes],
      ...scale,
      sets: records,
      composites,
      counts,
    };
  } finally {
    await env.close();
  }
}
