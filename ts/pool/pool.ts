import type { Engine } from '../engine/engine.ts';
import { engineFor, engineIfReady } from '../engine/transfer.ts';
import { readBatch, readMessages } from '../keys/batch.ts';
import { groupByKey } from '../keys/keyed-batch.ts';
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
import type { Signed, Text } from '../keys/signer.ts';
import type { BatchItem, GenerateOptions, SignOptions, VerifyOptions } from '../keys/types.ts';
import { type Bytes, checkOptions, invalidArgument, type Message } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { checkTask, type TaskOptions } from '../runtime/task.ts';
import { Batcher } from './batcher.ts';
import { generateInWorker } from './generate.ts';
import { keyToSend, rawKey } from './keys.ts';
import { Scheduler } from './scheduler.ts';
import type { Spawn } from './worker-handle.ts';

type Abortable = Pick<TaskOptions, 'signal'>;

export interface PoolOptions {
  /** The most workers to start, up to 256. Default: one for each core, and in a browser at most 16. */
  size?: number;
  /** How many calls may be unanswered at once; a batch is one. Default 65,536. */
  maxQueue?: number;
}

/** Where the symbol is missing, compilers of `await using` look for this registered one. */
const ASYNC_DISPOSE: symbol = Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose');
const MAX_SIZE = 256;
const SIGNING = [...SIGN_OPTIONS, 'signal'];
const VERIFYING = [...VERIFY_OPTIONS, 'signal'];

type Signature = Uint8Array<ArrayBuffer>;

/** A signature that is too long is false anyway, so it is not copied. */
function trimmed({ sizes }: KeySet, item: Signed): Signed {
  item.signature = trimSignature(item.signature, sizes);
  return item;
}

/** Signs and verifies on several cores, with the same keys and results as the calls on a key. */
export class Pool {
  readonly size: number;
  readonly #scheduler: Scheduler;
  readonly #batcher: Batcher;
  readonly #maxQueue: number;
  #unanswered = 0;
  #onAnswered: (() => void) | undefined;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(scheduler: Scheduler, maxQueue: number) {
    this.size = scheduler.size;
    this.#scheduler = scheduler;
    this.#batcher = new Batcher(scheduler);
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
        const signer = await generateInWorker(this.#scheduler, set.generator, copy, task);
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
    const signing = this.#sign(privateKey, () => [messageOf(message)], options, rest);
    return signing.then(([signature]) => signature);
  }

  signBatch(
    privateKey: PrivateKey,
    messages: readonly Message[],
    options?: SignOptions & Abortable,
    ...rest: []
  ): Promise<Signature[]> {
    return this.#sign(privateKey, () => readMessages(messages), options, rest);
  }

  #sign(
    privateKey: PrivateKey,
    read: () => Text[],
    options: (SignOptions & Abortable) | undefined,
    rest: [],
  ) {
    return this.#admit(() => {
      const { signal } = checkTask(options, SIGNING, rest);
      const { set } = inside(privateKey, 'private');
      const { context, hedged } = signingOptions(set, options);
      const operation = hedged ? 'sign' : 'signDeterministically';
      const items = read().map((message) => ({ message, context }));
      const groups = [{ key: keyToSend(privateKey, 'sign'), items }];
      return this.#batcher.run({ operation, length: items.length, groups, signal });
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
      const { set } = inside(publicKey, 'public');
      const context = contextOf(options, set);
      const item = { signature: toSignature(signature), message: messageOf(message), context };
      const groups = [{ key: keyToSend(publicKey, 'verify'), items: [trimmed(set, item)] }];
      return this.#batcher.run({ operation: 'verify', length: 1, groups, signal });
    }).then(([verdict]) => verdict as boolean);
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
      if (isScheme(under)) return this.#verifyUnderManyKeys(setOf(under), items, options, signal);
      if (!Object(under).scheme)
        throw invalidArgument('The first argument', 'a public key object or a scheme', under);
      const { set } = inside(under, 'public');
      const read = readBatch(set, items, options).map((item) => trimmed(set, item));
      const groups = [{ key: keyToSend(under, 'batch under one key'), items: read }];
      return this.#batcher.run({ operation: 'verify', length: read.length, groups, signal });
    });
  }

  #verifyUnderManyKeys(
    set: KeySet,
    batch: readonly BatchItem[],
    options: VerifyOptions | undefined,
    signal: AbortSignal | undefined,
  ) {
    let engine = engineIfReady(set.maker);
    const byKey = groupByKey(set, batch, options);
    const groups = Array.from(byKey, ({ key, items, places }) => ({
      key:
        key instanceof PublicKey
          ? keyToSend(key, 'batch under many keys')
          : rawKey(key, () => engine as Engine),
      items: items.map((item) => trimmed(set, item)),
      indexes: places,
    }));
    const load = async () => {
      engine = await engineFor(set.maker, { signal });
    };
    const loading = engine ? undefined : load();
    const { length } = batch;
    return this.#batcher.run({ operation: 'verify', length, groups, signal, loading });
  }

  /** Refuses new calls, answers those already made, wipes the workers' keys and ends them. */
  close(): Promise<void> {
    this.#closing ??= new Promise<void>((resolve) => {
      this.#onAnswered = resolve;
      if (this.#unanswered === 0) resolve();
    })
      .then(() => this.#scheduler.stop())
      .finally(() => this.#batcher.spares.clear());
    return this.#closing;
  }

  declare [Symbol.asyncDispose]: () => Promise<void>;
}

Pool.prototype[ASYNC_DISPOSE as typeof Symbol.asyncDispose] = Pool.prototype.close;

function checkCount(value: number, name: string, most: number): void {
  if (!Number.isInteger(value) || value < 1 || value > most) {
    throw invalidArgument(name, `a whole number from 1 to ${most}`, value);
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
  const scheduler = new Scheduler(size, spawn);
  await scheduler.addWorker();
  return new Pool(scheduler, maxQueue);
}
