import type { TaskOptions } from '../runtime/task.ts';
import { isTerminal } from './terminal.ts';

/** Work that ends sooner shows no bar, and does not load the library. */
const DELAY_MILLISECONDS = 300;

const megabytes = (bytes: number) => `${Math.floor(bytes / 1e6)} MB`;

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(
  label: string,
  size: number | undefined,
  work: (options: TaskOptions) => Promise<T>,
): Promise<T> {
  if (!isTerminal(2)) return work({});
  let draw: TaskOptions['onProgress'];
  let stop: (() => void) | undefined;
  let finished = false;

  const timer = setTimeout(async () => {
    const { SingleBar } = await import('cli-progress');
    if (finished) return;
    const format = '[{bar}] {amount} {label}';
    // With `linewrap`, the library cuts long lines itself and leaves the terminal's modes alone.
    const bar = new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true });
    bar.start(1, 0, { amount: '', label });
    stop = () => bar.stop();
    draw = ({ loaded, total = size }) => {
      const amount = total ? `${Math.floor((100 * loaded) / total)}%` : megabytes(loaded);
      bar.update(total ? loaded / total : 0, { amount });
    };
  }, DELAY_MILLISECONDS);

  try {
    return await work({ onProgress: (progress) => draw?.(progress) });
  } finally {
    finished = true;
    clearTimeout(timer);
    stop?.();
  }
}
