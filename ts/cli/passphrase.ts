// A passphrase comes from a file, the environment or a prompt. Arguments are visible to other users.
import { existsSync, openSync } from 'node:fs';
import { toText } from '../key-files/read.ts';
import { Failure } from './failure.ts';
import { readAtMost } from './input.ts';
import { shown } from './shown.ts';
import { isTerminal, tty } from './terminal.ts';
import { checkUtf8 } from './utf8.ts';
import { checkPipe, IS_WINDOWS } from './windows.ts';

export const PASSPHRASE_VARIABLE = 'LATTICE_SIGN_PASSPHRASE';

/** Where a passphrase is given: a key's own, and the one that convert sets. */
const USUAL = { option: '--passphrase-file', variable: PASSPHRASE_VARIABLE };
export const NEW = { option: '--new-passphrase-file', variable: 'LATTICE_SIGN_NEW_PASSPHRASE' };
export const UNSET_BOTH = `unset ${USUAL.variable} and ${NEW.variable}`;
type Source = typeof USUAL;

const MAX_FILE_BYTES = 65536;
const asBytes = ({ option }: Source) => `Put it in a ${option}, which is taken byte for byte`;

export interface PassphraseOptions {
  passphraseFile?: string;
}

/** Windows PowerShell's `>` writes UTF-16. A file with no zero byte is taken as it is. */
function toUtf8(path: string, file: Buffer): Buffer {
  if (!file.includes(0) || file[0] < 0xfe) return file;
  const text = toText(file);
  checkUtf8(text, shown(path), 'Save the passphrase again');
  return Buffer.from(text);
}

/** The first line is as for OpenSSL's `file:`, but without an editor's byte order mark or CR. */
async function readLines(path: string, { option }: Source) {
  // The name is not repeated, as it may be the passphrase itself.
  if (path !== '-' && !existsSync(path)) {
    throw new Failure(
      'ENOENT',
      `${option} names no file that can be reached. Give a file's name, not the passphrase.`,
    );
  }
  const file = await readAtMost(path, MAX_FILE_BYTES);
  const bytes = file && toUtf8(path, file);
  if (!bytes || bytes.includes(0)) {
    throw new Failure(
      'INVALID_ARGUMENT',
      `${shown(path)} is not a passphrase file. Save the passphrase as one line of UTF-8 text.`,
    );
  }
  const start = bytes.indexOf('\ufeff') === 0 ? 3 : 0;
  const lineBreak = bytes.findIndex((byte) => byte === 0x0a || byte === 0x0d);
  const end = lineBreak < 0 ? bytes.length : lineBreak;
  return { first: bytes.subarray(start, end), rest: bytes.subarray(end) };
}

function fromVariable(source: Source): string | undefined {
  const passphrase = process.env[source.variable];
  checkUtf8(passphrase ?? '', source.variable, asBytes(source));
  return passphrase;
}

export const givenPassphrase = async ({ passphraseFile: path }: PassphraseOptions) =>
  path === undefined ? fromVariable(USUAL) : (await readLines(path, USUAL)).first;

/** For one that is being set. The first of several lines may be a mere title, or a brace. */
export async function givenNewPassphrase(path: string | undefined, source = USUAL) {
  if (path === undefined) return fromVariable(source);
  const { first, rest } = await readLines(path, source);
  // Windows PowerShell pipes a ? for each character that is not ASCII.
  if (path === '-' && first.includes('?')) checkPipe(0, "Name the file in place of '-'");
  if (rest.every((byte) => byte <= 0x20)) return first;
  throw new Failure(
    'INVALID_ARGUMENT',
    `${shown(path)} has more after its first line, and only that line would protect the key. Save the new passphrase as one line.`,
  );
}

export const wayToGive = ({ option, variable } = USUAL) => `Give ${option}, or set ${variable}.`;

function openTerminal() {
  try {
    if (!isTerminal(2)) return undefined;
    if (isTerminal(0)) return process.stdin;
    return new (tty().ReadStream)(openSync(IS_WINDOWS ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'));
  } catch {
    return undefined;
  }
}

/** One answer for each question, typed unseen. */
export async function prompt(questions: string[], source = USUAL): Promise<string[]> {
  const input = openTerminal();
  if (!input) {
    throw new Failure(
      'PASSPHRASE_REQUIRED',
      `A passphrase is needed, and there is no terminal to ask on. ${wayToGive(source)}`,
    );
  }
  const { createInterface } = await import('node:readline');
  // With no output, nothing is echoed. Ctrl-C and Ctrl-D close the interface.
  const terminal = createInterface({ input, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  const answers = [];
  try {
    for (const question of questions) {
      process.stderr.write(question);
      const { done, value } = await lines.next();
      process.stderr.write('\n');
      if (done) throw new Failure('PASSPHRASE_REQUIRED', 'No passphrase was typed.');
      checkUtf8(value, 'The passphrase', asBytes(source));
      answers.push(value);
    }
    return answers;
  } finally {
    terminal.close();
    // A terminal that we opened would keep the process alive.
    if (!isTerminal(0)) input.destroy();
  }
}
