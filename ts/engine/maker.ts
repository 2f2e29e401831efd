// Makes a set's keys, and keeps the instances that they share.
import {
  JOB_EXPORT_PUBLIC,
  JOB_GENERATE,
  JOB_IMPORT_PRIVATE,
  JOB_IMPORT_PUBLIC,
  SEED_BYTES,
} from '../generated/abi.ts';
import type { Checker, KeyMaker, Secret } from '../keys/signer.ts';
import { config } from '../runtime/config.ts';
import type { LatticeError } from '../runtime/errors.ts';
import { randomBytes } from '../runtime/random.ts';
import { abortable, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import type { Engine, WasmSet } from './engine.ts';
import { prepared } from './key-region.ts';
import { loadEngine } from './load.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export type WasmKey = WasmSigner | WasmVerifier;

/** Writes a job's input. Returns a copy of it if it is a seed that the key is to keep. */
export function putInput({ set, binding: { layout } }: Engine, job: number, bytes: Uint8Array) {
  if (job === JOB_IMPORT_PUBLIC) return void layout.encodedPublic.set(bytes);
  if (job === JOB_IMPORT_PRIVATE) return void layout.encodedPrivate.set(bytes);
  layout.seed.set(bytes);
  return set.features.seed ? layout.seed.slice() : undefined;
}

/** A key that holds only `raw`, and is prepared when it is used. */
export function lazyVerifier(engine: Engine, raw: Uint8Array): WasmVerifier {
  const { binding } = engine;
  const prepare = () => {
    binding.layout.encodedPublic.set(raw);
    binding.run(JOB_IMPORT_PUBLIC);
  };
  return new WasmVerifier(engine, prepared(undefined, prepare), raw);
}

/** Likewise for a seed. */
export function lazySigner(verifier: WasmVerifier, seed: Uint8Array): WasmSigner {
  const { engine } = verifier;
  const prepare = () => {
    engine.publicKey.markEmpty();
    engine.binding.layout.seed.set(seed);
    engine.binding.run(JOB_GENERATE);
    engine.publicKey.markLoaded(verifier.prepared);
  };
  return new WasmSigner(verifier, prepared(undefined, prepare), seed);
}

/** The key that a job has just left in the instance. */
export function takeKey(engine: Engine, job: number, seed: Uint8Array | undefined): WasmKey {
  const { binding, set } = engine;
  const isLazy = seed && set.lazyKeys === 'all';
  if (isLazy) binding.run(JOB_EXPORT_PUBLIC);
  const verifier = isLazy
    ? lazyVerifier(engine, binding.layout.encodedPublic.slice())
    : new WasmVerifier(engine, prepared(undefined));
  engine.publicKey.markLoaded(verifier.prepared);
  if (job === JOB_IMPORT_PUBLIC) return verifier;
  const signer = isLazy
    ? lazySigner(verifier, seed)
    : new WasmSigner(verifier, prepared(undefined), seed);
  engine.privateKey.markLoaded(signer.prepared);
  return signer;
}

export function makeNow(engine: Engine, job: number, bytes: Uint8Array): WasmKey {
  const isPublic = job === JOB_IMPORT_PUBLIC;
  if (isPublic && engine.set.lazyKeys) {
    const key = lazyVerifier(engine, new Uint8Array(bytes));
    // Preparing a key is what checks it.
    if (!engine.set.refusesNoKey) engine.binding.guarded(() => engine.publicKey.load(key.prepared));
    return key;
  }
  const make = () => {
    engine.publicKey.markEmpty();
    if (!isPublic) engine.privateKey.markEmpty();
    const seed = putInput(engine, job, bytes);
    engine.binding.run(job);
    return takeKey(engine, job, seed);
  };
  return engine.binding.guarded(make, isPublic ? 'call' : 'key');
}

export const checkerOn =
  (engine: Engine): Checker =>
  (raw, items) => {
    try {
      return lazyVerifier(engine, raw).verifyBatch(items);
    } catch (error) {
      if ((error as LatticeError).code !== 'INVALID_KEY') throw error;
      return items.map(() => false);
    } finally {
      engine.publicKey.markEmpty(); // or it would hold on to the caller's memory
    }
  };

export class WasmMaker implements KeyMaker {
  protected readonly set: WasmSet;
  // The instances that the set's keys share: without SIMD, and with it where it works.
  readonly #loading: (Promise<Engine> | undefined)[] = [undefined, undefined];
  readonly #ready: (Engine | undefined)[] = [undefined, undefined];

  constructor(set: WasmSet) {
    this.set = set;
  }

  /** An instance that is ready for a key. */
  async engine(task: TaskOptions = {}): Promise<Engine> {
    const { set } = this;
    const { simd } = config;
    const which = +simd;
    const ready = this.#ready[which];
    if (ready) return ready;
    this.#loading[which] ??= loadEngine(set, simd).catch((error) => {
      this.#loading[which] = undefined;
      throw error;
    });
    const engine = await abortable(this.#loading[which], task.signal);
    await set.loadConstant?.(engine.binding, task);
    this.#ready[which] = engine;
    return engine;
  }

  signer({ seed, encoded }: Secret, task?: TaskOptions) {
    const job = encoded && !seed ? JOB_IMPORT_PRIVATE : JOB_GENERATE;
    const given = seed ?? encoded;
    const bytes = given ?? randomBytes(SEED_BYTES);
    try {
      return this.#make(job, bytes, task) as WasmSigner | Promise<WasmSigner>;
    } finally {
      if (!given) bytes.fill(0);
    }
  }

  verifier(raw: Uint8Array, task?: TaskOptions) {
    return this.#make(JOB_IMPORT_PUBLIC, raw, task) as WasmVerifier | Promise<WasmVerifier>;
  }

  get readyEngine(): Engine | undefined {
    return this.#ready[+config.simd];
  }

  checker(): Checker | Promise<Checker> {
    const engine = this.readyEngine;
    return engine ? checkerOn(engine) : this.engine().then(checkerOn);
  }

  /** Takes no turn of the event loop once the set is loaded. */
  #make(job: number, bytes: Uint8Array, task: TaskOptions = {}) {
    const engine = this.readyEngine;
    throwIfAborted(task.signal);
    if (engine && !task.onProgress) return makeNow(engine, job, bytes);
    return this.#makeLater(job, new Uint8Array(bytes), task);
  }

  protected async makeIn(
    engine: Engine,
    job: number,
    bytes: Uint8Array,
    signal: AbortSignal | undefined,
    report: (fraction: number) => void,
  ): Promise<WasmKey> {
    report(0);
    throwIfAborted(signal);
    return makeNow(engine, job, bytes);
  }

  async #makeLater(job: number, copy: Uint8Array, task: TaskOptions) {
    const { signal, onProgress } = task;
    const report = (loaded: number) => onProgress?.({ phase: 'key', loaded, total: 1 });
    let key: WasmKey | undefined;
    try {
      key = await this.makeIn(await this.engine(task), job, copy, signal, report);
      report(1);
      return key;
    } catch (error) {
      if (key instanceof WasmSigner) key.dispose();
      throw error;
    } finally {
      if (job !== JOB_IMPORT_PUBLIC) copy.fill(0);
    }
  }
}
