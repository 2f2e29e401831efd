// A store of presigned work for the visitor to sign from, and the wait with and without one.
import { createPresigner, type Presigner } from 'lattice-signatures/presign';
import { presigned, workOf } from '../../bench/worker/work.ts';
import { inRounds } from './benchmark.ts';
import { ordinary, signerOf } from './keys.ts';
import { keyPair } from './signer.ts';
import type { Task } from './task.ts';

let store: Presigner;

/** Resolves to about how many signatures are in store. */
export async function fillStore(capacity: number, task: Task): Promise<number> {
  if (store) await store.fill(task);
  else store = await createPresigner(ordinary(keyPair).privateKey, { capacity, ...task });
  return store.ready;
}

/** A signature, and about how many were in store before it and after. */
export interface Drawn {
  message: string;
  before: number;
  after: number;
}

const LATEST_COUNT = 4;
const drawn: Drawn[] = [];

/** The latest signatures, this one first: a quick second press drops the answer to the first. */
export function signFromStore(): Drawn[] {
  const [message, before] = [`Message ${drawn.length + 1}`, store.ready];
  if (!ordinary(keyPair).publicKey.verify(store.sign(message), message)) {
    throw new Error('A signature from the store did not verify.');
  }
  drawn.unshift({ message, before, after: store.ready });
  return drawn.slice(0, LATEST_COUNT);
}

/** Milliseconds for each signature. */
export interface Waits {
  plain: number;
  fromStore: number;
  filling: number;
}

/** With a larger store of its own, so that the visitor's keeps its count. */
export async function timePresigner(task: Task): Promise<Waits> {
  const { privateKey } = ordinary(keyPair);
  // Either way the store stays under about 30 MB.
  const capacity = privateKey.scheme.sizes.signature < 5000 ? 500 : 50;
  const presigner = await createPresigner(privateKey, { capacity, ...task });
  try {
    const loops = [
      { run: await workOf(signerOf(keyPair))('sign') },
      { run: presigned(presigner, ['signing']) },
      { run: presigned(presigner, ['filling']) },
    ];
    // Signing from a store is so brief that the engine is still optimising it in the first pass.
    await inRounds(loops, task);
    const [plain, fromStore, filling] = await inRounds(loops, task);
    return { plain, fromStore, filling };
  } finally {
    presigner.dispose();
  }
}
