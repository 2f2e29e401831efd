// Goes through a command's files, and reports on each in their order.
import { setImmediate } from 'node:timers/promises';
import { EXIT } from './failure.ts';
import { statOf } from './input.ts';
import { hearSignals } from './interrupts.ts';
import type { Turn } from './message-file.ts';
import { beforeBlocking, queueLine, queueRemark } from './print-queue.ts';
import { failed, type Outcome, type ReportOptions, report } from './report.ts';
import { unlessKey } from './shown.ts';

/** How many results may be held behind a file that is still on a thread. */
const MOST_AHEAD = 256;

/**
 * `read` may run ahead of earlier files, and `conclude` runs in the files' order. Goes on past a
 * file that fails, and returns the worst exit status.
 */
export async function reportEach<Result>(
  options: ReportOptions,
  about: object,
  files: string[],
  read: (file: string, turn: Turn) => Promise<Result>,
  conclude: (file: string, result: Result) => Outcome,
): Promise<number> {
  const results: object[] = [];
  let told = 0;
  let exit: number = EXIT.ok;

  async function tell(file: string, reading: Promise<Result>): Promise<void> {
    let outcome: Outcome;
    try {
      outcome = conclude(file, await reading);
    } catch (error) {
      const failure = failed(error);
      await queueRemark(failure.fields.error.message);
      outcome = failure;
    }
    exit = Math.max(exit, outcome.exit ?? EXIT.ok);
    if (options.json) results.push({ file: unlessKey(file), ...outcome.fields });
    else if (outcome.line !== undefined) await queueLine(outcome.line);
    await hearSignals();
    told++;
  }

  let telling = Promise.resolve();
  for (const [i, file] of files.entries()) {
    if (told < i) {
      // The threads are heard only by the event loop, which opening a named pipe would block.
      await (i - told >= MOST_AHEAD || statOf(file)?.isFIFO() ? telling : setImmediate());
    }
    await new Promise<unknown>((goOn) => {
      const reading = read(file, { files: files.length, goOn: () => goOn(undefined) });
      telling = telling.then(() => tell(file, reading));
      // While an earlier file is on a thread, this one's report waits, but the next file need not.
      (told === i ? telling : reading).then(goOn, goOn);
    });
  }
  await telling;
  await beforeBlocking();
  return report(options, { fields: { ...about, results }, exit });
}
