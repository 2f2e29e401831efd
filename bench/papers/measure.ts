// Our side of the papers' tables: sizes, acceptance rates and times.
import { inspectSigning } from 'lattice-signatures/paper';
import { SEED_BYTES } from '../../ts/generated/abi.ts';
import type { Entry } from '../catalog.ts';
import { setUpEnvironment } from '../environment.ts';
import { CALLS } from '../record.ts';
import type { OnProgress } from '../run.ts';
import { inNode, native } from '../subjects.ts';
import { planFor, timeContenders } from '../timings.ts';
import { keyAcceptance } from './key-acceptance.ts';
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
  onProgress: OnProgress,
): Promise<PaperRun> {
  const env = await setUpEnvironment();
  try {
    const sets: PaperRun['sets'] = {};
    for (const [done, entry] of entries.entries()) {
      const { set, scheme, record } = entry;
      onProgress(done, entries.length, set);
      const backends = env.backends().filter((name) => name !== 'scalar');
      const contenders = [
        inNode(set, env, 'wasm-simd', CALLS, 'simd'),
        ...backends.map((name) => native(entry, env, name, CALLS)),
      ];
      const timings = await timeContenders(contenders, planFor(quick));
      // GPV has no rate: its signer all but never starts again.
      const rejects = (record.scheme.derive().acceptance ?? 1) < 1;
      sets[set] = {
        sizes: [scheme.sizes.publicKey, SEED_BYTES, scheme.sizes.signature],
        acceptance: rejects
          ? await acceptanceOf(entry, quick ? ATTEMPTS / 10 : ATTEMPTS)
          : undefined,
        keyAcceptance: keyAcceptance(record.scheme),
        strength: { today: scheme.security.coreSvpBits, claimed: scheme.security.claimedBits },
        timings,
      };
    }
    return { machine: env.machine, notes: [...env.notes], sets };
  } finally {
    env.close();
  }
}
