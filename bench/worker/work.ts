// Turns a signer's calls into timed loops. No two messages that are signed are the same, and
// every verification must succeed.
import { IN_FLIGHT, LONG_MESSAGE_BYTES, MESSAGE_BYTES, type Operation } from '../record.ts';
import { looped, onWall, type Task } from '../rounds.ts';
import type { ManyKeys, Maybe, Message, Presigner, Signed, Signer, Verify } from './signer.ts';

/** Verification goes round this many signatures, or fewer if they are slow to make. */
const RING = 256;
const RING_MILLISECONDS = 30;
/** A batch of raw keys has up to this many, or fewer if they are slow to make. None recurs in it. */
const BATCH_KEYS = 2048;
const BATCH_KEYS_MILLISECONDS = 1000;

/** The fewest calls that make a fair round. Signing needs several, as its attempts vary. */
export function leastOf(operation: Operation): number {
  if (operation.endsWith('InFlight')) return 4 * IN_FLIGHT;
  if (operation === 'verifyBatchBytes') return 256;
  return /^(sign|signBytes|signAndRefill|verifyBatch)$/.test(operation) ? 16 : 1;
}

let serial = 0;

function renew(message: Message): Message {
  serial++;
  for (let i = 0; i < 4 && i < message.length; i++) message[i] = serial >>> (8 * i);
  return message;
}

// Filled, because pages that were never written are all one page to the processor's caches.
const messageOf = (bytes = MESSAGE_BYTES) => renew(new Uint8Array(bytes).fill(1));

function check(valid: boolean | Promise<boolean>): unknown {
  if (valid instanceof Promise) return valid.then(check);
  if (!valid) throw new Error('An honest signature was refused.');
}

/** At least `least` items, and up to `most` while there is time. */
async function several<Item>(
  least: number,
  most: number,
  milliseconds: number,
  make: () => Promise<Item>,
): Promise<Item[]> {
  const items: Item[] = [];
  const until = performance.now() + milliseconds;
  while (items.length < least || (items.length < most && performance.now() < until)) {
    items.push(await make());
  }
  return items;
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

/** Counts the time of `parts`. Other work comes between the filling of the store and its use. */
export function presigned(
  presigner: Presigner,
  parts: ('signing' | 'filling')[],
  clock = onWall,
): Task['run'] {
  const message = messageOf();
  const sign = clock(looped(() => presigner.sign(renew(message))));
  const fill = clock(looped(() => presigner.fill()));
  return inChunks(Math.floor(presigner.ready / 2), async (count) => {
    const signing = await sign(count);
    if (presigner.ready === 0) throw new Error('The store ran empty while it was timed.');
    const samples = { signing, filling: await fill(1) };
    return { milliseconds: parts.reduce((sum, part) => sum + samples[part].milliseconds, 0) };
  });
}

export function workOf(
  signer: Signer,
  clock = onWall,
): (operation: Operation) => Promise<Task['run']> {
  const all = signer as Required<Signer>;
  const timed = (call: () => unknown) => clock(looped(call));
  let turn = 0;

  async function signed(message = messageOf()): Promise<Signed> {
    return { signature: await (all.sign ?? all.signBytes)(message), message };
  }

  let shortOnes: Promise<Signed[]> | undefined;
  const shortRing = () => (shortOnes ??= several(16, RING, RING_MILLISECONDS, signed));

  const verifying = (verify: Verify, ring: Signed[]) => () => {
    const { signature, message } = ring[turn++ % ring.length];
    return check(verify(signature, message));
  };

  /** A round is one batch. */
  function batches<Item>(ring: Item[], verify: (items: Item[]) => Maybe<boolean[]>): Task['run'] {
    return (length) => {
      const items = Array.from({ length }, () => ring[turn++ % ring.length]);
      return timed(async () => check(!(await verify(items)).includes(false)))(1);
    };
  }

  async function underManyKeys({ signWithNewKey, verify }: ManyKeys) {
    const least = leastOf('verifyBatchBytes');
    const make = () => signWithNewKey(messageOf());
    const ring = await several(least, BATCH_KEYS, BATCH_KEYS_MILLISECONDS, make);
    return inChunks(ring.length, batches(ring, verify));
  }

  async function prepare(call: Operation): Promise<Task['run']> {
    switch (call) {
      case 'keygen':
      case 'keygenBytes':
      case 'keygenPublic':
        return timed(all[call]);
      case 'sign':
      case 'signBytes': {
        const [sign, message] = [all[call], messageOf()];
        return timed(() => sign(renew(message)));
      }
      case 'signPresigned':
        return presigned(await all[call](), ['signing'], clock);
      case 'signAndRefill':
        return presigned(await all[call](), ['signing', 'filling'], clock);
      case 'verify':
      case 'verifyBytes':
      case 'verifyPem':
        return timed(verifying(all[call], await shortRing()));
      case 'verifyLong':
        return timed(verifying(all[call], [await signed(messageOf(LONG_MESSAGE_BYTES))]));
      case 'signInFlight':
      case 'verifyInFlight': {
        const one =
          call === 'signInFlight'
            ? () => all[call](messageOf())
            : verifying(all[call], await shortRing());
        return (count) => timed(() => inFlight(one, count))(1);
      }
      case 'verifyBatch':
        return batches(await shortRing(), all.verifyBatch);
      case 'verifyBatchBytes':
        return underManyKeys(all[call]);
      default:
        throw new Error(`Only the command line can do ${call}.`);
    }
  }

  const runs = new Map<Operation, Task['run']>();
  return async (operation) => {
    const run = runs.get(operation) ?? (await prepare(operation));
    runs.set(operation, run);
    return run;
  };
}
