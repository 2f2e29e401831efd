// Writing files so that each appears whole or not at all, and nothing is replaced unasked.
import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { Failure, toFailure, usageError } from './failure.ts';
import { deferSignals, resumeSignals } from './interrupts.ts';
import { mayBeKey, shown } from './shown.ts';
import { isTerminal } from './terminal.ts';
import { checkName } from './utf8.ts';

export interface WriteOptions {
  /** Asked at the last moment. True to replace what is there; without it, nothing is replaced. */
  mayReplace?: () => boolean;
  /** Readable by its owner alone, and on the disk before the command reports it. */
  secret?: boolean;
}

export const alreadyThere = (path: string, mend = 'Choose another name, or remove it first') =>
  new Failure('EEXIST', `${shown(path)} already exists, and was left as it is. ${mend}.`);

/** What stands at `path` now. Throws if nothing could be written there, before any slow work. */
export function inspectTarget(path: string): BigIntStats | undefined {
  checkName(path);
  // The key would stay on the disk as a name. No key has a dot in it.
  if (!path.includes('.') && mayBeKey(path)) {
    throw usageError("--out looks like a key. If it is a file's name, give it an extension.");
  }
  try {
    accessSync(dirname(path), constants.W_OK);
    return lstatSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    throw toFailure(error, path);
  }
}

/** Unlike a rename, a link fails if the name is taken, even by a rival a moment ago. */
function publishNew(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
  } catch (error) {
    if (Object(error).code === 'EEXIST') throw error;
    // FAT and some network file systems have no links: take the name first, and then fill it.
    closeSync(openSync(path, 'wx'));
    renameSync(temporary, path);
  }
}

/** True if a file was replaced. Signals stay deferred, for the next file. */
export function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { mayReplace, secret }: WriteOptions = {},
): boolean {
  const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  // Not `join`, which would take link/.. for the folder that holds the link.
  const temporary = `${dirname(path)}/.lattice-sign-${unique}.tmp`;
  deferSignals();
  let replaced = false;
  try {
    writeFileSync(temporary, data, { flag: 'wx', mode: secret ? 0o600 : 0o666, flush: secret });
    const replace = mayReplace?.() ?? false;
    (replace ? renameSync : publishNew)(temporary, path);
    replaced = replace;
    return replaced;
  } catch (error) {
    const taken = !(error instanceof Failure) && Object(error).code === 'EEXIST';
    throw taken ? alreadyThere(path) : toFailure(error, path);
  } finally {
    if (!replaced) rmSync(temporary, { force: true });
  }
}

/** For a command that writes one file. */
export async function writeNew(path: string, data: string | Uint8Array, options?: WriteOptions) {
  try {
    writeAtomically(path, data, options);
  } finally {
    await resumeSignals();
  }
}

export function checkBinaryOutput(what: string): void {
  if (!isTerminal(1)) return;
  throw new Failure('USAGE', `${what} is binary. Redirect the output, or give --out FILE.`);
}
