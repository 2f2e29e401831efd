// Reading files, pipes and standard input ('-') in constant memory.
import {
  type BigIntStats,
  closeSync,
  fstatSync,
  openSync,
  read,
  readSync,
  statSync,
} from 'node:fs';
import { promisify } from 'node:util';
import { about, Failure, usageError } from './failure.ts';
import { shown } from './shown.ts';
import { checkName } from './utf8.ts';
import { IS_WINDOWS } from './windows.ts';

const CHUNK_BYTES = 1 << 20;
const readInto = promisify(read);

// One input is read at a time, so all share these.
const buffers = [Buffer.allocUnsafeSlow(CHUNK_BYTES), Buffer.allocUnsafeSlow(CHUNK_BYTES)];

export interface Input {
  fd: number;
  /** All of a small file, which is good until another is opened. */
  whole: Uint8Array | undefined;
  /** Each chunk is good until the next is asked for. */
  chunks: AsyncIterable<Uint8Array>;
  /** Unknown for a pipe. */
  size: number | undefined;
}

/** Reads into one buffer, on another thread, while the caller hashes the other. */
async function* readAhead(fd: number): AsyncGenerator<Uint8Array> {
  const start = (turn: number) => {
    const reading = readInto(fd, buffers[turn % 2], 0, CHUNK_BYTES, null);
    reading.catch(() => {});
    return reading;
  };
  let reading = start(0);
  try {
    for (let turn = 1; ; turn++) {
      const { bytesRead, buffer } = await reading;
      if (bytesRead === 0) return;
      reading = start(turn);
      yield buffer.subarray(0, bytesRead);
    }
  } catch (error) {
    // A non-blocking standard input can only be waited for through its stream.
    if (fd !== 0 || Object(error).code !== 'EAGAIN') throw error;
    yield* process.stdin;
  } finally {
    await reading.catch(() => {});
  }
}

/** Handing a small read to another thread takes longer than the read. */
function readIfSmall(fd: number, stats: BigIntStats): Uint8Array | undefined {
  if (fd === 0 || !stats.isFile() || stats.size >= CHUNK_BYTES) return undefined;
  // By position, so that a file that is longer than it says can still be read from its start.
  for (let length = 0; length < CHUNK_BYTES; ) {
    const bytesRead = readSync(fd, buffers[0], length, CHUNK_BYTES - length, length);
    if (bytesRead === 0) return buffers[0].subarray(0, length);
    length += bytesRead;
  }
  return undefined;
}

/** What `path` leads to now, if anything. A number would round a large inode's. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return path === '-' ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Windows gives a volume's number in 32 bits or in 64, depending on how the file was reached. */
export const identity = ({ dev, ino }: BigIntStats) =>
  `${IS_WINDOWS ? BigInt.asUintN(32, dev) : dev}:${ino}`;

/**
 * A writer can put mtime back, but not ctime. The device is left out, as some systems give one for
 * a name and another for its descriptor.
 */
const FILE_STATE = ['ino', 'size', 'mtimeNs', 'ctimeNs'] as const;

/** The result is reported under the name, so the name must still lead to what was read. */
function checkUnchanged(path: string, opened: BigIntStats): void {
  const now = statOf(path);
  // A pipe has no contents to change, and its writer may remove it.
  const same = opened.isFile()
    ? FILE_STATE.every((field) => now?.[field] === opened[field])
    : !now || now.ino === opened.ino;
  if (same) return;
  throw new Failure('FILE_CHANGED', `${shown(path)} changed while it was read. Try again.`);
}

const pipesRead = new Set<string>();

/** A pipe has many names, such as '-' and /dev/stdin, and a second opening would wait or be empty. */
function checkUnread(path: string): void {
  const stats = pipesRead.size > 0 ? statOf(path) : undefined;
  if (!stats?.isFIFO() || !pipesRead.has(identity(stats))) return;
  throw usageError(`${shown(path)} is a pipe, and can be read only once. Put it in a file.`);
}

export const isFolder = (path: string) =>
  new Failure('EISDIR', `${shown(path)} is a folder. Name a file.`);

export function withInput<T>(path: string, use: (input: Input) => Promise<T>): Promise<T> {
  return about(path, async () => {
    checkName(path);
    checkUnread(path);
    const fd = path === '-' ? 0 : openSync(path, 'r');
    const chunks = readAhead(fd);
    try {
      const stats = fstatSync(fd, { bigint: true });
      if (stats.isDirectory()) throw isFolder(path);
      if (stats.isFIFO()) pipesRead.add(identity(stats));
      const size = stats.isFile() ? Number(stats.size) : undefined;
      const result = await use({ fd, whole: readIfSmall(fd, stats), chunks, size });
      checkUnchanged(path, stats);
      return result;
    } finally {
      await chunks.return(undefined);
      if (fd !== 0) closeSync(fd);
    }
  });
}

/** The whole of an input, or undefined as soon as it proves longer than `limit`. */
export function readAtMost(path: string, limit: number): Promise<Buffer | undefined> {
  return withInput(path, async ({ whole, chunks, size = 0 }) => {
    if (whole) {
      const copy = whole.length > limit ? undefined : Buffer.copyBytesFrom(whole);
      whole.fill(0);
      return copy;
    }
    if (size > limit) return undefined;
    // Pages that are never written take no memory, so room for a pipe's worst case costs nothing.
    const bytes = Buffer.allocUnsafeSlow(size || limit);
    let length = 0;
    for await (const chunk of chunks) {
      if (length + chunk.length > bytes.length) return undefined;
      bytes.set(chunk, length);
      length += chunk.length;
      // It may be a key or a passphrase.
      chunk.fill(0);
    }
    return bytes.subarray(0, length);
  });
}

export function checkOneStandardInput(paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === '-').length < 2) return;
  throw usageError("Standard input ('-') can be read only once. Put the other in a file.");
}
