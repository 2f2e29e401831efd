import { mlDsa44 } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { expect, it } from 'vitest';
import { CLI, failure, withKeys, workspace } from './command.js';

const p256 = compositeSchemes['MLDSA44-ECDSA-P256-SHA256'];
const OK = { status: 0, err: '' };

it.each([
  ['mldsa65-ecdsa-p256-sha512', { LATTICE_SIGN_PASSPHRASE: 'secret' }],
  ['MLDSA44-Ed25519-SHA512', {}],
  ['MLDSA44-RSA2048-PKCS15-SHA256', {}],
  ['mldsa65-ecdsa-brainpoolp256r1-sha512', {}],
  ['MLDSA87-Ed448-SHAKE256', {}],
])('makes a key of %s, signs and verifies', async (name, env) => {
  const { run, read } = workspace({ a: 'first', b: 'second' });
  expect(run(`keygen --scheme ${name} --out key.pem`, { env })).toMatchObject(OK);
  expect(run('pubkey key.pem --out key.pub', { env })).toMatchObject(OK);
  expect(run('sign --key key.pem --context c a', { env })).toMatchObject(OK);
  expect(run('verify --key key.pub --context c a')).toMatchObject({ ...OK, out: 'a: valid\n' });
  expect(run('verify --key key.pub --context c --signature a.sig b').status).toBe(1);
  const key = await importCompositeKey(read('key.pub'));
  expect(await key.verifyAsync(read('a.sig'), 'first', { context: 'c' })).toBe(true);
});

it('verifies and replaces signatures of each usual length', async () => {
  const plain = (await mlDsa44.generateKeyPair()).privateKey.export('pem');
  const { privateKey, run, write } = await withKeys(p256, { plain, c: 'first' });
  const byLength = new Map();
  while (![2490, 2491, 2492].every((length) => byLength.has(length))) {
    const signature = await privateKey.signAsync('first');
    byLength.set(signature.length, signature);
  }
  write('b', 'first');
  for (const [i, name] of ['a', 'b', 'c'].entries()) write(`${name}.sig`, byLength.get(2490 + i));
  expect(run('verify --key key.pub a b c')).toMatchObject(OK);
  expect(run('sign --key key.pem a b c').out.match(/replacing/g).length).toBe(3);
  expect(run('sign --key plain a')).toMatchObject(failure(/not a signature of ML-DSA-44/));
  expect(run('sign --key plain --force a')).toMatchObject(OK);
  expect(run('verify --key key.pub a').out).toMatch(/not the 2428 to 2492 raw bytes/);
  write('a.sig', 'n'.repeat(2491));
  expect(run('sign --key key.pem a')).toMatchObject(failure(/not a signature/));
});

it('says what a composite key cannot do, and writes nothing', async () => {
  const { run, list, write, publicKey } = await withKeys(p256);
  write('bad.pub', publicKey.export('der').fill(0, -9));
  const before = list();
  expect(run(`keygen --scheme ${p256.name} --format jwk --out k`)).toMatchObject(failure(/no JWK/));
  expect(run('pubkey key.pem --format jwk')).toMatchObject(failure(/no JWK/));
  expect(run('sign --key key.pem --deterministic a')).toMatchObject(failure(/fresh randomness/));
  expect(run('pubkey bad.pub')).toMatchObject(failure(/ECDSA P-256 half/));
  expect(list()).toEqual(before);
});

it('loads none of it for other keys', async () => {
  const hooks = `export const resolve = (path, context, next) =>
    path.includes('other-schemes') ? Promise.reject(new Error('loaded')) : next(path, context)`;
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const guard = asModule(
    `import { register } from 'node:module'; register(${JSON.stringify(asModule(hooks))})`,
  );
  const { exec } = await withKeys(mlDsa44);
  const run = (args) => exec(process.execPath, ['--import', guard, CLI, ...args.split(' ')]);
  for (const args of ['sign --key key.pem a a', 'verify --key key.pub a', 'keygen --out k']) {
    expect(run(args).status, args).toBe(0);
  }
  expect(run('schemes')).toMatchObject(failure(/loaded/));
});
