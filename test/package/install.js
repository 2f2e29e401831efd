import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';

const SOURCES = [
  '.gitignore',
  'CHANGELOG.md',
  'LICENSE',
  'README.md',
  'SECURITY.md',
  'package-lock.json',
  'package.json',
  'scripts',
  'sets',
  'ts',
  'tsconfig.build.json',
  'tsconfig.json',
];

// The settings that `npm test` passes down would point a nested npm at this project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  ),
);

export const npm = (args, cwd) =>
  run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    cwd,
    env,
    shell: process.platform === 'win32',
  });

/** A temporary folder with a copy of the sources, so that packing leaves the project's dist alone. */
export function workshop() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'lattice-')));
  const source = join(root, 'source');
  for (const name of SOURCES.filter((name) => existsSync(join(projectRoot, name)))) {
    cpSync(join(projectRoot, name), join(source, name), { recursive: true });
  }
  return {
    root,
    source,

    async pack() {
      symlinkSync(join(projectRoot, 'node_modules'), join(source, 'node_modules'), 'junction');
      const output = await npm(['pack', '--pack-destination', root], source);
      return join(root, output.trim().split('\n').at(-1));
    },

    /** Makes an empty project, and installs `spec` in it. */
    async install(spec) {
      const project = join(root, 'project');
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
      await npm(['install', spec], project);
      return project;
    },

    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
