// The order of docs/architecture.md's folders, type imports included.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot } from '../support/needs.js';

const LAYERS = [
  'runtime',
  'key-files',
  'keys',
  'engine',
  'schemes',
  'sync',
  'composite',
  'pool',
  'presign',
  'webcrypto',
  'cli',
];

const imports = new Map(
  readdirSync(`${projectRoot}/ts`, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => {
      const text = readFileSync(`${projectRoot}/ts/${file}`, 'utf8');
      const paths = [...text.matchAll(/(?:from |import\()['"](\..*?\.ts)['"]/g)];
      return [file, paths.map(([, path]) => posix.join(file, '..', path))];
    }),
);

it('no folder imports from one below it', () => {
  const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);
  const upward = [...imports].flatMap(([file, paths]) =>
    paths
      .filter((path) => layerOf(file) >= 0 && layerOf(path) > layerOf(file))
      .map((path) => `${file}: ${path}`),
  );
  expect(imports.get('keys/keys.ts')).toContain('keys/signer.ts');
  expect(upward).toEqual([]);
});

it('no files import each other in a circle', () => {
  const done = new Set();
  const visit = (file, trail) => {
    expect(trail, [...trail, file].join(' → ')).not.toContain(file);
    if (done.has(file)) return;
    for (const path of imports.get(file)) visit(path, [...trail, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
});
