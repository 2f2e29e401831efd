// Builds dist from ts and the committed wasm. With --prune, also removes what older builds left.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
// Not rmSync, which on Windows, from Node 23.0 to 24.13, passes over a path that is not ASCII.
import { rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { bundle, type Files } from './packaging/bundle.ts';
import { constantFiles } from './packaging/constants.ts';
import { declarations } from './packaging/declarations.ts';

const { values } = parseArgs({ options: { prune: { type: 'boolean' } } });
const scratch = join('build', `dist-${randomUUID()}`);

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));

/** By renaming, and entry points last, so that a program that is running sees only whole builds. */
function install(files: Files): void {
  const isChunk = (name: string) => Number(/-[0-9a-f]{8}\.\w+$/.test(name));
  for (const [name, contents] of [...files].sort(([a], [b]) => isChunk(b) - isChunk(a))) {
    const staged = join(scratch, 'staged');
    const path = join('dist', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(staged, contents, { mode: name === 'cli.js' ? 0o755 : 0o644 });
    renameSync(staged, path);
  }
  if (!values.prune) return;
  for (const name of filesUnder('dist')) if (!files.has(name)) unlinkSync(join('dist', name));
}

mkdirSync(scratch, { recursive: true });
try {
  install(new Map([...constantFiles(), ...declarations(scratch), ...(await bundle())]));
} finally {
  await rm(scratch, { recursive: true, force: true });
}
