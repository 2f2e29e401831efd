// What the command refuses on Windows, because it would seem to work and do harm.
import { fstatSync } from 'node:fs';
import { basename } from 'node:path';
import { usageError } from './failure.ts';
import { shown } from './shown.ts';

export const IS_WINDOWS = process.platform === 'win32';

const PIPES_VARIABLE = 'LATTICE_SIGN_BINARY_PIPES';

/**
 * PowerShell takes what it pipes or redirects for lines of text, and recodes it. Its pipes cannot
 * be told from other programs'. The < and > of cmd give the file itself.
 */
export function checkPipe(fd: 0 | 1, mend: string): void {
  if (!IS_WINDOWS || process.env[PIPES_VARIABLE] === '1') return;
  const stats = fstatSync(fd);
  if (stats.isFile() || stats.isCharacterDevice()) return;
  throw usageError(
    `Standard ${fd ? 'output' : 'input'} is a pipe, and PowerShell changes the bytes that go through one. ${mend}. Outside PowerShell, you can set ${PIPES_VARIABLE}=1 instead.`,
  );
}

/** A device, a hidden stream of another file, or an ending that Windows drops. */
const RESERVED_NAME = /^(con|prn|aux|nul|(com|lpt)[1-9¹²³]|con(in|out)\$) *(\.|$)|:|[. ]$/i;

/** Node would make such a file, which most programs could neither open nor delete. */
export function checkNewName(path: string): void {
  if (!IS_WINDOWS || !RESERVED_NAME.test(basename(path))) return;
  throw usageError(`${shown(path)} is not a file's name on Windows. Choose another name.`);
}
