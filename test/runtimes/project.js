import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as library from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import * as paper from 'lattice-signatures/paper';
import { falcon512 } from 'lattice-signatures/sync/falcon';
import { ml_dsa65 } from 'lattice-signatures/sync/ml-dsa';
import { afterAll, beforeAll, expect } from 'vitest';
import stored from '../formats/composite.json' with { type: 'json' };
import { workshop } from '../package/install.js';
import { condition, projectRoot } from '../support/needs.js';
import { scenario } from './app/scenario.js';

const here = join(projectRoot, 'test/runtimes');

export const extras = condition(
  existsSync(join(here, 'node_modules')),
  'webpack, jsdom, workerd and the other packages of test/runtimes (npm ci --prefix test/runtimes)',
);
export const requireExtra = createRequire(join(here, 'package.json'));

/** An empty project with the installed tarball and the files of ./app, for the length of a file. */
export function useProject() {
  const shop = workshop();
  let answers;
  const project = {
    /** A folder from which no node_modules can be reached. */
    outside: (name) => join(shop.root, name),
    /** `constants` is where BG's matrix should have come from. */
    check: (result, constants) => expect(result).toEqual({ answers, constants }),
  };
  beforeAll(async () => {
    project.cwd = await shop.install(await shop.pack());
    cpSync(join(here, 'app'), project.cwd, { recursive: true });
    writeFileSync(join(project.cwd, 'stored.js'), `export default ${JSON.stringify(stored)};`);
    ({ answers } = await scenario(library, paper, {
      compositeSchemes,
      stored,
      sync: { falcon512, ml_dsa65 },
    }));
    expect(Object.values(answers).map(({ sound }) => sound)).not.toContain(false);
  });
  afterAll(shop.remove);
  return project;
}
