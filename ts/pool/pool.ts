import {
  type Inside,
  inside,
  type KeyPair,
  type PrivateKey,
  type PublicKey,
  pairOf,
  type Scheme,
} from '../keys/keys.ts';
import {
  contextOf,
  isHedged,
  messageOf,
  readBatch,
  SIGN_OPTIONS,
  VERIFY_OPTIONS,
} from '../keys/options.ts';
import { readGenerating, setOf } from '../keys/scheme.ts';
import type { BatchItem, GenerateOptions, SignOptions, VerifyOptions } from '../keys/types.ts';
import { type Bytes, checkOptions, invalid, type Message } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, checkTask, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import { Crew } from './crew.ts';
import { generateInWorker } from './generate.ts';
import type { Member, Spawn } from './member.ts';
import { type Packed, pack, recycle, unpack } from './packing.ts';

type Abortable = Pick<TaskOptions, 'signal'>;

export interface PoolOptions {
  /** The number of workers, at most 256. Default: one for each core. */
  size?: number;
  /** How many calls may be unanswered at once; a batch is one. Default 65,536. */
  maxQueue?: number;
}

const MAX_SIZE = 256;
/** A batch is cut into at most about this many pieces for each worker. */
const FINEST_CUT = 16;
/** No piece has more items than this, so that its buffers stay small. */
const MAX_PIECE = 2048;

/** Signs and verifies on several cores, with the same keys and results as the calls on a key. */
export class Pool {
  readonly size: number;
  readonly #crew: Crew;
  readonly #maxQueue: number;
  readonly #calls = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(crew: Crew, maxQueue: number) {
    this.size = crew.size;
    this.#crew = crew;
    this.#maxQueue = maxQueue;
  }

  /** Runs `start` at once, so that it copies its arguments before the caller can change them. */
  async #admit<T>(start: () => Promise<T>): Promise<T> {
    if (this.#closing) {
      throw new LatticeError('POOL_CLOSED', 'This pool is closed. Make another with createPool.');
    }
    if (this.#calls.size >= this.#maxQueue) {
      throw new LatticeError(
        'POOL_FULL',
        `The pool already has ${this.#maxQueue} calls to answer. Await some of them, use a batch, or raise maxQueue.`,
      );
    }
    const call = start();
    this.#calls.add(call);
    try {
      return await call;
    } finally {
      this.#calls.delete(call);
    }
  }

  /** Large pieces go first and small ones last, so that the workers finish together. */
  async #spread<Item, Result>(
    key: () => Inside,
    items: Item[],
    signal: AbortSignal | undefined,
    partsOf: (piece: Item[]) => Parameters<typeof pack>[0],
    work: (member: Member, id: number, parts: Packed) => Promise<Result[]>,
  ): Promise<Result[]> {
    const least = items.length / (FINEST_CUT * this.size);
    const jobs: Promise<Result[]>[] = [];
    try {
      for (let at = 0; at < items.length; ) {
        const share = Math.max(least, (items.length - at) / (2 * this.size));
        const piece = items.slice(at, at + Math.min(MAX_PIECE, Math.ceil(share)));
        const parts = pack(partsOf(piece));
        const job = async (member: Member) => {
          throwIfAborted(signal);
          const id = member.sendKey(key);
          return work(member, typeof id === 'number' ? id : await id, parts);
        };
        jobs.push(this.#crew.run(job));
        at += piece.length;
      }
    } finally {
      // Unless it is aborted, a call is over only when none of its pieces is still running.
      await abortable(Promise.allSettled(jobs), signal);
    }
    return (await Promise.all(jobs)).flat() as Result[];
  }

  generateKeyPair(scheme: Scheme, options?: GenerateOptions, ...rest: []): Promise<KeyPair> {
    return this.#admit(async () => {
      const set = setOf(scheme);
      const { seed, task } = readGenerating(set, options, rest);
      const copy = seed && new Uint8Array(seed);
      try {
        return pairOf(scheme, set, await generateInWorker(this.#crew, set.maker, copy, task));
      } finally {
        copy?.fill(0);
      }
    });
  }

  async sign(
    privateKey: PrivateKey,
    message: Message,
    options?: SignOptions & Abortable,
    ...rest: []
  ): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.signBatch(privateKey, [message], options, ...rest))[0];
  }

  signBatch(
    privateKey: PrivateKey,
    messages: readonly Message[],
    options?: SignOptions & Abortable,
    ...rest: []
  ): Promise<Uint8Array<ArrayBuffer>[]> {
    return this.#admit(() => {
      const { signal } = checkTask(options, [...SIGN_OPTIONS, 'signal'], rest);
      if (!Array.isArray(messages)) throw invalid('The messages', 'an array', messages);
      const key = () => inside(privateKey, 'private');
      const { set } = key();
      const hedged = isHedged(set, options);
      const context = contextOf(options);
      return this.#spread(
        key,
        Array.from(messages, messageOf),
        signal,
        (piece) => [context, ...piece],
        async (member, id, parts) => {
          const size = set.sizes.signature;
          const all = await member.call('sign', [id, parts, hedged, size], [parts.bytes.buffer]);
          return unpack(all).map((signature) => signature.slice());
        },
      );
    });
  }

  async verify(
    publicKey: PublicKey,
    signature: Bytes,
    message: Message,
    options?: VerifyOptions & Abortable,
    ...rest: []
  ): Promise<boolean> {
    return (await this.verifyBatch(publicKey, [{ signature, message }], options, ...rest))[0];
  }

  /** `context` is that of the items that have none of their own. */
  verifyBatch(
    publicKey: PublicKey,
    items: readonly BatchItem[],
    options?: VerifyOptions & Abortable,
    ...rest: []
  ): Promise<boolean[]> {
    return this.#admit(() => {
      const { signal } = checkTask(options, [...VERIFY_OPTIONS, 'signal'], rest);
      const key = () => inside(publicKey, 'public');
      const size = key().set.sizes.signature;
      return this.#spread(
        key,
        readBatch(items, contextOf(options)),
        signal,
        (piece) => {
          const parts = [];
          for (const { signature, message, context } of piece) {
            parts.push(signature.length <= size ? signature : undefined, message, context);
          }
          return parts;
        },
        async (member, id, parts) => {
          const sent = [parts.bytes.buffer];
          const { verdicts, buffer } = await member.call('verify', [id, parts], sent);
          recycle(buffer);
          return verdicts;
        },
      );
    });
  }

  /** Refuses new calls, answers those already made, wipes the workers' keys and ends them. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#calls).then(() => this.#crew.stop());
    return this.#closing;
  }
}

function checkCount(value: number, name: string, most: number): void {
  if (!Number.isInteger(value) || value < 1 || value > most) {
    throw invalid(name, `a whole number from 1 to ${most}`, value);
  }
}

/** @internal */
export async function startPool(
  options: PoolOptions | undefined,
  rest: [],
  cores: number,
  spawn: Spawn,
): Promise<Pool> {
  checkOptions(options, ['size', 'maxQueue'], rest);
  const { size = Math.min(cores, MAX_SIZE), maxQueue = 65536 } = options ?? {};
  checkCount(size, 'size', MAX_SIZE);
  checkCount(maxQueue, 'maxQueue', 2 ** 23);
  const crew = new Crew(size, spawn);
  await crew.start();
  return new Pool(crew, maxQueue);
}
