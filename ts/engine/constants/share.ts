// One load of a constant serves all who ask meanwhile, and stops only when the last has left.

import { abortable, type Progress, type TaskOptions, throwIfAborted } from '../../runtime/task.ts';
import type { Binding } from '../binding.ts';
import type { ConstantFile } from './file.ts';
import { obtainConstant } from './obtain.ts';

interface Load {
  callers: Set<(progress: Progress) => void>;
  controller: AbortController;
  done: Promise<void>;
}

const loads = new WeakMap<Binding, Load>();

function startLoad(binding: Binding, file: ConstantFile, previous: Load | undefined): Load {
  const callers: Load['callers'] = new Set();
  const controller = new AbortController();
  const obtain = () =>
    obtainConstant(binding, file, controller.signal, (progress) => {
      for (const tell of callers) tell({ ...progress });
    });
  // An abandoned load must be out of the instance first, and it may yet succeed.
  const done = previous ? previous.done.catch(obtain) : Promise.resolve().then(obtain);
  return { callers, controller, done };
}

export async function shareConstant(
  binding: Binding,
  file: ConstantFile,
  { signal, onProgress }: TaskOptions,
): Promise<void> {
  throwIfAborted(signal);
  let load = loads.get(binding);
  if (!load || load.controller.signal.aborted) {
    load = startLoad(binding, file, load);
    loads.set(binding, load);
  }
  const { callers, controller, done } = load;
  let tell = (_: Progress) => {};
  const outcome = new Promise<void>((resolve, reject) => {
    // A listener that throws fails its own call, and no other.
    tell = (progress) => {
      try {
        onProgress?.(progress);
      } catch (error) {
        reject(error);
      }
    };
    done.then(resolve, reject);
  });
  callers.add(tell);
  try {
    await abortable(outcome, signal);
  } catch (error) {
    if (callers.size === 1) controller.abort(error);
    throw error;
  } finally {
    callers.delete(tell);
  }
}
