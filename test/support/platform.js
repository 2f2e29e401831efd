// What only some systems have. Elsewhere a test of it is reported as skipped, even in CI:
//
//   it('keeps the mode', onUnix, () => { ... });
import { lstatSync, mkdtempSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const isWindows = process.platform === 'win32';

/** Windows keeps them for administrators and developer mode, and Wine only pretends to make one. */
async function canLink() {
  const folder = mkdtempSync(join(tmpdir(), 'lattice-link-'));
  try {
    symlinkSync('nowhere', join(folder, 'link'));
    return lstatSync(join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const onUnix = { skip: isWindows };
export const onWindows = { skip: !isWindows };
export const withSymlinks = { skip: isWindows && !(await canLink()) };
