// The same batches on one thread and on a pool of workers.
import type { BatchItem } from 'lattice-signatures';
import { createPool } from 'lattice-signatures/pool';
import { setNamed } from '../catalog.ts';
import { generatePair, ordinary } from './keys.ts';
import { reportShare, type Task } from './task.ts';

const ROUNDS = 4;
/** A batch is as many messages as one thread signs in this time. */
const BATCH_MILLISECONDS = 150;
/** Verifying is so much quicker that its batch has each signature several times. */
const VERIFY_REPEATS = 5;

/** Signatures a second. */
export type Rates = { sign: number; verify: number };

export interface Race {
  workers: number;
  batchSize: number;
  alone: Rates;
  pooled: Rates;
}

interface Runner {
  sign(messages: string[]): Uint8Array[] | Promise<Uint8Array[]>;
  verify(items: BatchItem[]): boolean[] | Promise<boolean[]>;
}

/** Signs and verifies one batch, and raises `best` to what it measured. */
async function runRound(runner: Runner, messages: string[], best: Rates): Promise<void> {
  async function timed<Result>(name: keyof Rates, work: () => Result[] | Promise<Result[]>) {
    const started = performance.now();
    const results = await work();
    best[name] = Math.max(best[name], (1000 * results.length) / (performance.now() - started));
    return results;
  }
  const signatures = await timed('sign', () => runner.sign(messages));
  const items = signatures.map((signature, i) => ({ signature, message: messages[i] }));
  const batch = Array.from({ length: VERIFY_REPEATS }, () => items).flat();
  const verdicts = await timed('verify', () => runner.verify(batch));
  if (verdicts.includes(false)) throw new Error('A signature of the batch did not verify.');
}

export async function raceCores(name: string, workers: number, task: Task): Promise<Race> {
  const pool = await createPool({ size: workers });
  try {
    const { privateKey, publicKey } = ordinary(await generatePair(setNamed(name), task));
    const oneThread: Runner = {
      sign: (messages) => messages.map((message) => privateKey.sign(message)),
      verify: (items) => publicKey.verifyBatch(items),
    };
    const allCores: Runner = {
      sign: (messages) => pool.signBatch(privateKey, messages),
      verify: (items) => pool.verifyBatch(publicKey, items),
    };

    let batchSize = 2 * workers;
    for (const end = performance.now() + BATCH_MILLISECONDS; performance.now() < end; batchSize++) {
      privateKey.sign('Warming up');
    }
    const race = {
      workers,
      batchSize,
      alone: { sign: 0, verify: 0 },
      pooled: { sign: 0, verify: 0 },
    };
    for (let round = 0; round < ROUNDS; round++) {
      reportShare(task, round, ROUNDS);
      const messages = Array.from({ length: batchSize }, (_, i) => `Round ${round}, message ${i}`);
      await runRound(oneThread, messages, race.alone);
      await runRound(allCores, messages, race.pooled);
    }
    return race;
  } finally {
    await pool.close();
  }
}
