// Runs a recipe as it stands in the docs, with a test's own code around it.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';

const text = readFileSync(join(projectRoot, 'docs/recipes.md'), 'utf8');

/** The first block of JavaScript under a heading. */
export const recipe = (heading) =>
  /^```js.*?\n(.*?)^```/ms.exec(text.split(`\n## ${heading}`)[1])[1];

/**
 * Runs `code` and then `action(argument)`, which sees its names, in a new folder. There the
 * `packages` resolve, which are paths from the project's root. `load(name)` imports one.
 */
export async function runRecipe(
  code,
  action,
  { argument, packages = [], node = process.execPath } = {},
) {
  const cwd = mkdtempSync(join(tmpdir(), 'recipe-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const path of ['.', ...packages]) {
    const name = path === '.' ? 'lattice-signatures' : path.split('node_modules/')[1];
    const link = join(cwd, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(projectRoot, path), link, 'junction');
  }
  const source = `${code}
    const load = (name) => import(name);
    console.log(JSON.stringify(await (${action})(${JSON.stringify(argument) ?? ''})));`;
  writeFileSync(join(cwd, 'recipe.mjs'), source);
  return JSON.parse(await run(node, ['recipe.mjs'], { cwd }));
}
