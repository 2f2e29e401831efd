// fingerprint, convert and --paper.
import { falcon512, importKey, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';
import { describe, expect, it } from 'vitest';
import { encrypted, PASSPHRASE } from '../key-files/samples.js';
import { onUnix } from '../support/platform.js';
import { failure, withKeys, workspace } from './command.js';

const OLD = { LATTICE_SIGN_PASSPHRASE: PASSPHRASE };

/** Beside key.pem, the same key encrypted. */
async function withLockedKey() {
  const space = await withKeys(mlDsa44, { old: PASSPHRASE, new: 'another\r\n', empty: '' });
  space.write('locked', encrypted(space.privateKey.export('der')));
  return space;
}

it.each([
  [mlDsa44, ''],
  [falcon512, ''],
  [compositeSchemes['MLDSA44-Ed25519-SHA512'], ''],
  [paperSchemes['BG-532'], ' --paper'],
])('keeps one fingerprint through keygen, convert and sign: $0.name', async (scheme, flag) => {
  const { run, read } = workspace({ a: 'first' });
  const made = run(`keygen --scheme ${scheme.name} --out key.pem${flag}`).out;
  const key = await scheme.importPrivateKey(read('key.pem'));
  const fingerprint = await key.publicKey.fingerprint();
  expect(made).toContain(`not encrypted, fingerprint ${fingerprint}\n`);
  expect(JSON.parse(run(`convert key.pem --out key.der --json${flag}`).out)).toEqual({
    scheme: scheme.name,
    file: 'key.der',
    format: 'der',
    encrypted: false,
    fingerprint,
  });
  expect(read('key.der')).toEqual(Buffer.from(key.export('der')));
  expect(run(`fingerprint key.der${flag}`).out).toBe(`${fingerprint}\n`);
  expect(JSON.parse(run(`sign --key key.der --json a${flag}`).out)).toMatchObject({ fingerprint });
  run(`pubkey key.pem --out key.pub${flag}`);
  expect(run(`verify --keyring key.pub a${flag}`).out).toContain(`fingerprint ${fingerprint})`);
});

describe('convert', () => {
  it.each([
    ['keeps', 'locked', OLD, PASSPHRASE],
    ['sets', 'key.pem', OLD, PASSPHRASE],
    ['sets', 'key.pem', { LATTICE_SIGN_NEW_PASSPHRASE: 'another' }, 'another'],
    ['changes', 'locked --passphrase-file old --new-passphrase-file new', {}, 'another'],
    ['removes', 'locked --remove-passphrase --format jwk', OLD, undefined],
  ])('%s a passphrase: %s', async (_, args, env, passphrase) => {
    const { run, read, privateKey } = await withLockedKey();
    const { out } = run(`convert ${args} --out copy`, { env });
    expect(out).toContain(passphrase ? 'PEM, encrypted' : 'JWK, not encrypted');
    expect(`${read('copy')}`.includes('ENCRYPTED')).toBe(!!passphrase);
    expect(await importKey(read('copy'), { passphrase })).toEqual(privateKey);
  });

  it.each([
    ['locked --out copy --format jwk', /JWK cannot be encrypted.*--remove-passphrase/],
    ['locked --out copy --new-passphrase-file empty', /empty.*--remove-passphrase/],
    ['locked --out copy --encrypt', /no terminal.*--new-passphrase-file/],
    ['locked --out copy --encrypt --remove-passphrase', /contradicts/],
    ['locked --out copy --new-passphrase=hunter2', /never one. Give --new-passphrase-file/],
    ['key.pem --out copy.jwk', /JWK cannot be encrypted.*unset/],
    ['key.pem --out copy --remove-passphrase', /not encrypted/],
    ['key.pem --out copy --passphrase-file new', /not encrypted.*--new-passphrase-file/],
    ['key.pub --out copy', /public key.*pubkey/],
    ['key.pem --out key.pem', /already exists/],
    ['key.pem --out -', /never printed/],
  ])('refuses, and writes nothing: %s', async (args, message) => {
    const { run, list, read } = await withLockedKey();
    const before = list().map(read);
    expect(run(`convert ${args}`, { env: OLD })).toMatchObject(failure(message));
    expect(list().map(read)).toEqual(before);
  });

  it('leaves all as it was on a full disk, and a whole key after Ctrl-C', onUnix, async () => {
    const { shell, runWithWriteHook, list, read } = await withKeys(falcon512);
    const before = list().map(read);
    expect(shell('ulimit -f 1; cli convert key.pem --out z')).toMatchObject(failure(/too large/));
    expect(list().map(read)).toEqual(before);
    const interrupt = "process.kill(process.pid, 'SIGINT')";
    expect(runWithWriteHook(interrupt, 'convert key.pem --out z').signal).toBe('SIGINT');
    expect(list().map(read)).toEqual([...before, read('key.pem')]);
  });
});

describe("the papers' sets", () => {
  it.each(['pubkey key.pem', 'verify --keyring key.pub a', 'keygen --scheme glp-i --out k'])(
    'need --paper: %s',
    async (args) => {
      const { run } = await withKeys(paperSchemes['GLP-I']);
      expect(run(args)).toMatchObject(failure(/GLP-I .*for study.*--paper/));
    },
  );

  it('are listed with it', () => {
    const { schemes } = JSON.parse(workspace().run('--paper schemes --json').out);
    expect(schemes.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['ML-DSA-65', ...Object.keys(paperSchemes)]),
    );
  });
});
