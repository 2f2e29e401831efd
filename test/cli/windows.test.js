// Windows' shells, names and locks. On Linux, test/runtimes/windows.full.test.js runs this under Wine.
import { mkdirSync } from 'node:fs';
import { dirname, toNamespacedPath } from 'node:path';
import { mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { onWindows } from '../support/platform.js';
import { failure, withKeys, workspace } from './command.js';

describe('a pipe on Windows, which PowerShell recodes', onWindows, () => {
  const env = { LATTICE_SIGN_BINARY_PIPES: undefined };

  it.each([
    ['sign --key key.pem --out - a', /PowerShell.*--out FILE.*--encoding base64/],
    ['pubkey key.pem --format der', /PowerShell.*--out FILE.*--format pem/],
    ['sign --key key.pem --out s -', /PowerShell.*Name the file/],
    ['verify --key key.pub --signature b -', /PowerShell.*Name the file/],
    ['keygen --out k --passphrase-file -', /PowerShell.*Name the file/],
  ])('is refused: %s', async (args, message) => {
    const { run, list } = await withKeys(mlDsa44);
    const before = list();
    expect(run(args, { env, input: 'Jos?\r\n' })).toMatchObject({ ...failure(message), out: '' });
    expect(list()).toEqual(before);
  });

  it('carries keys, passphrases and signatures as text', async () => {
    const { run, read } = await withKeys(mlDsa44);
    const signed = run('sign --key - --encoding base64 --out - a', { env, input: read('key.pem') });
    expect(run('verify --key key.pub --signature - a', { env, input: signed.out }).status).toBe(0);
    expect(run('pubkey key.pem --format der --json', { env }).status).toBe(0);
    expect(run('keygen --out k --passphrase-file -', { env, input: 'x\r\n' }).status).toBe(0);
  });

  it("is not what cmd's < and > make", async () => {
    const { run, read, publicKey } = await withKeys(mlDsa44);
    expect(run('sign --key key.pem -', { env, stdin: 'a', stdout: 's' }).status).toBe(0);
    expect(publicKey.verify(read('s'), 'first')).toBe(true);
  });

  it('is given JSON in ASCII, which every code page reads alike', async () => {
    const { run } = await withKeys(mlDsa44, { 'José 🔑': '' });
    const { out } = run(['sign', '--json', '--key', 'key.pem', 'José 🔑'], { env });
    expect(out).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(out).results[0].file).toBe('José 🔑');
  });
});

describe('a pattern on Windows', onWindows, () => {
  async function withRelease() {
    const space = await withKeys(mlDsa44);
    for (const name of ['rel/b.ZIP', 'rel/a.zip', 'rel/a[1]', 'rel/.git', 'old (1)/c.zip', '-']) {
      mkdirSync(dirname(space.path(name)), { recursive: true });
      space.write(name, name);
    }
    return space;
  }

  it('is signed twice, and verified once for each file', async () => {
    const { run } = await withRelease();
    for (const _ of [1, 2]) expect(run('sign --key key.pem rel\\*').status).toBe(0);
    expect(run('verify --key key.pub rel\\*')).toMatchObject({
      status: 0,
      out: 'rel\\a.zip: valid\nrel\\a[1]: valid\nrel\\b.ZIP: valid\n',
    });
  });

  it('has * and ?, in any part of any kind of path', async () => {
    const { run, path } = await withRelease();
    const cases = [
      ['rel/?.zip', 'rel/a.zip', 'rel/b.ZIP'],
      ['*\\c.zip', 'old (1)\\c.zip'],
      ['old (1)\\*', 'old (1)\\c.zip'],
      ['rel\\a[1]*', 'rel\\a[1]'],
      ['rel\\a*.*', 'rel\\a.zip', 'rel\\a[1]'],
      ['rel\\.*', 'rel\\.git'],
      ['?', '.\\-', 'a', 'b'],
      [path('rel/b*'), path('rel/b.ZIP')],
      [`${path('a').slice(0, 2)}k*.pub`, `${path('a').slice(0, 2)}key.pub`],
      [toNamespacedPath(path('rel/b*')), toNamespacedPath(path('rel/b.ZIP'))],
    ];
    const { out } = run(['verify', '--json', '--key', 'key.pub', ...cases.map(([text]) => text)]);
    expect(JSON.parse(out).results.map(({ file }) => file)).toEqual(
      cases.flatMap(([, ...files]) => files),
    );
  });

  it.each([
    ['sign --key key.pem a rel\\*.tar', /rel\\\*\.tar matches no file/],
    ['verify --key key.pub gone\\*', /matches no file/],
    ['verify --key key.pub rel\\**\\*', /\*\* /],
    ['sign --key key.pem rel\\[ab].zip', /no such file/],
    ['sign --key key.pem --out s rel\\*', /one FILE only/],
  ])('is refused: %s', async (args, message) => {
    const { run, list } = await withRelease();
    const before = list();
    expect(run(args)).toMatchObject(failure(message));
    expect(list()).toEqual(before);
  });
});

