// One whole run: the classical schemes for scale, and then each set in turn.
import { join } from 'node:path';
import { root } from '../scripts/modules.ts';
import { buildNative, TIMING } from '../scripts/native.ts';
import { bundleBytes } from './bundle-size.ts';
import type { Entry } from './catalog.ts';
import { compositeContenders } from './composite.ts';
import { CannotCount, countSets } from './counts/count.ts';
import { openGuest } from './hosts/guests.ts';
import { runShake } from './hosts/shake.ts';
import type { Recorded, SetRecord, Timings } from './record.ts';
import { type Rig, setUpRig } from './rig.ts';
import type { Plan } from './rounds.ts';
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

async function forScale(rig: Rig, stopwatch: Stopwatch) {
  const classical: Recorded['classical'] = {};
  for (const name of ['Ed25519', 'ECDSA P-256', 'RSA-2048']) {
    const contender: Contender = {
      subject: 'node-crypto',
      operations: ['keygen', 'sign', 'verify'],
      open: () => openGuest(rig.nodeGuest(), 'node-crypto', name),
    };
    classical[name] = (await timeContenders([contender], stopwatch, () => {}))['node-crypto'] ?? {};
  }
  const [shake256] = await stopwatch.time([{ run: runShake, weight: 8 }]);
  return { classical, shake256 };
}

/** In a process of its own, so that the profiler slows no timing. */
async function profiles(
  { set, large, module }: Entry,
  rig: Rig,
  timings: Timings,
  seconds: number,
) {
  const result: SetRecord['profiles'] = {};
  const guest = rig.nodeGuest();
  try {
    await guest.call('useNamed', join(root, `ts/wasm/${module.name}.simd.wasm`));
    await guest.call('open', 'simd', set);
    for (const operation of ['keygen', 'sign', 'verify'] as const) {
      if (large && operation === 'keygen') continue;
      const count = Math.ceil(seconds / (timings[operation]?.seconds ?? seconds));
      await guest.call('time', operation, count);
      result[operation] = await guest.call('profile', operation, count);
    }
    return result;
  } finally {
    await guest.end();
  }
}

/** Cold starts. Those that are compared with noble's need most, as its signature's attempts vary. */
function triesFor({ large, standard, main }: Entry): number {
  if (large) return 1;
  if (standard) return 15;
  return main ? 5 : 3;
}

async function compileAll(sets: Entry[], rig: Rig, onStep: (step: string) => void) {
  for (const { module } of sets) {
    onStep(`compiling ${module.name}`);
    await Promise.all(
      rig.backends.map((backend) => buildNative(module, backend, { main: TIMING })),
    );
  }
}

export async function run(settings: Settings): Promise<Recorded> {
  const { command, sets, counted, quick, scopeOf, onProgress } = settings;
  const stopwatch = stopwatchFor(quick);
  const rig = await setUpRig();
  try {
    const scopes = sets.map(scopeOf);
    if (scopes.some(({ browser }) => browser)) await rig.addBrowser('chromium');
    if (scopes.some(({ interfaces }) => interfaces)) await rig.addBrowser('firefox');
    await compileAll(sets, rig, (step) => onProgress(0, step));
    onProgress(0, 'node:crypto');
    const scale = await forScale(rig, stopwatch);

    const records: Recorded['sets'] = {};
    for (const [done, entry] of sets.entries()) {
      const onStep = (step: string) => onProgress(done, `${entry.set}: ${step}`);
      const scope = scopeOf(entry);
      const contenders = contendersFor(entry, rig, scope);
      const timings = await timeContenders(contenders, stopwatch, onStep);
      if (scope.brief) {
        records[entry.set] = { main: entry.main, timings, profiles: {}, starts: [] };
        continue;
      }
      onStep('kernels and cold start');
      records[entry.set] = {
        main: entry.main,
        timings,
        profiles: await profiles(entry, rig, timings['wasm-simd'] ?? {}, quick ? 0.04 : 0.08),
        starts: await measureStarts(entry, rig, quick ? 1 : triesFor(entry)),
        bundleBytes: entry.main ? await bundleBytes(entry) : undefined,
      };
    }
    const composites: Recorded['composites'] = {};
    for (const set of settings.composites) {
      const onStep = (step: string) => onProgress(sets.length, `${set}: ${step}`);
      const contenders = compositeContenders(set, rig, quick);
      composites[set] = await timeContenders(contenders, stopwatch, onStep);
    }
    const counts = await countSets(counted, (_, step) => onProgress(sets.length, step)).catch(
      (error) => {
        if (!(error instanceof CannotCount)) throw error;
        rig.notes.add(error.message);
        return undefined;
      },
    );
    return {
      command,
      date: new Date().toISOString().slice(0, 10),
      machine: rig.machine,
      unitSeconds: stopwatch.unitSeconds,
      notes: [...rig.notes],
      ...scale,
      sets: records,
      composites,
      counts,
    };
  } finally {
    await rig.close();
  }
}
