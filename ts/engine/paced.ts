// Long work in an instance, cut into steps between which the event loop may run.
import { DONE, PROGRESS_SCALE } from '../generated/abi.ts';
import { pacer, throwIfAborted } from '../runtime/task.ts';
import type { Binding } from './binding.ts';

const PIECE_BYTES = 1 << 20;

export async function copyPaced(to: Uint8Array, from: Uint8Array): Promise<void> {
  const pace = pacer();
  for (let at = 0; at < from.length; at += PIECE_BYTES) {
    to.set(from.subarray(at, at + PIECE_BYTES), at);
    await pace();
  }
}

/** Only for an instance that has no keys yet, since other calls may come between the steps. */
export async function runPaced(
  binding: Binding,
  job: number,
  signal: AbortSignal | undefined,
  report: (fraction: number) => void,
) {
  const pace = pacer();
  report(0);
  for (let step = 0; ; step++) {
    throwIfAborted(signal);
    const progress = binding.guarded(() => binding.check(binding.wasm.run(job, step)));
    if (progress === DONE) return;
    const turn = pace();
    if (turn) {
      await turn;
      report(progress / PROGRESS_SCALE);
    }
  }
}
