// How Bai–Galbraith's matrix arrives, as the package's progress reports tell it.
import { type ConstantSource, configure, type Progress } from 'lattice-signatures';
import { bg912 } from 'lattice-signatures/bai-galbraith';
import type { Task } from './task.ts';

export interface Arrival {
  set: string;
  source: ConstantSource;
  bytes: number;
  /** From asking for a key until the matrix is checked and ready. */
  milliseconds: number;
}

/** Pass on `task` when making a key. `arrival` is then filled in, if the set has a constant. */
export function watchConstant(set: string, { signal, onProgress }: Task) {
  const started = performance.now();
  let last: Progress | undefined;
  const listen = (progress: Progress) => {
    if (progress.phase === 'key' && last?.source) {
      const milliseconds = performance.now() - started;
      watch.arrival = { set, source: last.source, bytes: last.loaded, milliseconds };
    }
    last = progress;
    onProgress(progress);
  };
  const watch: { task: Task; arrival?: Arrival } = { task: { signal, onProgress: listen } };
  return watch;
}

export async function loadConstant(constants: 'fetch' | 'derive', task: Task) {
  configure({ constants });
  const watch = watchConstant(bg912.name, task);
  await bg912.generateKeyPair(watch.task);
  return watch.arrival;
}
