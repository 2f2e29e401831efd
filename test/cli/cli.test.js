import { spawn } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { linkSync, mkdirSync, readlinkSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { importKey, mlDsa44, schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { encrypted, PASSPHRASE } from '../key-files/samples.js';
import { isWindows, onUnix, withSymlinks } from '../support/platform.js';
import { CLI, failure, withKeys, workspace } from './command.js';

describe('signing and verifying', () => {
  // GPV-Matrix takes too long here, and has its turn in cli.long.test.js.
  it.each(Object.keys(schemes).filter((name) => !name.includes('Matrix')))('%s', async (name) => {
    const { run, read, write } = workspace({ a: 'first' });
    expect(run(`keygen --scheme ${name} --out key.pem`).status).toBe(0);
    write('key.pub', run('pubkey key.pem').out);
    const privateKey = await importKey(read('key.pem'));
    write('a.sig', privateKey.sign('an older version'));
    const context = name.startsWith('Falcon') ? '' : 'app';
    expect(run(`sign --key key.pem --context=${context} a`).out).toBe(
      `a: signed, replacing a.sig, with the key ${await privateKey.publicKey.fingerprint()}\n`,
    );
    expect(run(`verify --key key.pub --context=${context} a`)).toMatchObject({
      status: 0,
      err: '',
    });

    const key = await importKey(read('key.pub'));
    expect([key.scheme.name, key.type]).toEqual([name, 'public']);
    expect(key.verify(read('a.sig'), 'first', { context })).toBe(true);
  });

  it('says when a Falcon signature is padded and its key is not', async () => {
    const { run, write, privateKey } = await withKeys(schemes['Falcon-512']);
    write('a.sig', Buffer.concat([privateKey.sign('first'), Buffer.alloc(3)]));
    expect(run('verify --key key.pub a')).toMatchObject({
      status: 1,
      out: expect.stringContaining('padded'),
    });
  });

  it('exits with the worst status of all the files, and reports each', async () => {
    const { run, write } = await withKeys(mlDsa44, { empty: '' });
    expect(run('sign --key key.pem a b empty').status).toBe(0);
    expect(run('verify --key key.pub a empty').out).toBe('a: valid\nempty: valid\n');
    write('b', 'changed');
    expect(run('verify --key key.pub b a')).toMatchObject({
      status: 1,
      out: expect.stringMatching(/^b: INVALID.*\na: valid\n$/),
    });
    const { status, out } = run('verify --json --key key.pub gone b a');
    expect(status).toBe(2);
    expect(JSON.parse(out).results).toMatchObject([
      { file: 'gone', error: { code: 'ENOENT' } },
      { file: 'b', valid: false },
      { file: 'a', valid: true },
    ]);
  });

  it('calls another context, and a signature of another length, invalid', async () => {
    const { run, write, privateKey } = await withKeys(mlDsa44);
    const signature = privateKey.sign('first');
    write('a.sig', signature);
    expect(run('verify --key key.pub --context=--version a').status).toBe(1);
    for (const bytes of [signature.subarray(1), Uint8Array.of(...signature, 10)]) {
      write('odd', bytes);
      expect(run('verify --key key.pub --signature odd a')).toMatchObject({
        status: 1,
        out: expect.stringContaining('not the 2420 raw bytes'),
      });
    }
    expect(run('verify --key key.pub --signature odd gone').status).toBe(2);
  });

  it('signs standard input and files of several chunks as the library does', async () => {
    const input = Buffer.alloc(3 * 2 ** 20 + 5, 'a pattern of 23 bytes. ');
    const { run, read, privateKey } = await withKeys(mlDsa44, { big: input });
    const expected = Buffer.from(privateKey.sign(input, { deterministic: true }));
    expect(run('sign --deterministic --key key.pem -', { input }).bytes).toEqual(expected);
    run('sign --deterministic --key - big', { input: read('key.pem') });
    expect(read('big.sig')).toEqual(expected);
    expect(run('verify --key key.pub --signature big.sig -', { input }).status).toBe(0);
  });

  it('waits for a slow standard input that does not block', async () => {
    const { spawnOptions, read, publicKey } = await withKeys(mlDsa44);
    // Touching process.stdin is what makes a pipe non-blocking.
    const args = ['--import', 'data:text/javascript,process.stdin', CLI];
    args.push(...'sign --key key.pem --out s -'.split(' '));
    const child = spawn(process.execPath, args, spawnOptions);
    const closed = once(child, 'close');
    child.stdin.write('early ');
    await setTimeout(700);
    child.stdin.end('late');
    expect((await closed)[0]).toBe(0);
    expect(publicKey.verify(read('s'), 'early late')).toBe(true);
  });

  it('waits for a slow reader of a standard output that does not block', async () => {
    const { spawnOptions, run, write } = await withKeys(mlDsa44);
    run('sign --key key.pem a');
    // Windows allows no command line so long, and macOS no path much longer.
    const files = Array.from({ length: 700 }, (_, i) => `${'./'.repeat(400 + (i % 100))}a`);
    write('more.cjs', `process.stdout; process.argv.push(...${JSON.stringify(files)});`);
    const args = ['--require', './more.cjs', CLI, 'verify', '--key', 'key.pub'];
    const child = spawn(process.execPath, args, spawnOptions);
    const closed = once(child, 'close');
    await once(child.stdout, 'readable');
    await setTimeout(700);
    expect(await text(child.stdout)).toBe(files.map((file) => `${file}: valid\n`).join(''));
    expect((await closed)[0]).toBe(0);
  });

  it('stays under 100 MB for a file of 256 MiB', async () => {
    const { exec, path } = await withKeys(mlDsa44);
    truncateSync(path('a'), 2 ** 28);
    // maxRSS could be the parent's, which a new process inherits on Linux.
    const probe = `data:text/javascript,let peak = 0;
      const start = process.memoryUsage.rss();
      setInterval(() => { peak = Math.max(peak, process.memoryUsage.rss()); }, 5).unref();
      process.on('exit', () => console.error(start, peak));`;
    const args = ['--import', probe, CLI, ...'sign --key key.pem a'.split(' ')];
    const { status, err } = exec(process.execPath, args);
    expect(status).toBe(0);
    const [start, peak] = err.split(' ').map(Number);
    expect(peak).toBeGreaterThan(start);
    // Under Wine, Node alone takes about that much.
    expect(peak).toBeLessThan(isWindows ? start + 60e6 : 100e6);
  });

  it("keeps a file's name from forging a line of the report", onUnix, async () => {
    const name = 'x: valid\ny';
    const { run } = await withKeys(mlDsa44, { [name]: '', [`${name}.sig`]: '' });
    expect(run(['verify', '--key', 'key.pub', name]).out).toMatch(
      /^x: valid\\u\{a\}y: INVALID.*\n$/,
    );
  });
});

describe('nothing is lost', () => {
  const NO_HARD_LINKS =
    "fs.linkSync = () => { throw Object.assign(new Error(), { code: 'EPERM' }); };";

  it.each([
    ['keygen', ''],
    ['convert key.pem', ''],
    ['keygen', NO_HARD_LINKS],
  ])('writes a private key for its owner alone: %s', onUnix, async (command, hook) => {
    const { run, path } = await withKeys(mlDsa44);
    run(`${command} --out k`, { hook });
    expect(statSync(path('k')).mode & 0o777).toBe(0o600);
  });

  it('never writes a key over a file', () => {
    const { run, read, list } = workspace();
    expect(JSON.parse(run('keygen --out key.pem --json').out)).toEqual({
      scheme: 'ML-DSA-65',
      file: 'key.pem',
      encrypted: false,
      fingerprint: expect.stringMatching(/^[\da-f]{64}$/),
    });
    const key = read('key.pem');
    for (const args of ['keygen --out key.pem', 'pubkey key.pem --out key.pem']) {
      expect(run(args)).toMatchObject(failure(/already exists/));
    }
    expect(read('key.pem')).toEqual(key);
    expect(list()).toEqual(['key.pem']);
  });

  it.each([
    ['keygen', 'nowhere'],
    ['convert key.pem', 'b'],
    ['sign --force --key key.pem a', 'b'],
  ])('never writes over or through a symbolic link: %s', withSymlinks, async (command, target) => {
    const { run, read, path, list } = await withKeys(mlDsa44);
    symlinkSync(target, path('link'));
    const before = list();
    expect(run(`${command} --out link`)).toMatchObject(failure(/already exists/));
    expect([list(), readlinkSync(path('link')), `${read('b')}`]).toEqual([
      before,
      target,
      'second',
    ]);
  });

  it('keeps a file that appears while the key is being made', async () => {
    const { exec, read, list } = workspace();
    const rival = `data:text/javascript,import { writeFileSync } from 'node:fs';
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...args) => (writeFileSync('k', 'rival'), instantiate(...args));`;
    const result = exec(process.execPath, ['--import', rival, CLI, 'keygen', '--out', 'k']);
    expect(result).toMatchObject(failure(/already exists/));
    expect([`${read('k')}`, list()]).toEqual(['rival', ['k']]);
  });

  it('writes and refuses just the same where there are no hard links', () => {
    const { run, list } = workspace();
    const hook = `${NO_HARD_LINKS} fs.lstatSync = () => undefined;`;
    const keygen = () => run('keygen --out k', { hook });
    expect(keygen().status).toBe(0);
    expect(keygen()).toMatchObject(failure(/already exists/));
    expect(list()).toEqual(['k']);
  });

  it('signs no file that changes while it is read', async () => {
    const { exec, path, list } = await withKeys(mlDsa44);
    truncateSync(path('a'), 2 ** 25);
    const writer = `data:text/javascript,import { appendFileSync } from 'node:fs';
      setInterval(() => appendFileSync('a', '.'), 1).unref();`;
    const result = exec(process.execPath, ['--import', writer, CLI, 'sign', '--key=key.pem', 'a']);
    expect(result).toMatchObject(failure(/a changed while it was read/));
    expect(list()).not.toContain('a.sig');
  });

  it('replaces a signature, and another file only with --force', async () => {
    const { run, read } = await withKeys(mlDsa44, { 'a.sig': 'notes' });
    expect(run('sign --key key.pem a')).toMatchObject(failure(/not a signature.*--force/));
    expect(`${read('a.sig')}`).toBe('notes');
    expect(run('sign --key key.pem --force a').status).toBe(0);
    const first = read('a.sig');
    expect(run('sign --key key.pem a').out).toMatch(/^a: signed, replacing a.sig, /);
    expect(read('a.sig')).not.toEqual(first);
  });

  it('never replaces an input or what is not a plain file', async () => {
    const { run, read, path, privateKey } = await withKeys(mlDsa44);
    linkSync(path('key.pem'), path('alias'));
    mkdirSync(path('folder'));
    for (const out of ['a', 'alias', 'folder']) {
      expect(run(`sign --force --key key.pem --out ${out} a`)).toMatchObject(failure(/exists/));
    }
    expect(['a', 'b', 'alias'].map(read).map(String)).toEqual([
      'first',
      'second',
      privateKey.export('pem'),
    ]);
  });
});

describe('passphrases', () => {
  it('encrypts a new key with one from the environment', async () => {
    const { run, read } = workspace();
    const env = { LATTICE_SIGN_PASSPHRASE: PASSPHRASE };
    expect(run('keygen --out key.pem', { env }).out).toMatch(/key, encrypted/);
    await expect(importKey(read('key.pem'))).rejects.toMatchObject({ code: 'PASSPHRASE_REQUIRED' });
    expect((await importKey(read('key.pem'), { passphrase: PASSPHRASE })).type).toBe('private');
  });

  it('opens a key with one from a file, however its line ends', async () => {
    const { run, write, read, privateKey } = await withKeys(mlDsa44);
    write('locked', encrypted(privateKey.export('der')));
    for (const text of [PASSPHRASE, `\ufeff${PASSPHRASE}\r\nmore\r\n`]) {
      write('pass', text);
      expect(run('pubkey locked --passphrase-file pass').bytes).toEqual(read('key.pub'));
    }
    expect(run('pubkey locked --passphrase-file a')).toMatchObject(failure(/passphrase is wrong/));
    write('pass', '\n');
    expect(run('pubkey locked --passphrase-file pass')).toMatchObject(failure(/is empty/));
    expect(run('pubkey locked')).toMatchObject(failure(/no terminal/));
  });

  it('writes no key in the clear when encryption was meant', () => {
    const { run, list } = workspace();
    const given = (value) => ({ env: { LATTICE_SIGN_PASSPHRASE: value } });
    expect(run('keygen --out k', given(''))).toMatchObject(failure(/empty/));
    expect(run('keygen --out k --format jwk', given('x'))).toMatchObject(failure(/JWK cannot/));
    expect(run('keygen --out k --encrypt')).toMatchObject(failure(/no terminal/));
    expect(list()).toEqual([]);
  });

  it('neither takes nor prints a secret in the arguments', () => {
    const { run } = workspace();
    for (const args of [
      ['keygen', '--out', 'k', '--passphrase=hunter2'],
      ['sign', '--key', '-----BEGIN PRIVATE KEY----- hunter2', 'a'],
    ]) {
      expect(run(args)).toMatchObject({ status: 2, err: expect.not.stringContaining('hunter2') });
    }
  });
});

describe('the rest', () => {
  it('has --help, --version and schemes', () => {
    const { run } = workspace();
    expect(run('--help')).toMatchObject({ status: 0, out: expect.stringContaining('keygen') });
    expect(run('--version')).toMatchObject({ status: 0, out: `${manifest.version}\n` });
    expect(run('schemes').out).toMatch(/^ML-DSA-65 +182 +1,952 B +3,309 B +FIPS 204$/m);
    const listed = JSON.parse(run('--json schemes').out).schemes;
    const firstColumn = run('schemes').out.match(/^\S+/gm);
    expect(firstColumn).toEqual(expect.arrayContaining(listed.map(({ name }) => name)));
    expect(listed.map(({ name }) => name)).toEqual(
      Object.keys({ ...schemes, ...compositeSchemes }),
    );
  });

  it('says where the hash caps a strength', () => {
    const { out } = workspace().run('schemes');
    const capped = [...out.matchAll(/^(\S+) +\d+, capped at 128 /gm)].map((match) => match[1]);
    expect(capped).toEqual(['ring-TESLA-1024', 'GPV-Ring-1024-27', 'GPV-Matrix-1024-27']);
    expect(out).toMatch(/hash.*128 bits/);
  });

  it('writes keys as DER and JWK too', async () => {
    const { run, read } = workspace();
    run('keygen --scheme ml-dsa-44 --format jwk --out key.jwk');
    run('pubkey key.jwk --format der --out key.der');
    const { priv, ...jwk } = JSON.parse(read('key.jwk'));
    expect(priv).toHaveLength(43);
    expect((await importKey(read('key.der'))).export('jwk')).toEqual(jwk);
    expect(JSON.parse(run('pubkey key.der --format jwk --json').out).publicKey).toEqual(jwk);
  });

  it.each([
    ['verify a', /--key/],
    ['keygen --scheme GLP-9 --out k', /Unknown scheme GLP-9.*ML-DSA-65/],
    ['keygen --out nowhere/k', /nowhere\/k: no such file/],
    ['sign --key key.pub a', /is a public key/],
    ['sign --key other a', /other: Found an Ed25519 private key/],
    ['sign --key huge a', /too large to be a key/],
    ['sign --key key.pem folder', /is a folder/],
    ['verify --key key.pub folder', /is a folder/],
    ['sign --key key.pem --out s a b', /one FILE only/],
    ['sign --key - -', /only once/],
    [`sign --key key.pem --context ${'é'.repeat(128)} a`, /256 bytes long/],
    ['sign --key key.pem --context \ufffd a', /UTF-8/],
    ['verify --key key.pub -', /--signature/],
  ])('exits with 2 and says why: %s', async (args, message) => {
    const other = generateKeyPairSync('ed25519').privateKey.export({
      type: 'pkcs8',
      format: 'pem',
    });
    const { run, path } = await withKeys(mlDsa44, { other, huge: '' });
    truncateSync(path('huge'), 200_000_001);
    mkdirSync(path('folder'));
    const result = run(`${args} --json`);
    expect(result).toMatchObject(failure(message));
    const { error, results } = JSON.parse(result.out);
    expect((error ?? results[0].error).message).toMatch(message);
  });

  it('exits with 2, not 1, when its output is closed', async () => {
    const { spawnOptions } = await withKeys(mlDsa44);
    const child = spawn(process.execPath, [CLI, 'pubkey', 'key.pem'], spawnOptions);
    child.stdout.destroy();
    expect((await once(child, 'close'))[0]).toBe(2);
  });
});
