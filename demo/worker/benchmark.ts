// Times the public API with the loops and the interleaved rounds of `npm run bench`.
import { configure } from 'lattice-signatures';
import { interleave, type Task as Loop, type Plan } from '../../bench/rounds.ts';
import type { Signer } from '../../bench/worker/signer.ts';
import { leastOf, workOf } from '../../bench/worker/work.ts';
import { type AnyScheme, setNamed } from '../catalog.ts';
import { type Build, ED25519, type Operation, operations, type Timing } from '../timings.ts';
import { type AnyKeyPair, generatePair, signerOf } from './keys.ts';
import { reportShare, type Task, takeTurn } from './task.ts';

// A page's clock may tick only once a millisecond, so rounds cannot be much shorter.
const PLAN: Plan = {
  rounds: 7,
  roundMilliseconds: 10,
  warmUpMilliseconds: 30,
  slowMilliseconds: 150,
};

interface Subject {
  set: string;
  build?: Build;
  /** Undefined if this browser cannot run it. */
  signer?: Signer;
}

async function lattice(scheme: AnyScheme, simd: boolean, task: Task): Promise<Signer | undefined> {
  const keygen = () => {
    configure({ simd });
    return scheme.generateKeyPair();
  };
  configure({ simd });
  const pair = await generatePair(scheme, task);
  // Without SIMD the package falls back to the scalar build, which must not be timed in its name.
  if (simd && pair.privateKey.backend !== 'simd') return undefined;
  return { keygen, ...signerOf(pair) };
}

async function ed25519(): Promise<Signer | undefined> {
  const { subtle } = crypto;
  const keygen = async () => subtle.generateKey(ED25519, false, ['sign', 'verify']);
  const pair = (await keygen().catch(() => undefined)) as CryptoKeyPair | undefined;
  if (!pair) return undefined;
  return {
    keygen,
    sign: async (message) => new Uint8Array(await subtle.sign(ED25519, pair.privateKey, message)),
    verify: (signature, message) => subtle.verify(ED25519, pair.publicKey, signature, message),
  };
}

/** The milliseconds of one call in each loop. Other calls get a turn after each round. */
export async function inRounds(loops: Loop[], task: Task): Promise<number[]> {
  const results = await interleave(loops, PLAN, (share) => {
    reportShare(task, share, 1);
    return takeTurn(task);
  });
  return results.map(({ seconds }) => 1000 * seconds);
}

async function time(subjects: Subject[], wanted: Operation[], task: Task): Promise<Timing[]> {
  const cases = [];
  for (const { set, build, signer } of subjects) {
    if (!signer) continue;
    const work = workOf(signer);
    for (const operation of wanted) {
      cases.push({ set, build, operation, run: await work(operation), least: leastOf(operation) });
    }
  }
  const times = await inRounds(cases, task);
  const timings = cases.map(({ set, build, operation }, i) => ({
    set,
    build,
    operation,
    milliseconds: times[i],
  }));
  // Rounds that a coarse clock could not see say nothing.
  return timings.filter(({ milliseconds }) => milliseconds > 0);
}

/** Both builds of a set, and Ed25519 in the same rounds. */
export async function benchmark(set: string, task: Task): Promise<Timing[]> {
  const scheme = setNamed(set);
  const subjects: Subject[] = [
    { set, build: 'wasm-simd', signer: await lattice(scheme, true, task) },
    { set, build: 'wasm-scalar', signer: await lattice(scheme, false, task) },
    { set: ED25519, signer: await ed25519() },
  ];
  return time(subjects, operations, task);
}

export const timeSigning = (pair: AnyKeyPair, task: Task) =>
  time([{ set: pair.publicKey.scheme.name, signer: signerOf(pair) }], ['sign', 'verify'], task);