describe('writing on Windows', onWindows, () => {
  it.each([
    'keygen --out NUL',
    'keygen --out con.pem',
    'keygen --out k.pub.',
    'convert key.pem --out key.pub:stream',
    'pubkey key.pem --out COM1',
    'sign --key key.pem --out \\\\.\\NUL a',
  ])('refuses a name that other programs could not open: %s', async (args) => {
    const { run, list } = await withKeys(mlDsa44);
    const before = list();
    expect(run(args)).toMatchObject(failure(/not a file's name on Windows/));
    expect(list()).toEqual(before);
  });

  it("keeps the temporary file in a drive's current folder, for C:name", () => {
    const { runWithWriteHook, path } = workspace();
    const drive = path('k').slice(0, 2);
    const look = "fs.writeSync(2, fs.readdirSync('.').join())";
    expect(runWithWriteHook(look, `keygen --out ${drive}console.pem`)).toMatchObject({
      status: 0,
      err: expect.stringMatching(/^\.lattice-sign-.*\.tmp$/),
    });
  });

  it('knows an input by any width of its volume number', async () => {
    const { run, read } = await withKeys(mlDsa44);
    const hook = `const { lstatSync } = fs;
      fs.lstatSync = (...args) => {
        const stats = lstatSync(...args);
        if (args[1]?.bigint) stats.dev += 1n << 40n;
        return stats;
      };`;
    expect(run('sign --key key.pem --force --out a a', { hook })).toMatchObject(failure(/input/));
    expect(`${read('a')}`).toBe('first');
  });

  it('waits a moment for a signature that is open, as in a virus scanner', async () => {
    const { run, read, publicKey } = await withKeys(mlDsa44, { 'a.sig': '' });
    const hook = `const [fd, rename] = [fs.openSync('a.sig'), fs.renameSync];
      fs.renameSync = (...args) => {
        fs.renameSync = rename;
        syncBuiltinESMExports();
        try { rename(...args); } finally { fs.closeSync(fd); }
      };`;
    expect(run('sign --key key.pem a', { hook }).status).toBe(0);
    expect(publicKey.verify(read('a.sig'), 'first')).toBe(true);
  });

  it('says why a signature that stays open is not replaced', async () => {
    const { run, list } = await withKeys(mlDsa44, { 'a.sig': '' });
    const before = list();
    const hook = `fs.renameSync = () => {
      throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM' });
    };`;
    expect(run('sign --key key.pem a', { hook })).toMatchObject(failure(/a\.sig.*another program/));
    expect(list()).toEqual(before);
  });

  it.each(['SIGINT', 'SIGBREAK', 'SIGHUP'])('ends as after Ctrl-C, not with 1: %s', (signal) => {
    const { runWithWriteHook, list } = workspace();
    // No process can send these to itself there.
    const send = `setImmediate(() => process.emit('${signal}', '${signal}'))`;
    expect(runWithWriteHook(send, 'keygen --out k').status).toBe(0xc000013a);
    expect(list()).toEqual(['k']);
  });
});
