// cmd and PowerShell leave * and ? to the program. No name on Windows holds either, and every other
// character stands for itself, so a file's own name is never taken for a pattern.
import { existsSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { Failure, toFailure, usageError } from './failure.ts';
import { shown } from './shown.ts';

const WILDCARD = /[*?]/;

/** As in cmd, case does not count, and *.* needs no dot. As in sh, a first dot must be written. */
function toRegExp(pattern: string): RegExp {
  const source = pattern
    .replace(/[$()+.[\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replaceAll('*', '.*')
    .replace(/(?<=.)\\\.\.\*$/, '($&)?');
  return new RegExp(`^${pattern.startsWith('.') ? '' : '(?!\\.)'}${source}$`, 'isu');
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || '.').sort();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(Object(error).code)) return [];
    // Or else verify would pass over its files in silence.
    throw toFailure(error, folder);
  }
}

export function expandPattern(pattern: string): string[] {
  // The ? of \\?\C:\ is no wildcard.
  const { root } = parse(pattern);
  const rest = pattern.slice(root.length);
  if (!WILDCARD.test(rest)) return [pattern];
  if (rest.includes('**')) {
    throw usageError(
      `${shown(pattern)}: ** is not expanded. Write one * for each level of folders.`,
    );
  }
  let paths = [root];
  for (const part of rest.split(/([\\/])/)) {
    const matcher = WILDCARD.test(part) && toRegExp(part);
    paths = paths.flatMap((path) => {
      const names = matcher ? namesIn(path).filter((name) => matcher.test(name)) : [part];
      return names.map((name) => path + name);
    });
  }
  const found = paths.filter((path) => existsSync(path));
  if (found.length === 0) throw new Failure('ENOENT', `${shown(pattern)} matches no file.`);
  return found.map((path) => (path === '-' ? '.\\-' : path));
}
