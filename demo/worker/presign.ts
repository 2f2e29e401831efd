// The wait for a signature, with and without a store of presigned work.
import { createPresigner } from 'lattice-signatures/presign';
import { workOf } from '../../bench/worker/work.ts';
import { inRounds } from './benchmark.ts';
import { ordinary, signerOf } from './keys.ts';
import { keyPair } from './signer.ts';
import type { Task } from './task.ts';

/** Milliseconds for each signature. */
export interface Waits {
  capacity: number;
  plain: number;
  presigned: number;
  /** With its share of filling the store. */
  inAll: number;
}

export async function timePresigner(task: Task): Promise<Waits> {
  const { privateKey, publicKey } = ordinary(keyPair);
  // Either way the store stays under about 30 MB.
  const capacity = publicKey.scheme.sizes.signature < 5000 ? 500 : 50;
  const presigner = await createPresigner(privateKey, { capacity, ...task });
  try {
    if (!publicKey.verify(presigner.sign('From the store'), 'From the store')) {
      throw new Error('A signature from the store did not verify.');
    }
    const store = async () => presigner;
    const work = workOf({ ...signerOf(keyPair), signPresigned: store, signAndRefill: store });
    // Each round is a mean of many signatures, and their median leaves out a disturbed one.
    const cases = [];
    for (const call of ['sign', 'signPresigned', 'signAndRefill'] as const) {
      cases.push({ run: await work(call) });
    }
    // Signing from a store is so brief that the engine is still optimising it in the first pass.
    await inRounds(cases, task);
    const [plain, presigned, inAll] = await inRounds(cases, task);
    return { capacity, plain, presigned, inAll };
  } finally {
    presigner.dispose();
  }
}
