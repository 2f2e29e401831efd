// Puts a large constant into an instance: a checked copy if there is one, and else a derived one.
import { JOB_DERIVE_CONSTANT, JOB_LOAD_CONSTANT } from '../../generated/abi.ts';
import { config } from '../../runtime/config.ts';
import { type ConstantSource, type Progress, throwIfAborted } from '../../runtime/task.ts';
import type { Binding } from '../binding.ts';
import { runPaced } from '../paced.ts';
import { type ConstantFile, constantFileName, hashConstant } from './file.ts';
import { attempt, readInto, type Source, sourcesOf } from './sources.ts';

/** A key waits this long for the cache to take a copy. After that it is left to finish alone. */
const KEEP_MILLISECONDS = 100;

function locate(set: string, file: ConstantFile): URL | undefined {
  if (config.constants === 'derive') return undefined;
  if (!config.constantsUrl) return file.url;
  const url = new URL(config.constantsUrl);
  url.pathname = url.pathname.replace(/\/?$/, `/${constantFileName(set, file.hash)}`);
  return url;
}

export async function obtainConstant(
  binding: Binding,
  file: ConstantFile,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const { constant } = binding.layout;
  const total = constant.length;
  const reporter = (source: ConstantSource) => (loaded: number) =>
    onProgress({ phase: 'constants', source, loaded, total });
  const url = locate(binding.name, file);
  const sources = url ? sourcesOf(url) : [];

  async function firstSound(stop: AbortSignal): Promise<Source | undefined> {
    for (const source of sources) {
      throwIfAborted(stop);
      const stream = await source.open(stop).catch(() => {});
      if (!stream) continue;
      const whole = await readInto(constant, stream, stop, reporter(source.name)).catch(() => {});
      throwIfAborted(stop);
      if (whole && hashConstant(binding) === file.hash) return source;
      await source.drop?.().catch(() => {});
    }
  }

  const found = await attempt(signal, config.constantsTimeout, firstSound);
  if (!found) {
    const report = reporter('derived');
    await runPaced(binding, JOB_DERIVE_CONSTANT, signal, (done) =>
      report(Math.floor(done * total)),
    );
    report(total);
  }
  const store = sources.find((source) => source.keep && source !== found);
  // The copy is for a store that answers late, when the instance has reshaped its own.
  if (store) await attempt(signal, KEEP_MILLISECONDS, () => store.keep?.(constant.slice()));
  binding.run(JOB_LOAD_CONSTANT);
}
