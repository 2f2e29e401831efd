import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { workshop } from '../package/install.js';
import { condition, projectRoot } from '../support/needs.js';

const here = join(projectRoot, 'test/frameworks');

export const frameworks = condition(
  existsSync(join(here, 'node_modules')),
  'Jest and Next.js (npm ci --prefix test/frameworks)',
);
export const programOf = (path) => join(here, 'node_modules', path);

/** The block of docs/runtimes.md whose first line names this file. */
function recipe(name) {
  const page = readFileSync(join(projectRoot, 'docs/runtimes.md'), 'utf8');
  const start = page.indexOf(`// ${name}\n`);
  if (start < 0) throw new Error(`docs/runtimes.md has no ${name}`);
  return page.slice(start, page.indexOf('```', start));
}

/** A project with the installed tarball, the files of `folder`, and the docs' `recipes`. */
export function useProject(folder, recipes) {
  const project = {};
  beforeAll(async () => {
    // Below this folder, where the frameworks resolve.
    mkdirSync(join(here, 'build'), { recursive: true });
    project.cwd = mkdtempSync(join(here, 'build', folder));
    const shop = workshop();
    try {
      cpSync(await shop.install(await shop.pack()), project.cwd, { recursive: true });
    } finally {
      shop.remove();
    }
    cpSync(join(here, folder), project.cwd, { recursive: true });
    for (const name of recipes) writeFileSync(join(project.cwd, name), recipe(name));
  });
  afterAll(() => rmSync(project.cwd, { recursive: true }));
  return project;
}
