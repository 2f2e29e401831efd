// Goes through a command's files, and reports on each in their order.
import { write } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { EXIT } from './failure.ts';
import { areSignalsDeferred, hearSignals, resumeSignals } from './interrupts.ts';
import type { Turn } from './message-file.ts';
import {
  complain,
  isStreaming,
  type Outcome,
  print,
  type ReportOptions,
  report,
} from './report.ts';
import { unlessKey } from './shown.ts';
import { IS_WINDOWS } from './windows.ts';

/** The longest that a line is kept waiting by small files. */
const TURN_MILLISECONDS = 20;

let lines = '';
let printing = Promise.resolve();

/** A deferred signal waits for the event loop, so a write that may stall is left to another thread. */
async function printLines(): Promise<void> {
  let rest = Buffer.from(lines);
  lines = '';
  // A Windows console takes text only through the stream.
  if (rest.length > 0 && areSignalsDeferred() && !isStreaming() && !IS_WINDOWS) {
    // If it fails, print tries again, and waits or says why.
    const written = await promisify(write)(1, rest).catch(() => undefined);
    rest = rest.subarray(written?.bytesWritten);
  }
  if (rest.length === 0) return;
  await resumeSignals();
  print(rest);
}

function flush(): Promise<void> {
  printing = printing.then(printLines);
  return printing;
}

/** Call it before anything that may take long. */
export async function beforeWaiting(): Promise<void> {
  await flush();
  await resumeSignals();
}

/** Goes on past a file that fails, and returns the worst exit status. */
export async function reportEach(
  options: ReportOptions,
  about: object,
  files: string[],
  work: (file: string, turn: Turn) => Promise<Outcome>,
): Promise<number> {
  const results: object[] = [];
  let told = 0;
  let exit: number = EXIT.ok;
  let lastTurn = performance.now();

  async function giveTurnIfDue(): Promise<void> {
    if (performance.now() - lastTurn < TURN_MILLISECONDS) return;
    await flush();
    await setImmediate();
    lastTurn = performance.now();
  }

  async function tell(file: string, working: Promise<Outcome>): Promise<void> {
    const outcome = await working.catch(async (error) => {
      await beforeWaiting();
      return complain(error);
    });
    exit = Math.max(exit, outcome.exit ?? EXIT.ok);
    if (options.json) results.push({ file: unlessKey(file), ...outcome.fields });
    else if (outcome.line !== undefined) lines += `${outcome.line}\n`;
    await (areSignalsDeferred() ? giveTurnIfDue() : flush());
    told++;
  }

  let telling = Promise.resolve();
  for (const [i, file] of files.entries()) {
    await new Promise<unknown>((goOn) => {
      const working = work(file, { files: files.length, goOn: () => goOn(undefined) });
      telling = telling.then(() => tell(file, working));
      // While an earlier file is on a thread, this one's report waits, but the next file need not.
      (told === i ? telling : working).then(goOn, goOn);
    });
    await hearSignals();
    await giveTurnIfDue();
  }
  await telling;
  await beforeWaiting();
  return report(options, { fields: { ...about, results }, exit });
}
