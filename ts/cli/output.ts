// Writing files so that each appears whole or not at all, and nothing is replaced unasked.
import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, format, parse } from 'node:path';
import { Failure, toFailure, usageError } from './failure.ts';
import { deferSignals, resumeSignals } from './interrupts.ts';
import { mayBeKey, shown } from './shown.ts';
import { isTerminal } from './terminal.ts';
import { checkName } from './utf8.ts';
import { checkPipe, IS_WINDOWS } from './windows.ts';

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

const LOCKED = ['EPERM', 'EBUSY'];
const LOCK_WAITS_MILLISECONDS = [10, 30, 100, 300, 600];

const isLocked = (error: unknown) => IS_WINDOWS && LOCKED.includes(Object(error).code);

/** On Windows an open file may not be replaced or removed, and a virus scanner opens each new one. */
function onceUnlocked(change: () => void): void {
  for (const wait of LOCK_WAITS_MILLISECONDS) {
    try {
      change();
      return;
    } catch (error) {
      if (!isLocked(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  change();
}

function renameOver(temporary: string, path: string): void {
  try {
    onceUnlocked(() => renameSync(temporary, path));
  } catch (error) {
    if (!isLocked(error)) throw error;
    const { code, message } = toFailure(error, path);
    throw new Failure(code, `${message}. It may be read-only, or open in another program.`);
  }
}

/** Not rmSync, which on Windows, from Node 23.0 to 24.13, passes over a path that is not ASCII. */
function removeTemporary(temporary: string, path: string): void {
  try {
    onceUnlocked(() => unlinkSync(temporary));
  } catch (error) {
    const { code, message } = toFailure(error, temporary);
    if (code === 'ENOENT') return;
    throw new Failure(code, `${message}. This copy of ${shown(path)} is left behind. Remove it.`);
  }
}

/** Node's permission model has no fsync. There Unix is asked to write straight to the disk. */
const HAS_FSYNC = !('permission' in process);

function create(temporary: string, secret = false): number {
  const { O_WRONLY, O_CREAT, O_EXCL, O_SYNC = 0 } = constants;
  const flags = O_WRONLY | O_CREAT | O_EXCL | (secret && !HAS_FSYNC ? O_SYNC : 0);
  return openSync(temporary, flags, secret ? 0o600 : 0o666);
}

function fill(fd: number, data: string | Uint8Array, secret = false): void {
  try {
    writeFileSync(fd, data);
    if (secret && HAS_FSYNC) fsyncSync(fd);
  } finally {
    closeSync(fd);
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
    renameOver(temporary, path);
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
  const temporary = format({ ...parse(path), base: `.lattice-sign-${unique}.tmp` });
  deferSignals();
  let fd: number | undefined;
  try {
    fd = create(temporary, secret);
    fill(fd, data, secret);
    const replace = mayReplace?.() ?? false;
    (replace ? renameOver : publishNew)(temporary, path);
    return replace;
  } catch (error) {
    const taken = !(error instanceof Failure) && Object(error).code === 'EEXIST';
    throw taken ? alreadyThere(path) : toFailure(error, path);
  } finally {
    if (fd !== undefined) removeTemporary(temporary, path);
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

/** `asText` is the option that makes text of it. */
export function checkBinaryOutput(what: string, asText: string): void {
  const mend = `${what} is binary, so give --out FILE, or ${asText}`;
  if (isTerminal(1)) throw usageError(`${mend}.`);
  checkPipe(1, mend);
}
