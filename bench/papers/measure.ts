// Our side of the papers' tables: sizes, acceptance rates and times.
import { inspectSigning } from 'lattice-signatures/paper';
import { SEED_BYTES } from '../../ts/generated/abi.ts';
import type { Entry } from '../catalog.ts';
import { setUpEnvironment } from '../environment.ts';
import { stopwatchFor } from '../run.ts';
import { openWorker } from '../runners/workers.ts';
import { type Contender, native, SINGLE } from '../subjects.ts';
import { timeContenders } from '../timings.ts';
import type { Acceptance, PaperRun } from './report.ts';

/** For a standard error of about 0.002. */
const ATTEMPTS = 40000;

async function acceptanceOf({ scheme }: Entry, least: number): Promise<Acceptance> {
  const { privateKey } = await scheme.generateKeyPair();
  let [signatures, attempts] = [0, 0];
  while (attempts < least) attempts += inspectSigning(privateKey, `${signatures++}`).attempts;
  return { signatures, attempts };
}

export async function measureForPapers(
  entries: Entry[],
  quick: boolean,
  onProgress: (done: number, step: string) => void,
): Promise<PaperRun> {
  const stopwatch = stopwatchFor(quick);
  const env = await setUpEnvironment();
  try {
    const sets: PaperRun['sets'] = {};
    for (const [done, entry] of entries.entries()) {
      const { set, scheme, record } = entry;
      const onStep = (step: string) => onProgress(done, `${set}: ${step}`);
      const contenders: Contender[] = [
        {
          subject: 'wasm-simd',
          operations: SINGLE,
          open: () => openWorker(env.nodeWorker(), 'simd', set),
        },
        ...env.backends
          .filter((name) => name !== 'scalar')
          .map((name) => native(entry, env, name, SINGLE)),
      ];
      const timings = await timeContenders(contenders, stopwatch, onStep);
      onStep('acceptance');
      // GPV has no rate: its signer all but never starts again.
      const rejects = (record.scheme.derive().acceptance ?? 1) < 1;
      sets[set] = {
        sizes: [scheme.sizes.publicKey, SEED_BYTES, scheme.sizes.signature],
        acceptance: rejects
          ? await acceptanceOf(entry, quick ? ATTEMPTS / 10 : ATTEMPTS)
          : undefined,
        timings,
      };
    }
    return {
      machine: env.machine,
      unitSeconds: stopwatch.unitSeconds,
      notes: [...env.notes],
      sets,
    };
  } finally {
    await env.close();
  }
}
