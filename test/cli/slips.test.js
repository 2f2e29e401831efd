// Slips that must lose nothing, and be named in the shell's words.
import { falcon512, importKey, mlDsa44 } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { failure, withKeys, workspace } from './command.js';

it('keeps a listed .sig file that is no signature, even with --force', async () => {
  const { run, read } = await withKeys(mlDsa44, { 'a.sig': 'Yours, Ann' });
  expect(run('sign --key key.pem --force a a.sig')).toMatchObject(failure(/listed too/));
  expect(`${read('a.sig')}`).toBe('Yours, Ann');
  expect(run('sign --key key.pem --force a').status).toBe(0);
});

it('refuses a keyring of mixed encodings, and passes over EC parameters', async () => {
  const { run, write, privateKey, publicKey } = await withKeys(mlDsa44);
  const other = (await mlDsa44.generateKeyPair()).publicKey.export('pem');
  const [pem, wide] = [publicKey.export('pem'), (text) => Buffer.from(`\ufeff${text}`, 'utf16le')];
  const verifyUnder = (...parts) => {
    write('ring', Buffer.concat(parts.map((part) => Buffer.from(part))));
    return run('verify --keyring ring a');
  };
  write('a.sig', privateKey.sign('first'));
  for (const parts of [
    [other, publicKey.export('der')],
    [other, wide(pem)],
    [wide(other), pem],
  ]) {
    expect(verifyUnder(...parts)).toMatchObject(failure(/every key as PEM/));
  }
  const parameters =
    '-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n';
  expect(verifyUnder(parameters, pem).status).toBe(0);
  expect(verifyUnder(wide(other), wide(pem)).status).toBe(0);
});

it("encrypts a new key with convert's variable too", async () => {
  const { run, read } = workspace();
  expect(run('keygen --out k.pem', { env: { LATTICE_SIGN_NEW_PASSPHRASE: 'x' } }).status).toBe(0);
  expect(`${read('k.pem')}`).toContain('ENCRYPTED');
  expect((await importKey(read('k.pem'), { passphrase: 'x' })).type).toBe('private');
});

it('names the flags that Falcon refuses', async () => {
  const { run } = await withKeys(falcon512);
  expect(run('sign --key key.pem --context app a')).toMatchObject(failure(/Leave out --context/));
  expect(run('sign --key key.pem --deterministic a')).toMatchObject(failure(/Leave out --determ/));
});
