// How Bai–Galbraith's matrix arrives, as the package's progress reports tell it.
import { type ConstantSource, configure, type Progress } from 'lattice-signatures';
import { setNamed } from '../catalog.ts';
import type { Task } from './task.ts';

export interface Arrival {
  set: string;
  /** `failed` is a fetch that gave no sound copy in time. */
  source: ConstantSource | 'failed';
  bytes: number;
  /** From asking for a key until the matrix is checked and ready, or given up. */
  milliseconds: number;
}

let derivesOnPurpose = false;

/** Every key that may be a worker's first is made or imported through this, so the page hears of each load. */
export async function watchConstant<Key>(
  set: string,
  { signal, onProgress }: Task,
  getKey: (watched: Task) => Promise<Key>,
): Promise<Key> {
  const started = performance.now();
  let last: Progress | undefined;
  function announce(source: Arrival['source']): void {
    const milliseconds = performance.now() - started;
    const arrival: Arrival = { set, source, bytes: last?.loaded ?? 0, milliseconds };
    postMessage({ arrival });
  }
  function hear(progress?: Progress): void {
    const [was, now] = [last?.source, progress?.source];
    if (now === 'derived' && was !== now && !derivesOnPurpose) announce('failed');
    if (was && !now) announce(was);
    last = progress;
    if (progress) onProgress(progress);
  }
  const key = await getKey({ signal, onProgress: hear });
  hear();
  return key;
}

export async function loadConstant(set: string, constants: 'fetch' | 'derive', task: Task) {
  configure({ constants });
  derivesOnPurpose = constants === 'derive';
  await watchConstant<unknown>(set, task, (watched) => setNamed(set).generateKeyPair(watched));
}
