import type { TaskOptions } from '../runtime/task.ts';
import { shown } from './shown.ts';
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

/** Of the files that are under way, the first has the bar, since its report comes next. */
const underWay: object[] = [];

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(
  file: string,
  size: number | undefined,
  work: (options: TaskOptions) => Promise<T>,
): Promise<T> {
  if (!isTerminal(2)) return work({});
  let progress: { loaded: number; total?: number } | undefined;
  let drawn = false;

  function draw(): void {
    timer = setTimeout(draw, REDRAW_MILLISECONDS);
    if (underWay[0] !== draw) return;
    const amount = progress ? bar(progress.loaded, progress.total ?? size) : bar(0, 1);
    drawLine(`${amount} ${shown(file)}`);
    drawn = true;
  }
  underWay.push(draw);
  let timer = setTimeout(draw, DELAY_MILLISECONDS);

  try {
    return await work({
      onProgress(latest) {
        progress = latest;
      },
    });
  } finally {
    clearTimeout(timer);
    underWay.splice(underWay.indexOf(draw), 1);
    if (drawn) drawLine('');
  }
}
