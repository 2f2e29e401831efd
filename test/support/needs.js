// What a suite needs beyond Node 20. A need is `{ path }` when it is met and `{ missing }` when not:
//
//   const deno = tool('deno');
//   describeNeeding([deno], 'Deno', () => { it('signs', () => run(deno.path)); });
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The program that LATTICE_<NAME> names, or else the first of `commands` on PATH. `accept(path)`
 * can refuse one that is too old, and `label` then says what is wanted.
 */
export function tool(name, { commands = [name], accept = () => true, label = name } = {}) {
  const variable = `LATTICE_${name.toUpperCase().replace(/\W/g, '_')}`;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = (process.env[variable] ? [process.env[variable]] : commands)
    .flatMap((command) => (process.platform === 'win32' ? [`${command}.exe`, command] : command))
    .flatMap((command) => folders.map((folder) => resolve(folder, command)))
    .find((candidate) => isProgram(candidate) && accept(candidate));
  return path ? { path } : { missing: `${label} (put it on PATH, or name it in ${variable})` };
}

/** A file or folder of conformance vectors, under LATTICE_VECTORS or ../shared/vectors. */
export function vectors(name) {
  const path = join(process.env.LATTICE_VECTORS ?? join(projectRoot, '../shared/vectors'), name);
  return existsSync(path) ? { path } : { missing: `the vectors in ../shared/vectors/${name}` };
}

/** Any other need. */
export const condition = (met, missing) => (met ? {} : { missing });

/** `describe`, if every need is met. Otherwise the suite is skipped with the reason, or fails in CI. */
export function describeNeeding(needs, title, body) {
  const missing = needs.flatMap((need) => need.missing ?? []);
  if (missing.length === 0) return describe(title, body);
  const reason = `needs ${missing.join(' and ')}`;
  it(title, ({ skip }) => {
    if (process.env.CI === 'true') throw new Error(`Nothing is skipped in CI, and this ${reason}`);
    process.stderr.write(`Skipped "${title}": ${reason}\n`);
    skip(reason);
  });
}
