import { engineFor, engineIfReady, engineOf, isFirstUse } from '../engine/transfer.ts';
import { readBatch, readMessages } from '../keys/batch.ts';
import { type Group, groupByKey } from '../keys/keyed-batch.ts';
import {
  inside,
  type KeyedBatchItem,
  type KeyPair,
  PrivateKey,
  PublicKey,
  pairOf,
  type Scheme,
} from '../keys/keys.ts';
import {
  contextOf,
  messageOf,
  SIGN_OPTIONS,
  signingOptions,
  toSignature,
  trimSignature,
  VERIFY_OPTIONS,
} from '../keys/options.ts';
import { isScheme, readGenerating, setOf } from '../keys/scheme.ts';
import type { KeySet } from '../keys/set.ts';
import type { Signed } from '../keys/signer.ts';
import type { BatchItem, GenerateOptions, SignOptions, VerifyOptions } from '../keys/types.ts';
import { type Bytes, checkOptions, invalid, type Message } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, checkTask, isPending, type TaskOptions } from '../runtime/task.ts';
import { type Batch, gather, type Run, sendInPieces, sendWithOthers } from './batches.ts';
import { Crew } from './crew.ts';
import { generateInWorker } from './generate.ts';
import type { Item, JobKey, RawJobKey, Result } from './job.ts';
import type { Spawn } from './member.ts';
import type { Operation } from './protocol.ts';
import { MOST_ITEMS, Singles } from './singles.ts';
import { releaseSpares } from './spares.ts';

type Abortable = Pick<TaskOptions, 'signal'>;

export interface PoolOptions {
  /** The number of workers, at most 256. Default: one for each core, and in a browser at most 16. */
  size?: number;
  /** How many calls may be unanswered at once; a batch is one. Default 65,536. */
  maxQueue?: number;
}

/** Where the symbol is missing, compilers of `await using` look for this registered one. */
const ASYNC_DISPOSE: symbol = Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose');
const MAX_SIZE = 256;
const SIGNING = [...SIGN_OPTIONS, 'signal'];
const VERIFYING = [...VERIFY_OPTIONS, 'signal'];
/** Smaller key objects travel raw in a batch of many keys, and at their first use. No worker keeps those. */
const KEPT_KEY_BYTES = 1e5;
/** Up to this many verifications are too few to cut finely, even when the pool has no other call. */
const LONE_BATCH = 16;

type Signature = Uint8Array<ArrayBuffer>;

function readSigning(
  privateKey: PrivateKey,
  options: (SignOptions & Abortable) | undefined,
  rest: [],
) {
  const { signal } = checkTask(options, SIGNING, rest);
  const { set } = inside(privateKey, 'private');
  const { context, hedged } = signingOptions(set, options);
  const operation: Operation = hedged ? 'sign' : 'signDeterministically';
  return { signal, operation, context };
}

function trimmed({ sizes }: KeySet, item: Signed): Signed {
  item.signature = trimSignature(item.signature, sizes);
  return item;
}

function* runsOf(set: KeySet, engine: RawJobKey['engine'], groups: Iterable<Group>): Iterable<Run> {
  const size = set.sizes.publicKey;
  for (const { key, items, places } of groups) {
    for (const item of items) trimmed(set, item);
    const isObject = key instanceof PublicKey;
    const read = () => (isObject ? inside(key, 'public').core.encode() : key);
    yield { key: isObject && size >= KEPT_KEY_BYTES ? key : { engine, size, read }, items, places };
  }
}

