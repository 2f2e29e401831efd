// Turns a signer's calls into timed loops. No two messages that are signed are the same, and
// every verification must succeed.
import { BULK, type Call, IN_FLIGHT, MESSAGE_BYTES, type Operation } from '../record.ts';
import { looped, onWall, type Task } from '../rounds.ts';
import {
  type Keyed,
  MANY_KEYS,
  type ManyKeys,
  type Maybe,
  type Message,
  type Presigner,
  type Sign,
  type Signed,
  type Signer,
  type Verify,
} from './signer.ts';

/** Verification goes round this many signatures, or fewer if they are slow to make. */
const RING = 256;
const RING_MILLISECONDS = 30;
/** No batch of raw keys is longer, so no key recurs in one. */
const BATCH_KEYS = 2048;

let serial = 0;

function renew(message: Message): Message {
  serial++;
  for (let i = 0; i < 4 && i < message.length; i++) message[i] = serial >>> (8 * i);
  return message;
}

// Filled, because pages that were never written are all one page to the processor's caches.
const messageOf = (bytes: number) => renew(new Uint8Array(bytes).fill(1));

function check(valid: boolean | Promise<boolean>): unknown {
  if (valid instanceof Promise) return valid.then(check);
  if (!valid) throw new Error('An honest signature was refused.');
}

async function signRing(sign: Sign, bytes: number): Promise<Signed[]> {
  const ring: Signed[] = [];
  const until = performance.now() + RING_MILLISECONDS;
  const [least, most] = bytes > 1000 ? [1, 1] : [MANY_KEYS, RING];
  while (ring.length < least || (ring.length < most && performance.now() < until)) {
    const message = messageOf(bytes);
    ring.push({ signature: await sign(message, ring.length), message });
  }
  return ring;
}

/** Does `count` calls in chunks of at most `most`, and adds up their times. */
const inChunks =
  (most: number, run: Task['run']): Task['run'] =>
  async (count) => {
    let milliseconds = 0;
    for (let left = count; left > 0; left -= most) {
      milliseconds += (await run(Math.min(left, most))).milliseconds;
    }
    return { milliseconds };
  };

/** Makes `count` calls between IN_FLIGHT callers, as a busy server would. */
function inFlight(call: () => unknown, count: number): Promise<unknown> {
  let left = count;
  const caller = async () => {
    while (left-- > 0) await call();
  };
  return Promise.all(Array.from({ length: IN_FLIGHT }, caller));
}

export function workOf(
  signer: Signer,
  clock = onWall,
): (operation: Operation) => Promise<Task['run']> {
  const all = signer as Required<Signer>;
  const rings = new Map<number, Signed[]>();
  const timed = (call: () => unknown) => clock(looped(call));
  let turn = 0;

  async function ringOf(bytes: number): Promise<Signed[]> {
    const ring = rings.get(bytes) ?? (await signRing(all.sign ?? all.signBytes, bytes));
    rings.set(bytes, ring);
    return ring;
  }

  async function verifying(verify: Verify, bytes: number): Promise<() => unknown> {
    const ring = await ringOf(bytes);
    return () => {
      const at = turn++ % ring.length;
      return check(verify(ring[at].signature, ring[at].message, at));
    };
  }

  function batches<Item>(ring: Item[], verify: (items: Item[]) => Maybe<boolean[]>): Task['run'] {
    return (length) => {
      const items = Array.from({ length }, () => ring[turn++ % ring.length]);
      return timed(async () => check(!(await verify(items)).includes(false)))(1);
    };
  }

  /** A key's items lie far apart. No batch has an item twice. */
  async function underManyKeys(calls: ManyKeys, keys: number, signatures: number, bytes: number) {
    const ring = new Array<Keyed>(keys * signatures);
    for (let key = 0; key < keys; key++) {
      const messages = Array.from({ length: signatures }, () => messageOf(bytes));
      for (const [i, item] of (await calls.signWithNewKey(messages)).entries()) {
        ring[i * keys + key] = item;
      }
    }
    return inChunks(ring.length, batches(ring, calls.verify));
  }

  /** The store is filled after a chunk, so that other work comes between that and its use. */
  function presigned(presigner: Presigner, bytes: number, withFilling: boolean): Task['run'] {
    const message = messageOf(bytes);
    const signing = timed(() => presigner.sign(renew(message)));
    const filling = timed(() => presigner.fill());
    return inChunks(Math.floor(presigner.ready / 2), async (count) => {
      const signed = await signing(count);
      if (presigner.ready === 0) throw new Error('The store ran empty while it was timed.');
      const filled = await filling(1);
      return { milliseconds: signed.milliseconds + (withFilling ? filled.milliseconds : 0) };
    });
  }

  async function prepare(call: Call, bytes: number): Promise<Task['run']> {
    switch (call) {
      case 'keygen':
      case 'keygenBytes':
      case 'keygenPublic':
        return timed(all[call]);
      case 'sign':
      case 'signBytes': {
        const [sign, message] = [all[call], messageOf(bytes)];
        return timed(() => sign(renew(message), turn++));
      }
      case 'signPresigned':
      case 'signAndRefill':
        return presigned(await all[call](), bytes, call === 'signAndRefill');
      case 'verify':
      case 'verifyBytes':
      case 'verifyDer':
      case 'verifyPem':
      case 'verifyJwk':
        return timed(await verifying(all[call], bytes));
      case 'signInFlight':
      case 'verifyInFlight': {
        const one =
          call === 'signInFlight'
            ? () => all[call](messageOf(bytes), turn++)
            : await verifying(all[call], bytes);
        return (count) => timed(() => inFlight(one, count))(1);
      }
      // A round of a batch call is one batch.
      case 'signBatch':
        return (length) => {
          const messages = Array.from({ length }, () => messageOf(bytes));
          return timed(() => all.signBatch(messages))(1);
        };
      case 'verifyBatch':
        return batches(await ringOf(bytes), all.verifyBatch);
      case 'verifyBatchBytes':
        return underManyKeys(all[call], BATCH_KEYS, 1, bytes);
      case 'verifyBulk':
        return underManyKeys(all[call], BULK.keys, BULK.signatures, bytes);
    }
  }

  const runs = new Map<Operation, Task['run']>();
  return async (operation) => {
    const [call, bytes = MESSAGE_BYTES] = operation.split('@');
    const run = runs.get(operation) ?? (await prepare(call as Call, Number(bytes)));
    runs.set(operation, run);
    return run;
  };
}
