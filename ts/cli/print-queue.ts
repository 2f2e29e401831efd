// Prints the lines of a command with many files in order, without keeping a deferred signal waiting.
import { write } from 'node:fs';
import { promisify } from 'node:util';
import { areSignalsDeferred, resumeSignals } from './interrupts.ts';
import { isStreaming, print, remarkLine } from './report.ts';
import { IS_WINDOWS } from './windows.ts';

/** The longest that a line waits for others to join it. */
const GATHER_MILLISECONDS = 20;

let lines = '';
let timer: NodeJS.Timeout | undefined;
let printing = Promise.resolve();

const written = (stream: NodeJS.WriteStream, data: string | Uint8Array) =>
  new Promise<void>((resolve) => stream.write(data, () => resolve()));

/** A deferred signal waits for the event loop, so a write that may stall is left to another thread. */
async function send(fd: 1 | 2, text: string): Promise<void> {
  let rest = Buffer.from(text);
  // A Windows console takes text only through the stream.
  if (rest.length > 0 && areSignalsDeferred() && !isStreaming() && !IS_WINDOWS) {
    // If it fails, the ordinary way tries again, and waits or says why.
    const result = await promisify(write)(fd, rest).catch(() => undefined);
    rest = rest.subarray(result?.bytesWritten);
  }
  if (rest.length === 0) return;
  await resumeSignals();
  // A stream keeps what a full pipe does not take, and later lines must not pass that.
  if (fd === 2) return written(process.stderr, rest);
  print(rest);
  if (isStreaming()) await written(process.stdout, '');
}

function enqueue(fd: 1 | 2, text: string): Promise<void> {
  printing = printing.then(() => send(fd, text));
  return printing;
}

function flush(): Promise<void> {
  clearTimeout(timer);
  const text = lines;
  [lines, timer] = ['', undefined];
  return enqueue(1, text);
}

/** Waits while the reader is behind. */
export function queueLine(line: string): Promise<void> {
  lines += `${line}\n`;
  if (!areSignalsDeferred()) return flush();
  // Another thread takes long to reach, so it gets many lines at once.
  timer ??= setTimeout(flush, GATHER_MILLISECONDS);
  return printing;
}

export function queueRemark(message: string): Promise<void> {
  flush();
  return enqueue(2, remarkLine(message));
}

/** Call it before anything that may block the event loop for long, and at the end. */
export async function beforeBlocking(): Promise<void> {
  await flush();
  await resumeSignals();
}
