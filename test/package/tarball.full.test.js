import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { extras } from '../runtimes/project.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { inNode, run } from '../support/process.js';
import { npm, workshop } from './install.js';

const shop = workshop();
let tarball;
let cwd;
let installed;

beforeAll(async () => {
  tarball = await shop.pack();
  cwd = await shop.install(tarball);
  installed = join(cwd, 'node_modules/lattice-signatures');
});
afterAll(shop.remove);

const manifest = () => JSON.parse(readFileSync(join(installed, 'package.json')));
const entryPoints = () => Object.keys(manifest().exports).filter((path) => !path.endsWith('.json'));
const ownTool = (name, args) =>
  npm(['exec', '--no', '--call', [name, ...args].join(' ')], projectRoot);

it('has no script that npm runs on installing it, and brings no other package', () => {
  const scripts = Object.keys(manifest().scripts);
  expect(scripts.filter((name) => /install$|^prepare$/.test(name))).toEqual([]);
  const packages = readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'));
  expect(packages).toEqual(['lattice-signatures']);
});

it('ships its security policy, and a changelog that begins with its version', () => {
  expect(readdirSync(installed)).toContain('SECURITY.md');
  const [, newest] = /^## (.*)/m.exec(readFileSync(join(installed, 'CHANGELOG.md'), 'utf8'));
  expect(newest).toBe(manifest().version);
});

it('lists what it bundles in a bill of materials, and passes on each licence', () => {
  const read = (name) => readFileSync(join(installed, 'dist', name), 'utf8');
  const { bomFormat, metadata, components } = JSON.parse(read('bom.cdx.json'));
  expect([bomFormat, metadata.component.version]).toEqual(['CycloneDX', manifest().version]);
  const { packages } = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json')));
  const bundled = ['@exodus/bytes', '@noble/curves', '@noble/hashes', 'commander'];
  const expected = bundled.map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
  const listed = components.map(({ purl }) => decodeURIComponent(purl).replace('pkg:npm/', ''));
  expect(listed).toEqual(expected);
  const licensed = read('THIRD-PARTY.txt').matchAll(/^=== (\S+) (\S+) ===$/gm);
  expect(Array.from(licensed, ([, name, version]) => `${name}@${version}`)).toEqual(expected);
});

it('is the same, byte for byte, when it is packed again in another folder', async () => {
  const other = workshop();
  onTestFinished(other.remove);
  expect(readFileSync(await other.pack()).equals(readFileSync(tarball))).toBe(true);
});

it('has one file for each constant', () => {
  expect(readdirSync(join(installed, 'dist/constants'))).toEqual([
    expect.stringMatching(/^BG-532-[0-9a-f]{16}\.bin$/),
    expect.stringMatching(/^BG-912-[0-9a-f]{16}\.bin$/),
  ]);
});

it('gives every export to import and to require', async () => {
  const found = await inNode(
    async (paths) => {
      const require = (await load('node:module')).createRequire(`${process.cwd()}/`);
      const names = {};
      for (const path of paths) {
        const name = path.replace('.', 'lattice-signatures');
        const [required, imported] = [require(name), await load(name)];
        names[path] = Object.keys(imported).filter((key) => required[key] === imported[key]);
      }
      return names;
    },
    entryPoints(),
    { cwd },
  );
  const modes = [
    'computeMu',
    'computeMuStream',
    'signMu',
    'signPrehashed',
    'verifyMu',
    'verifyPrehashed',
  ];
  const families = {
    './glp': ['glp1024'],
    './bai-galbraith': ['bg912'],
    './ring-tesla': ['ringTesla1024'],
    './gpv': ['gpvMatrix1024', 'gpvRing1024'],
    './falcon': ['falcon1024', 'falcon512', 'falconPadded1024', 'falconPadded512'],
    './ml-dsa': ['mlDsa44', 'mlDsa65', 'mlDsa87', ...modes].sort(),
  };
  const rest = ['LatticeError', 'configure', 'importKey', 'schemes'];
  expect(found).toEqual({
    ...families,
    '.': [...Object.values(families).flat(), ...rest].sort(),
    './composite': ['compositeSchemes', 'importCompositeKey'],
    './paper': ['inspectSigning', 'paperSchemes'],
    './pool': ['createPool'],
    './presign': ['createPresigner'],
    './sync/falcon': ['falcon1024', 'falcon1024padded', 'falcon512', 'falcon512padded'],
    './sync/ml-dsa': ['ml_dsa44', 'ml_dsa65', 'ml_dsa87'],
    './webcrypto': expect.arrayContaining(['install']),
  });
});

it('installs the command', async () => {
  expect(await npm(['exec', '--no', '--call', 'lattice-sign schemes'], cwd)).toContain('ML-DSA-65');
});

it('is clean under publint', () =>
  ownTool('publint', ['run', '--strict', JSON.stringify(tarball)]));

it('is clean under attw', () =>
  ownTool('attw', ['--profile', 'esm-only', '--no-definitely-typed', JSON.stringify(tarball)]));

const compilerIn = (folder) => join(projectRoot, folder, 'node_modules/typescript/bin/tsc');

/** Checks our declarations too, and those of every entry point. */
async function checkTypes(compiler, lib, nodeTypes) {
  cpSync(join(projectRoot, 'test/package/types'), cwd, { recursive: true });
  const entries = entryPoints().map((path) => `import '${path.replace('.', manifest().name)}';`);
  writeFileSync(join(cwd, 'entries.ts'), entries.join('\n'));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: false,
    module: 'nodenext',
    target: 'es2022',
    lib,
    types: nodeTypes ? ['node'] : [],
    typeRoots: [join(projectRoot, nodeTypes ?? '.', 'node_modules/@types')],
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts'] }));
  await run(process.execPath, [compiler], { cwd });
}

it('has types that check without those of Node', () =>
  checkTypes(compilerIn('.'), ['es2022', 'dom']));

it('has types that check without those of the DOM', () =>
  checkTypes(compilerIn('.'), ['esnext'], '.'));

it('publishes no types of its inner workings', () => {
  const names = readdirSync(join(installed, 'dist/types'), { recursive: true });
  expect(names.filter((name) => /engine|abi|modules|cli|combiner|asn1/.test(name))).toEqual([]);
});

describeNeeding([extras], 'other versions', () => {
  it("has types that check with Node 26's", () =>
    checkTypes(compilerIn('.'), ['esnext'], 'test/runtimes'));

  it('has types that check in TypeScript 5.7', async () => {
    const oldest = compilerIn('test/runtimes');
    expect(await run(process.execPath, [oldest, '--version'])).toMatch(/^Version 5\.7\./);
    await checkTypes(oldest, ['es2022', 'dom'], '.');
  });
});
