// Our side of the papers' tables: sizes, acceptance rates and times.
import { inspectSigning } from 'lattice-signatures/paper';
import { SEED_BYTES } from '../../ts/generated/abi.ts';
import type { Entry } from '../catalog.ts';
import { openGuest } from '../hosts/guests.ts';
import { setUpRig } from '../rig.ts';
import { stopwatchFor } from '../run.ts';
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
  const rig = await setUpRig();
  try {
    const sets: PaperRun['sets'] = {};
    for (const [done, entry] of entries.entries()) {
      const { set, scheme, record } = entry;
      const onStep = (step: string) => onProgress(done, `${set}: ${step}`);
      const contenders: Contender[] = [
        {
          subject: 'wasm-simd',
          operations: SINGLE,
          open: () => openGuest(rig.nodeGuest(), 'simd', set),
        },
        ...rig.backends
          .filter((name) => name !== 'scalar')
          .map((name) => native(entry, rig, name, SINGLE)),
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
      machine: rig.machine,
      unitSeconds: stopwatch.unitSeconds,
      notes: [...rig.notes],
      sets,
    };
  } finally {
    await rig.close();
  }
}
