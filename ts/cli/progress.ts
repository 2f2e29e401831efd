import type { TaskOptions } from '../runtime/task.ts';
import { isTerminal } from './terminal.ts';

/** Work that ends sooner shows no bar. */
const DELAY_MILLISECONDS = 300;
const REDRAW_MILLISECONDS = 100;
const BAR_COLUMNS = 30;

/** A line that wrapped could not be drawn over, so wrapping is off while it is written. */
function drawLine(text: string): void {
  const fitted = text.slice(0, (process.stderr.columns || 80) - 1);
  process.stderr.write(`\r\x1b[K\x1b[?7l${fitted}\x1b[?7h`);
}

function bar(loaded: number, total: number | undefined): string {
  const share = total ? Math.min(loaded / total, 1) : 0;
  const amount = total ? `${Math.floor(100 * share)}%` : `${Math.floor(loaded / 1e6)} MB`;
  return `[${'='.repeat(Math.round(share * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '-')}] ${amount}`;
}

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(
  label: string,
  size: number | undefined,
  work: (options: TaskOptions) => Promise<T>,
): Promise<T> {
  if (!isTerminal(2)) return work({});
  let progress: { loaded: number; total?: number } | undefined;
  let drawn = false;

  function draw(): void {
    const amount = progress ? bar(progress.loaded, progress.total ?? size) : bar(0, 1);
    drawLine(`${amount} ${label}`);
    drawn = true;
    timer = setTimeout(draw, REDRAW_MILLISECONDS);
  }
  let timer = setTimeout(draw, DELAY_MILLISECONDS);

  try {
    return await work({
      onProgress(latest) {
        progress = latest;
      },
    });
  } finally {
    clearTimeout(timer);
    if (drawn) drawLine('');
  }
}