/** Signs and verifies on several cores, with the same keys and results as the calls on a key. */
export class Pool {
  readonly size: number;
  readonly #crew: Crew;
  readonly #maxQueue: number;
  readonly #singles: Singles;
  #unanswered = 0;
  /** The items of those that are batches, and travel with the single calls. */
  #shared = 0;
  #onAnswered: (() => void) | undefined;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(crew: Crew, maxQueue: number) {
    this.size = crew.size;
    this.#crew = crew;
    this.#singles = new Singles(crew, () => this.#unanswered + this.#shared);
    this.#maxQueue = maxQueue;
  }

  /** Runs `start` at once, so that it copies its arguments before the caller can change them. */
  async #admit<T>(start: () => T | PromiseLike<T>): Promise<T> {
    if (this.#closing) {
      throw new LatticeError('POOL_CLOSED', 'This pool is closed. Make another with createPool.');
    }
    if (this.#unanswered >= this.#maxQueue) {
      throw new LatticeError(
        'POOL_FULL',
        `The pool already has ${this.#maxQueue} calls to answer. Await some of them, use a batch, or raise maxQueue.`,
      );
    }
    this.#unanswered++;
    try {
      return await start();
    } finally {
      if (--this.#unanswered === 0) this.#onAnswered?.();
    }
  }

  #single(operation: Operation, key: JobKey, item: Item, signal: AbortSignal | undefined) {
    const result = new Promise<Result>((resolve, reject) => {
      this.#singles.add(operation, key, item, { signal, resolve, reject });
      this.#singles.offer();
    });
    return abortable(result, signal);
  }

  /** Without `mayShare`, its items travel with no other call's. */
  async #batch(batch: Batch, mayShare = true) {
    const { count, operation } = batch;
    const small = this.#unanswered > 1 ? MOST_ITEMS : operation === 'verify' ? LONE_BATCH : 0;
    if (!mayShare || count > small) {
      return gather(batch, (tally) => sendInPieces(this.#crew, batch, tally));
    }
    this.#shared += count;
    try {
      return await gather(batch, (tally) => sendWithOthers(this.#singles, batch, tally));
    } finally {
      this.#shared -= count;
    }
  }

  generateKeyPair(
    scheme: Scheme,
    options?: GenerateOptions,
    ...rest: []
  ): Promise<KeyPair & Disposable> {
    return this.#admit(async () => {
      const set = setOf(scheme);
      const { seed, task } = readGenerating(set, options, rest);
      const copy = seed && new Uint8Array(seed);
      try {
        const signer = await generateInWorker(this.#crew, set.generator, copy, task);
        return pairOf(new PrivateKey(scheme, set, signer));
      } finally {
        copy?.fill(0);
      }
    });
  }

  sign(
    privateKey: PrivateKey,
    message: Message,
    options?: SignOptions & Abortable,
    ...rest: []
  ): Promise<Signature> {
    return this.#admit(() => {
      const { signal, operation, context } = readSigning(privateKey, options, rest);
      return this.#single(operation, privateKey, { message: messageOf(message), context }, signal);
    }) as Promise<Signature>;
  }

  signBatch(
    privateKey: PrivateKey,
    messages: readonly Message[],
    options?: SignOptions & Abortable,
    ...rest: []
  ): Promise<Signature[]> {
    return this.#admit(() => {
      const { signal, operation, context } = readSigning(privateKey, options, rest);
      const items = readMessages(messages).map((message) => ({ message, context }));
      const runs = [{ key: privateKey, items }];
      return this.#batch({ operation, count: items.length, runs, signal });
    }) as Promise<Signature[]>;
  }

  verify(
    publicKey: PublicKey,
    signature: Bytes,
    message: Message,
    options?: VerifyOptions & Abortable,
    ...rest: []
  ): Promise<boolean> {
    return this.#admit(() => {
      const { signal } = checkTask(options, VERIFYING, rest);
      const { set, core } = inside(publicKey, 'public');
      const context = contextOf(options, set);
      const item = { signature: toSignature(signature), message: messageOf(message), context };
      const size = set.sizes.publicKey;
      const key =
        size < KEPT_KEY_BYTES && isFirstUse(core)
          ? { engine: engineOf(core), size, read: () => core.encode() }
          : publicKey;
      return this.#single('verify', key, trimmed(set, item), signal);
    }) as Promise<boolean>;
  }

  /** As `publicKey.verifyBatch`. */
  verifyBatch(
    publicKey: PublicKey,
    items: readonly BatchItem[],
    options?: VerifyOptions & Abortable,
  ): Promise<boolean[]>;
  /** As `scheme.verifyBatch`: each item names its key. */
  verifyBatch(
    scheme: Scheme,
    items: readonly KeyedBatchItem[],
    options?: VerifyOptions & Abortable,
  ): Promise<boolean[]>;
  verifyBatch(
    under: PublicKey | Scheme,
    items: readonly BatchItem[],
    options?: VerifyOptions & Abortable,
    ...rest: []
  ) {
    return this.#admit(() => {
      const { signal } = checkTask(options, VERIFYING, rest);
      const batch = { operation: 'verify', count: items?.length, signal } as const;
      if (isScheme(under)) {
        const set = setOf(under);
        const groups = groupByKey(set, items, options);
        const engine = engineIfReady(set.maker) ?? engineFor(set.maker, { signal });
        if (isPending(engine)) engine.catch(() => {}); // no job may be there to hear of it
        const mayShare = !isPending(engine) && set.sizes.publicKey < KEPT_KEY_BYTES;
        return this.#batch({ ...batch, runs: runsOf(set, engine, groups) }, mayShare);
      }
      if (!Object(under).scheme)
        throw invalid('The first argument', 'a public key object or a scheme', under);
      const { set } = inside(under, 'public');
      const read = readBatch(set, items, options);
      const runs = [{ key: under, items: read.map((item) => trimmed(set, item)) }];
      return this.#batch({ ...batch, runs });
    });
  }

  /** Refuses new calls, answers those already made, wipes the workers' keys and ends them. */
  close(): Promise<void> {
    this.#closing ??= new Promise<void>((resolve) => {
      this.#onAnswered = resolve;
      if (this.#unanswered === 0) resolve();
    })
      .then(() => this.#crew.stop())
      .finally(releaseSpares);
    return this.#closing;
  }

  declare [Symbol.asyncDispose]: () => Promise<void>;

  static {
    Pool.prototype[ASYNC_DISPOSE as typeof Symbol.asyncDispose] = Pool.prototype.close;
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
