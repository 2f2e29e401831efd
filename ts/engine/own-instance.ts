// Makes keys that are too large to copy: each in an instance of its own, and at a pace.
import { JOB_IMPORT_PUBLIC } from '../generated/abi.ts';
import { config } from '../runtime/config.ts';
import { abortable, type TaskOptions } from '../runtime/task.ts';
import { type Engine, wipePrivateKey } from './engine.ts';
import { loadEngine } from './load.ts';
import { putInput, takeKey, type WasmKey, WasmMaker } from './maker.ts';
import { copyPaced, runPaced } from './paced.ts';

export class OwnInstanceMaker extends WasmMaker {
  override async engine(task: TaskOptions = {}): Promise<Engine> {
    return abortable(loadEngine(this.set, config.simd), task.signal);
  }

  protected override async makeIn(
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
