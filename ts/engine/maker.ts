// Makes a set's keys, and keeps the instances that they share.
import { JOB_GENERATE, JOB_IMPORT_PRIVATE, JOB_IMPORT_PUBLIC } from '../generated/abi.ts';
import type { KeyMaker, Secret } from '../keys/signer.ts';
import { config } from '../runtime/config.ts';
import { fillRandom } from '../runtime/random.ts';
import { abortable, pacer, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import { type Engine, type WasmSet, wipePrivateKey } from './engine.ts';
import { loadEngine } from './load.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export type WasmKey = WasmSigner | WasmVerifier;

const PIECE_BYTES = 1 << 20;

/** Lets the event loop run while a large key is copied. */
export async function copyPaced(to: Uint8Array, from: Uint8Array): Promise<void> {
  const pace = pacer();
  for (let at = 0; at < from.length; at += PIECE_BYTES) {
    to.set(from.subarray(at, at + PIECE_BYTES), at);
    await pace();
  }
}

/** Writes a job's input, and returns a copy of it if it is a seed. Without one, a seed is drawn. */
function putInput({ binding: { layout } }: Engine, job: number, bytes: Uint8Array | undefined) {
  if (job === JOB_IMPORT_PUBLIC) return void layout.encodedPublic.set(bytes as Uint8Array);
  if (job === JOB_IMPORT_PRIVATE) return void layout.encodedPrivate.set(bytes as Uint8Array);
  if (bytes) layout.seed.set(bytes);
  else fillRandom(layout.seed);
  return layout.seed.slice();
}

function takeKey(engine: Engine, job: number, seed: Uint8Array | undefined): WasmKey {
  const verifier = new WasmVerifier(engine, engine.publicKey.take());
  if (job === JOB_IMPORT_PUBLIC) return verifier;
  return new WasmSigner(verifier, engine.privateKey.take(), seed);
}

function makeNow(engine: Engine, job: number, bytes: Uint8Array | undefined): WasmKey {
  const isPublic = job === JOB_IMPORT_PUBLIC;
  engine.publicKey.vacate();
  if (!isPublic) engine.privateKey.vacate();
  const make = () => {
    const seed = putInput(engine, job, bytes);
    engine.binding.run(job);
    return takeKey(engine, job, seed);
  };
  return engine.binding.guarded(make, isPublic ? 'call' : 'key');
}

/** In an instance of the key's own. */
async function makePaced(
  engine: Engine,
  job: number,
  bytes: Uint8Array | undefined,
  signal: AbortSignal | undefined,
  report: (fraction: number) => void,
): Promise<WasmKey> {
  const { layout } = engine.binding;
  let seed: Uint8Array | undefined;
  try {
    if (job === JOB_IMPORT_PUBLIC) await copyPaced(layout.encodedPublic, bytes as Uint8Array);
    else seed = putInput(engine, job, bytes);
    await engine.binding.runPaced(job, signal, report);
    return takeKey(engine, job, seed);
  } catch (error) {
    seed?.fill(0);
    layout.seed.fill(0);
    wipePrivateKey(engine);
    throw error;
  }
}

export class WasmMaker implements KeyMaker {
  readonly #set: WasmSet;
  // The instances that the set's keys share: without SIMD, and with it where it works.
  readonly #loading: (Promise<Engine> | undefined)[] = [undefined, undefined];
  readonly #ready: (Engine | undefined)[] = [undefined, undefined];

  constructor(set: WasmSet) {
    this.#set = set;
  }

  /** An instance that is ready for a key. */
  async engine(task: TaskOptions = {}): Promise<Engine> {
    const set = this.#set;
    const { simd } = config;
    if (set.ownsInstance) return abortable(loadEngine(set, simd), task.signal);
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
    return this.#make(job, seed ?? encoded, task) as WasmSigner | Promise<WasmSigner>;
  }

  verifier(raw: Uint8Array, task?: TaskOptions, settled?: boolean) {
    return this.#make(JOB_IMPORT_PUBLIC, raw, task, settled) as
      | WasmVerifier
      | Promise<WasmVerifier>;
  }

  /** Takes no turn of the event loop once the set is loaded. */
  #make(job: number, bytes: Uint8Array | undefined, task: TaskOptions = {}, settled = false) {
    const engine = this.#ready[+config.simd];
    throwIfAborted(task.signal);
    if (engine && !task.onProgress) return makeNow(engine, job, bytes);
    return this.#makeLater(job, settled ? bytes : bytes && new Uint8Array(bytes), task);
  }

  async #makeLater(job: number, copy: Uint8Array | undefined, task: TaskOptions) {
    const { signal, onProgress } = task;
    const report = (loaded: number) => onProgress?.({ phase: 'key', loaded, total: 1 });
    let key: WasmKey | undefined;
    try {
      const engine = await this.engine(task);
      if (this.#set.ownsInstance) key = await makePaced(engine, job, copy, signal, report);
      else {
        report(0);
        throwIfAborted(signal);
        key = makeNow(engine, job, copy);
      }
      report(1);
      return key;
    } catch (error) {
      if (key instanceof WasmSigner) key.dispose();
      throw error;
    } finally {
      if (job !== JOB_IMPORT_PUBLIC) copy?.fill(0);
    }
  }
}
