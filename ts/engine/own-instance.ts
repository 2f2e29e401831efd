// Makes keys that are too large to copy: each in an instance of its own, and at a pace.
import { JOB_IMPORT_PUBLIC } from '../generated/abi.ts';
import type { Checker } from '../keys/signer.ts';
import { config } from '../runtime/config.ts';
import { abortable, type TaskOptions } from '../runtime/task.ts';
import { type Engine, wipePrivateKey } from './engine.ts';
import { loadEngine } from './load.ts';
import { checkerOn, putInput, takeKey, type WasmKey, WasmMaker } from './maker.ts';
import { copyPaced, runPaced } from './paced.ts';

export class OwnInstanceMaker extends WasmMaker {
  /** The instance that raw keys pass through, and the `simd` that it was made under. */
  #spare: { engine: Engine; simd: boolean } | undefined;
  #renewal: Promise<Engine> | undefined;

  #renewSpare(): Promise<Engine> {
    const { simd } = config;
    this.#renewal ??= this.engine()
      .then((engine) => {
        this.#spare = { engine, simd };
        return engine;
      })
      .finally(() => {
        this.#renewal = undefined;
      });
    return this.#renewal;
  }

  override checker(): Checker | Promise<Checker> {
    const on =
      (engine: Engine): Checker =>
      (raw, items) => {
        // An instance never gives memory back, but a new one has touched none. If there is no room
        // for that, the old one serves on.
        this.#renewSpare().catch(() => {});
        return checkerOn(engine)(raw, items);
      };
    return this.#spare?.simd === config.simd ? on(this.#spare.engine) : this.#renewSpare().then(on);
  }

  override async engine(task: TaskOptions = {}): Promise<Engine> {
    return abortable(loadEngine(this.set, config.simd), task.signal);
  }

  protected override async makeIn(
    engine: Engine,
    job: number,
    bytes: Uint8Array,
    signal: AbortSignal | undefined,
    report: (fraction: number) => void,
  ): Promise<WasmKey> {
    const { layout } = engine.binding;
    let seed: Uint8Array | undefined;
    try {
      if (job === JOB_IMPORT_PUBLIC) await copyPaced(layout.encodedPublic, bytes);
      else seed = putInput(engine, job, bytes);
      await runPaced(engine.binding, job, signal, report);
      return takeKey(engine, job, seed);
    } catch (error) {
      seed?.fill(0);
      layout.seed.fill(0);
      wipePrivateKey(engine);
      throw error;
    }
  }
}
