// What the command prints: lines for people, or with --json one JSON document at the end.
import { writeSync } from 'node:fs';
import { EXIT, Failure, toFailure } from './failure.ts';
import { CONTROLS, escaped } from './shown.ts';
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

export const isStreaming = () => streaming;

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
    giveUp(
      new Failure(
        code,
        `standard output: ${message}. It is incomplete, and the command stopped here: write it elsewhere.`,
      ),
    );
  }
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

export const remarkLine = (message: string) => `lattice-sign: ${escaped(message)}\n`;

export const remark = (message: string) => process.stderr.write(remarkLine(message));

export function failed(error: unknown) {
  const { code, message } = toFailure(error);
  return { fields: { error: { code, message } }, exit: EXIT.error } satisfies Outcome;
}

/** The message goes to standard error, with or without --json. */
export function complain(error: unknown): Outcome {
  const outcome = failed(error);
  remark(outcome.fields.error.message);
  return outcome;
}

/** For an error after which nothing can be reported. A reader that has left needs no message. */
export function giveUp(error: unknown): never {
  if (toFailure(error).code !== 'EPIPE') complain(error);
  process.exit(EXIT.error);
}
