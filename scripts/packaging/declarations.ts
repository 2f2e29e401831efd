// The types of dist: only the files that an entry point's own lead to.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import type { Files } from './bundle.ts';

export function declarations(scratch: string): Files {
  const tsc = 'node_modules/typescript/bin/tsc';
  const options = ['--project', 'tsconfig.build.json', '--outDir', join(scratch, 'types')];
  execFileSync(process.execPath, [tsc, ...options], { stdio: 'inherit' });
  const names = new Set(
    Object.values(manifest.exports).flatMap((entry) =>
      typeof entry === 'string' ? [] : relative('dist', entry.types),
    ),
  );
  const files: Files = new Map();
  for (const name of names) {
    const text = readFileSync(join(scratch, name), 'utf8');
    files.set(name, text);
    for (const [, path] of text.matchAll(/["'](\.\.?\/[^"']+)\.ts["']/g)) {
      names.add(join(dirname(name), `${path}.d.ts`));
    }
  }
  return files;
}
