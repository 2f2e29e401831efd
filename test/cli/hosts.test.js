// What some systems and versions of Node do differently, tried on every system.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { importKey, mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { onUnix } from '../support/platform.js';
import { failure, withKeys, workspace } from './command.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('the temporary copy of a private key', () => {
  it.each(['keygen', 'convert key.pem'])('is gone where rmSync does nothing: %s', async (args) => {
    const { run, path } = await withKeys(mlDsa44);
    mkdirSync(path('José'));
    // So it is on Windows, from Node 23.0 to 24.13, with a path that is not ASCII.
    const hook = 'fs.rmSync = () => {};';
    expect(run(`${args} --out José/key.pem`, { hook }).status).toBe(0);
    expect(readdirSync(path('José'))).toEqual(['key.pem']);
  });

  it('is named if it cannot be removed', () => {
    const { run, list } = workspace();
    const hook = `fs.rmSync = fs.unlinkSync = () => {
      throw Object.assign(new Error('EIO: i/o error, unlink'), { code: 'EIO' });
    };`;
    const result = run('keygen --out k', { hook });
    expect(result).toMatchObject(failure(/copy of k.*Remove it/));
    expect(result.err).toContain(list()[0]);
  });
});

describe("Node's permission model", () => {
  const flag = ['--permission', '--experimental-permission'].find((name) =>
    process.allowedNodeEnvironmentFlags.has(name),
  );
  const flags = [flag, '--allow-fs-read=*', '--allow-fs-write=*'];

  it('lets every command work, with access to files alone', () => {
    const { run, list } = workspace({ a: 'first' });
    for (const args of [
      'keygen --out k',
      'convert k --out k.der',
      'pubkey k --out p',
      'sign --key k a',
      'sign --key k.der a',
      'verify --key p a',
    ]) {
      expect(run(args, { flags }), args).toMatchObject({ status: 0 });
    }
    expect(list()).toEqual(['a', 'a.sig', 'k', 'k.der', 'p']);
  });

  it.each([[flags], [[]]])('has a key on the disk before it is reported: %j', onUnix, (flags) => {
    const hook = `const { openSync, fsyncSync } = fs;
      fs.fsyncSync = (fd) => (fsyncSync(fd), fs.writeSync(1, 'synced '));
      fs.openSync = (...args) => {
        if (args[1] & fs.constants.O_SYNC) fs.writeSync(1, 'synced ');
        return openSync(...args);
      };`;
    expect(workspace().run('keygen --out k', { flags, hook }).out).toMatch(/^synced k: new/);
  });

  it('is obeyed, and the file is named', () => {
    const { run, list } = workspace();
    const result = run('keygen --out k.pem', { flags: flags.slice(0, 2) });
    expect(result).toMatchObject(failure(/lattice-sign: k\.pem: .*restricted/));
    expect(list()).toEqual([]);
  });
});

describe("the UTF-16 of Windows PowerShell's >", () => {
  it('is read as a key and as a signature', async () => {
    const { run, read, write } = await withKeys(mlDsa44);
    const redirect = (name, text) => write(name, utf16(`${text}`.replaceAll('\n', '\r\n')));
    redirect('key.pem', read('key.pem'));
    redirect('key.pub', run('pubkey key.pem').out);
    redirect('a.sig', run('sign --key key.pem --encoding base64 --out - a').out);
    expect(run('verify --key key.pub a').out).toBe('a: valid\n');
  });

  it('is read as the same passphrase as in UTF-8', async () => {
    const { run, read, write } = workspace({ pass: utf16('José 密\r\n') });
    expect(run('keygen --out k --passphrase-file pass').status).toBe(0);
    expect((await importKey(read('k'), { passphrase: 'José 密' })).type).toBe('private');
    expect(run('fingerprint k --passphrase-file pass').status).toBe(0);
    for (const bytes of [utf16('a\ud800b'), utf16('a\0b'), utf16('abc').subarray(2)]) {
      write('pass', bytes);
      expect(run('keygen --out j --passphrase-file pass')).toMatchObject(failure(/UTF-8/));
    }
  });
});

it('knows a listed signature in another case, only where that is the same file', async () => {
  const { run, read, write, path, privateKey } = await withKeys(mlDsa44);
  write('A.sig', privateKey.sign('first'));
  write('a.sig', privateKey.sign('first'));
  const ignoresCase = existsSync(path('A'));
  if (!ignoresCase) write('A', 'another file');
  expect(run('verify --key key.pub a A.sig')).toMatchObject({
    status: ignoresCase ? 0 : 2,
    out: 'a: valid\n',
  });
  write('a.sig', 'Yours, Ann');
  run('sign --key key.pem --force a a.sig A');
  expect(`${read('a.sig')}`).toBe('Yours, Ann');
});
