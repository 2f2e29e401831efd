import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { projectRoot } from '../support/needs.js';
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
const ownTool = (name, args) =>
  npm(['exec', '--no', '--call', [name, ...args].join(' ')], projectRoot);

it('has no install script, and one file for each constant', () => {
  expect(Object.keys(manifest().scripts).filter((name) => /install$/.test(name))).toEqual([]);
  expect(readdirSync(join(installed, 'dist/constants'))).toEqual([
    expect.stringMatching(/^BG-532-[0-9a-f]{16}\.bin$/),
    expect.stringMatching(/^BG-912-[0-9a-f]{16}\.bin$/),
  ]);
});

it('gives every export to import and to require', async () => {
  const paths = Object.keys(manifest().exports).filter((path) => !path.endsWith('.json'));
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
    paths,
    { cwd },
  );
  const modes = ['computeMu', 'signMu', 'signPrehashed', 'verifyMu', 'verifyPrehashed'];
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

it('has types that check strictly, without those of Node', async () => {
  writeFileSync(
    join(cwd, 'types.ts'),
    `import { importKey, type KeyPair, schemes } from 'lattice-signatures';
    import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
    import { paperSchemes } from 'lattice-signatures/paper';
    import { createPool } from 'lattice-signatures/pool';
    import { install } from 'lattice-signatures/webcrypto';
    install();
    const { privateKey, publicKey }: KeyPair = await schemes['ML-DSA-65'].generateKeyPair();
    const pem: string = await privateKey.export('pem', { passphrase: 'a' });
    const key = await importKey(pem);
    if (key.type === 'private') new Blob([await (await createPool()).sign(key, 'a'), key.sign('a')]);
    await paperSchemes['GPV-Ring-128-24'].importPublicKey(publicKey.export('jwk'));
    const hybrid = await compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair();
    const either = await importCompositeKey(await hybrid.privateKey.export('der', { passphrase: 'a' }));
    if (either.type === 'private') new Blob([await either.signAsync('a'), await either.publicKey.fingerprint()]);
    else either.equals(publicKey) && publicKey.equals(either);
    // @ts-expect-error
    hybrid.publicKey.verify(new Uint8Array(1), 'a');
    // @ts-expect-error
    hybrid.publicKey.export('jwk');
    // @ts-expect-error
    (await createPool()).sign(hybrid.privateKey, 'a');
    // @ts-expect-error
    publicKey.equals(privateKey);
    // @ts-expect-error
    publicKey.sign('a');
    // @ts-expect-error
    schemes['GLP-I'];`,
  );
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  const options = '--strict --noEmit --module nodenext --target es2022 types.ts'.split(' ');
  await run(process.execPath, [tsc, ...options], { cwd });
});
