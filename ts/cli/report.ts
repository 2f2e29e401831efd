// What the command prints: lines for people, or with --json one JSON document at the end.
import { write, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import { EXIT, Failure, toFailure } from './failure.ts';
import { areSignalsDeferred, resumeSignals } from './interrupts.ts';
import { CONTROLS, escaped, unlessKey } from './shown.ts';
import { isTerminal } from './terminal.ts';
import { IS_WINDOWS } from './windows.ts';

export interface ReportOptions {
  json?: boolean;
}

export interface Outcome {
  /** Without one, the command is silent. */
  line?: string;
  fields: object;
  exit?: number;
}

/** Node's stream is for a terminal, and for all that follows once a non-blocking pipe was full. */
let streaming: boolean | undefined;

/** All of `data` reaches standard output, or the command ends with an error. */
export function print(data: string | Uint8Array): void {
  let rest = typeof data === 'string' ? Buffer.from(data) : data;
  try {
    streaming ??= isTerminal(1);
    if (streaming) process.stdout.write(rest);
    else while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch (error) {
    if (!streaming && Object(error).code === 'EAGAIN') {
      streaming = true;
      print(rest);
      return;
    }
    const { code, message } = toFailure(error);
    giveUp(new Failure(code, `standard output: ${message}. It is incomplete: write it elsewhere.`));
  }
}

/** A deferred signal waits for the event loop, so a write that may stall is left to another thread. */
async function printBetweenFiles(line: string): Promise<void> {
  let rest = Buffer.from(`${line}\n`);
  // A Windows console takes text only through the stream.
  if (areSignalsDeferred() && !streaming && !IS_WINDOWS) {
    // If it fails, print tries again, and waits or says why.
    const written = await promisify(write)(1, rest).catch(() => undefined);
    rest = rest.subarray(written?.bytesWritten);
    if (rest.length === 0) return;
  }
  await resumeSignals();
  print(rest);
}

/**
 * JSON.stringify leaves DEL, the C1 controls and those of direction as they are. PowerShell reads
 * our output in the console's code page, where only ASCII is sure to mean the same.
 */
const toJson = (fields: object) =>
  JSON.stringify(fields).replace(
    IS_WINDOWS ? /[^ -~]/g : CONTROLS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function report({ json }: ReportOptions, { line, fields, exit }: Outcome): number {
  if (json) print(`${toJson(fields)}\n`);
  else if (line !== undefined) print(`${line}\n`);
  return exit ?? EXIT.ok;
}

export const remark = (message: string) =>
  process.stderr.write(`lattice-sign: ${escaped(message)}\n`);

/** The message goes to standard error, with or without --json. */
export function complain(error: unknown): Outcome {
  const { code, message } = toFailure(error);
  remark(message);
  return { fields: { error: { code, message } }, exit: EXIT.error };
}

/** For an error after which nothing can be reported. A reader that has left needs no message. */
export function giveUp(error: unknown): never {
  if (toFailure(error).code !== 'EPIPE') complain(error);
  process.exit(EXIT.error);
}

/** Goes on past a file that fails, and returns the worst exit status. */
export async function reportEach(
  options: ReportOptions,
  about: object,
  files: string[],
  work: (file: string) => Promise<Outcome>,
): Promise<number> {
  const results = [];
  let exit: number = EXIT.ok;
  for (const file of files) {
    const outcome = await work(file).catch(async (error) => {
      await resumeSignals();
      return complain(error);
    });
    results.push({ file: unlessKey(file), ...outcome.fields });
    exit = Math.max(exit, outcome.exit ?? EXIT.ok);
    if (!options.json && outcome.line !== undefined) await printBetweenFiles(outcome.line);
  }
  await resumeSignals();
  return report(options, { fields: { ...about, results }, exit });
}
