// Output is whole or the status says otherwise, and no write destroys or strands anything.
import { randomBytes } from 'node:crypto';
import { mkdirSync, symlinkSync } from 'node:fs';
import { bg912, importKey, mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { failure, withKeys, workspace } from './command.js';

describe('standard output', () => {
  it.each([
    'pubkey key.pem',
    'pubkey key.pem --json',
    'sign --key key.pem - < a',
    'sign --key key.pem --out - --json a',
    'verify --key key.pub a',
    'schemes',
    '--help',
    'sign --help',
    '--version',
  ])('exits with 2 if only a part fits: %s', async (args) => {
    // The limit is one block of 512 bytes, so two more bytes fit.
    const { shell, write, privateKey } = await withKeys(mlDsa44, { full: Buffer.alloc(510) });
    write('a.sig', privateKey.sign('first'));
    expect(shell(`ulimit -f 1; cli ${args} >> full`)).toMatchObject(
      failure(/^lattice-sign: standard output: file too large.*incomplete.*\n$/),
    );
  });

  it('waits for a slow reader of a pipe that does not block', async () => {
    const { shell, read } = await withKeys(bg912);
    const cli = '"$NODE" --import data:text/javascript,process.stdout "$CLI"';
    const reader = '(dd bs=1 count=1 2> /dev/null; sleep 0.2; cat)';
    const { bytes, err } = shell(`(${cli} pubkey key.pem; echo $? >&2) | ${reader}`);
    expect([err, bytes.equals(read('key.pub'))]).toEqual(['0\n', true]);
  });

  it('exits with 2 if the reader leaves midway', async () => {
    const { shell } = await withKeys(bg912);
    expect(shell('(cli pubkey key.pem; echo $? >&2) | head -c 1').err).toBe('2\n');
  });
});

describe('replacing', () => {
  const notes = Buffer.alloc(mlDsa44.sizes.signature, 'Caf\xe9 notes.\n', 'latin1');

  it.each([
    ['text', 'notes.txt', notes],
    ['text', 'notes.sig', notes],
    ['binary data', 'data.bin', randomBytes(notes.length)],
    ['nothing', 'lock', Buffer.alloc(0)],
    ["another program's signature", 'other.sig', randomBytes(566)],
  ])('needs --force for %s in %s', async (_, name, contents) => {
    const { run, read, publicKey } = await withKeys(mlDsa44, { [name]: contents });
    expect(run(`sign --key key.pem --out ${name} a`)).toMatchObject(failure(/--force/));
    expect(read(name)).toEqual(contents);
    expect(run(`sign --key key.pem --out ${name} --force a`).status).toBe(0);
    expect(publicKey.verify(read(name), 'first')).toBe(true);
  });

  it('refuses before it reads a pipe', async () => {
    const { shell } = await withKeys(mlDsa44);
    expect(shell('echo unread | (cli sign --key key.pem --out b -; cat)').out).toBe('unread\n');
  });

  it('looks again just before it replaces', async () => {
    const { runWithWriteHook, read, list } = await withKeys(mlDsa44, { 'a.sig': '' });
    const before = list();
    const result = runWithWriteHook("write('a.sig', 'notes')", 'sign --key key.pem a');
    expect(result).toMatchObject(failure(/--force/));
    expect([`${read('a.sig')}`, list()]).toEqual(['notes', before]);
  });
});

describe('the temporary file', () => {
  it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])('is gone after %s', async (signal) => {
    const { runWithWriteHook, read, list } = workspace();
    const result = runWithWriteHook(`process.kill(process.pid, '${signal}')`, 'keygen --out k');
    expect(result.signal).toBe(signal);
    expect(list().filter((name) => !name.startsWith('core'))).toEqual(['k']);
    expect((await importKey(read('k'))).type).toBe('private');
  });

  it.each([
    ['sign --key key.pem a b', 'a.sig'],
    ['pubkey key.pem --out p', 'p'],
  ])('is gone, and nothing more is written, after Ctrl-C in %s', async (args, written) => {
    const { runWithWriteHook, list } = await withKeys(mlDsa44);
    const before = list();
    expect(runWithWriteHook("process.kill(process.pid, 'SIGINT')", args).signal).toBe('SIGINT');
    expect(list()).toEqual([...before, written].sort());
  });

  // Node loses a signal that comes just as its last listener goes.
  it.each(['missing', 'large', '.'])('leaves no moment to lose Ctrl-C at %s', async (file) => {
    const { run } = await withKeys(mlDsa44, { large: Buffer.alloc(2 << 20) });
    const hook = `process.on('removeListener', (event) => {
      if (event === 'SIGINT' && !fs.existsSync('b.sig')) fs.writeSync(2, 'deaf');
    });`;
    const { out, err } = run(`sign --key key.pem a ${file} b`, { hook });
    expect(out).toMatch(/^b: signed/m);
    expect(err).not.toMatch(/deaf/);
  });

  it('leaves Ctrl-C working while the next file, a named pipe, has no writer', async () => {
    const { shell, runWithWriteHook } = await withKeys(mlDsa44);
    shell('mkfifo pipe');
    const result = runWithWriteHook(
      "process.kill(process.pid, 'SIGINT')",
      'sign --key key.pem a pipe',
    );
    expect(result.signal).toBe('SIGINT');
  });

  it('is gone after a short write, and the old signature stays', async () => {
    const { shell, write, read, list, privateKey } = await withKeys(mlDsa44);
    write('a.sig', privateKey.sign('older'));
    const before = [list(), read('a.sig')];
    expect(shell('ulimit -f 1; cli sign --key key.pem a')).toMatchObject(failure(/too large/));
    expect([list(), read('a.sig')]).toEqual(before);
  });

  it("is in the target's folder, even past a symbolic link", () => {
    const { run, path } = workspace();
    for (const name of ['far/in', 'far/keys']) mkdirSync(path(name), { recursive: true });
    symlinkSync('far/in', path('link'));
    expect(run('keygen --out link/../keys/k')).toMatchObject({ status: 0, err: '' });
  });
});
