// A passphrase comes from a file, the environment or a prompt. Arguments are visible to other users.
import { existsSync, openSync } from 'node:fs';
import { Failure } from './failure.ts';
import { readAtMost } from './input.ts';
import { shown } from './shown.ts';
import { isTerminal, tty } from './terminal.ts';
import { checkUtf8 } from './utf8.ts';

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

/** The first line, as for OpenSSL's `file:`, but without an editor's byte order mark or CR. */
async function fromFile(path: string, { option }: Source): Promise<Uint8Array> {
  // The name is not repeated, as it may be the passphrase itself.
  if (path !== '-' && !existsSync(path)) {
    throw new Failure(
      'ENOENT',
      `${option} names no file that can be reached. Give a file's name, not the passphrase.`,
    );
  }
  const bytes = await readAtMost(path, MAX_FILE_BYTES);
  if (!bytes || bytes.includes(0)) {
    throw new Failure(
      'INVALID_ARGUMENT',
      `${shown(path)} is not a passphrase file. Save the passphrase as one line of UTF-8 text.`,
    );
  }
  const start = bytes.indexOf('\ufeff') === 0 ? 3 : 0;
  const end = bytes.findIndex((byte) => byte === 0x0a || byte === 0x0d);
  return bytes.subarray(start, end < 0 ? undefined : end);
}

export async function passphraseFrom(source: Source, path: string | undefined) {
  if (path !== undefined) return fromFile(path, source);
  const passphrase = process.env[source.variable];
  checkUtf8(passphrase ?? '', source.variable, asBytes(source));
  return passphrase;
}

export const givenPassphrase = ({ passphraseFile }: PassphraseOptions) =>
  passphraseFrom(USUAL, passphraseFile);

export const wayToGive = ({ option, variable } = USUAL) => `Give ${option}, or set ${variable}.`;

function openTerminal() {
  try {
    if (!isTerminal(2)) return undefined;
    if (isTerminal(0)) return process.stdin;
    return new (tty().ReadStream)(
      openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'),
    );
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
