// Makes a set's keys, and keeps the instances that they share.
import {
  JOB_EXPORT_PUBLIC,
  JOB_GENERATE,
  JOB_IMPORT_PRIVATE,
  JOB_IMPORT_PUBLIC,
  SEED_BYTES,
} from '../generated/abi.ts';
import type { Tenure } from '../key-files/types.ts';
import type { Checker, KeyMaker, Secret } from '../keys/signer.ts';
import { config } from '../runtime/config.ts';
import type { LatticeError } from '../runtime/errors.ts';
import { randomBytes } from '../runtime/random.ts';
import { abortable, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import type { Engine, WasmSet } from './engine.ts';
import { loadEngine } from './load.ts';
import { copyOfKey, rawKeyIn } from './raw-key.ts';
import { prepared } from './residence.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export type WasmKey = WasmSigner | WasmVerifier;

/** Writes a job's input. Returns a copy of it if it is a seed that the key is to keep. */
export function putInput({ set, binding: { layout } }: Engine, job: number, bytes: Uint8Array) {
  if (job === JOB_IMPORT_PUBLIC) return void layout.encodedPublic.set(bytes);
  if (job === JOB_IMPORT_PRIVATE) return void layout.encodedPrivate.set(bytes);
  layout.seed.set(bytes);
  return set.dropsSeed ? undefined : layout.seed.slice();
}

/** A key that holds only its raw bytes, and is prepared when it is used. Without `bytes`, it copies the instance's. */
export function lightVerifier(engine: Engine, bytes?: Uint8Array): WasmVerifier {
  const { binding } = engine;
  const { encodedPublic } = binding.layout;
  const raw = bytes ? rawKeyIn(bytes, encodedPublic) : copyOfKey(encodedPublic);
  const prepare = () => {
    raw();
    binding.run(JOB_IMPORT_PUBLIC);
  };
  return new WasmVerifier(engine, prepared(undefined, prepare), raw);
}

/** Likewise for a seed. */
export function lightSigner(verifier: WasmVerifier, seed: Uint8Array): WasmSigner {
  const { engine } = verifier;
  const prepare = () => {
    engine.publicKey.vacate();
    engine.binding.layout.seed.set(seed);
    engine.binding.run(JOB_GENERATE);
    engine.publicKey.settle(verifier.prepared);
  };
  return new WasmSigner(verifier, prepared(undefined, prepare), seed);
}

/** The key that a job has just left in the instance. */
export function takeKey(engine: Engine, job: number, seed: Uint8Array | undefined): WasmKey {
  const { binding, set } = engine;
  const light = seed && set.lightKeys === 'all';
  if (light) binding.run(JOB_EXPORT_PUBLIC);
  const verifier = light ? lightVerifier(engine) : new WasmVerifier(engine, prepared(undefined));
  engine.publicKey.settle(verifier.prepared);
  if (job === JOB_IMPORT_PUBLIC) return verifier;
  const signer = light
    ? lightSigner(verifier, seed)
    : new WasmSigner(verifier, prepared(undefined), seed);
  engine.privateKey.settle(signer.prepared);
  return signer;
}

function makeNow(engine: Engine, job: number, bytes: Uint8Array, tenure?: Tenure): WasmKey {
  const isPublic = job === JOB_IMPORT_PUBLIC;
  if (isPublic && engine.set.lightKeys) {
    const given = tenure === 'given';
    if (!given) putInput(engine, job, bytes);
    const key = lightVerifier(engine, given ? bytes : undefined);
    // Preparing a key is what checks it.
    if (!engine.set.refusesNoKey) engine.binding.guarded(() => engine.publicKey.load(key.prepared));
    return key;
  }
  engine.publicKey.vacate();
  if (!isPublic) engine.privateKey.vacate();
  const make = () => {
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
      return lightVerifier(engine, raw).verifyBatch(items);
    } catch (error) {
      if ((error as LatticeError).code !== 'INVALID_KEY') throw error;
      return items.map(() => false);
    } finally {
      engine.publicKey.vacate(); // or it would hold on to the caller's memory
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

  verifier(raw: Uint8Array, task?: TaskOptions, tenure?: Tenure) {
    return this.#make(JOB_IMPORT_PUBLIC, raw, task, tenure) as WasmVerifier | Promise<WasmVerifier>;
  }

  get readyEngine(): Engine | undefined {
    return this.#ready[+config.simd];
  }

  checker(): Checker | Promise<Checker> {
    const engine = this.readyEngine;
    return engine ? checkerOn(engine) : this.engine().then(checkerOn);
  }

  /** Takes no turn of the event loop once the set is loaded. */
  #make(job: number, bytes: Uint8Array, task: TaskOptions = {}, tenure?: Tenure) {
    const engine = this.readyEngine;
    throwIfAborted(task.signal);
    if (engine && !task.onProgress) return makeNow(engine, job, bytes, tenure);
    return this.#makeLater(job, tenure ? bytes : new Uint8Array(bytes), task);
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
