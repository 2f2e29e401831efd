// Every argument means one thing, and is either obeyed or refused.
import { symlinkSync } from 'node:fs';
import { mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { encrypted } from '../key-files/samples.js';
import { onUnix, withSymlinks } from '../support/platform.js';
import { failure, withKeys, workspace } from './command.js';

describe('a file that is named like an option', () => {
  it.each(['--help', '-h', '--key=key.pem', '--context=x', '--json', '--', '-'])(
    'is refused: %s',
    async (name) => {
      const { run } = await withKeys(mlDsa44, { [name]: '' });
      expect(run(`verify --key key.pub ${name} a`)).toMatchObject(failure(/ambiguous.*\.\//));
    },
  );

  it('is refused if it is a link to nowhere, and by sign too', withSymlinks, async () => {
    const { run, path, read } = await withKeys(mlDsa44);
    symlinkSync('nowhere', path('--out=b'));
    expect(run('sign --key key.pem --force --out=b a')).toMatchObject(failure(/ambiguous/));
    expect(`${read('b')}`).toBe('second');
  });

  it('is a file after -- or ./', async () => {
    const { run } = await withKeys(mlDsa44, { '--help': '', '--password': '', '-': '' });
    expect(run('sign --key key.pem -- --help --password ./-').status).toBe(0);
    expect(run('verify --key key.pub ./--help').out).toBe('./--help: valid\n');
    expect(run('sign --key key.pem -- -')).toMatchObject(failure(/ambiguous/));
    expect(run('verify --key gone -- --json')).toMatchObject({ status: 2, out: '' });
  });
});

describe('no option is ignored', () => {
  it.each([
    ['verify --key key.pub --key=key.pem a', /--key is given twice/],
    ['sign --key key.pem --context x --context y a', /--context is given twice/],
    ['--json schemes --json', /--json is given twice/],
    ['keygen --out --encrypt', /--out has no value/],
    ['sign --key key.pem --context -- a', /--context has no value/],
    ['sign --key key.pem --force --out - a', /--force/],
    ['sign --key key.pem --passphrase-file b a', /key.pem is not encrypted/],
    ['verify --key key.pub a --help', /No file was read/],
    ['verify --key key.pub --typo -- --help', /No file was read/],
    ['--version verify --key key.pub a', /No file was read/],
  ])('%s', async (args, message) => {
    const { run, list } = await withKeys(mlDsa44);
    const before = list();
    expect(run(args)).toMatchObject(failure(message));
    expect(list()).toEqual(before);
  });

  it('gives help and the version as JSON too', () => {
    const { run } = workspace();
    expect(JSON.parse(run('--json --version').out)).toEqual({ version: manifest.version });
    const { status, out } = run('--json help sign');
    expect([status, JSON.parse(out)]).toEqual([0, { help: expect.stringContaining('--force') }]);
    expect(JSON.parse(run('--json').out).error.message).toMatch(/Name a command/);
  });

  it('does not take a pipe that it has emptied for an empty message', onUnix, async () => {
    const { shell } = await withKeys(mlDsa44);
    expect(shell('cat key.pem | cli sign --key /dev/stdin -')).toMatchObject(failure(/only once/));
  });
});

describe('bytes that are not UTF-8', onUnix, () => {
  const odd = `"$(printf 'r\\377')"`;

  it.each([
    [`verify --key key.pub -- ${odd}`, 'a'],
    [`verify --key ${odd} a`, 'key.pub'],
    [`verify --key key.pub --signature ${odd} a`, 'a.sig'],
    [`sign --key key.pem ${odd}`, 'a'],
    [`sign --key key.pem --force --out ${odd} a`, 'b'],
    [`keygen --out k --passphrase-file ${odd}`, 'b'],
    [`keygen --out ${odd}.pem`, 'b'],
    [`pubkey key.pem --out ${odd}.pub`, 'b'],
  ])('never name another file: %s', async (args, twin) => {
    const { shell, write, read, list, privateKey } = await withKeys(mlDsa44);
    for (const name of ['a.sig', 'r\ufffd.sig']) write(name, privateKey.sign('first'));
    write('r\ufffd', read(twin));
    const before = list().map(read);
    expect(shell(`cli ${args}`)).toMatchObject(failure(/not UTF-8/));
    expect(list().map(read)).toEqual(before);
  });

  it('never become another passphrase', async () => {
    const { shell, write, list, privateKey } = await withKeys(mlDsa44);
    write('locked', encrypted(privateKey.export('der')));
    const given = `export LATTICE_SIGN_PASSPHRASE=${odd};`;
    for (const args of ['keygen --out k', 'pubkey locked']) {
      expect(shell(`${given} cli ${args}`)).toMatchObject(failure(/not UTF-8/));
    }
    expect(list()).not.toContain('k');
  });
});
