// Signature files as text, keyrings, certificates, and lists that hold signatures.
import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { falcon512, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import { toPem } from '../../ts/key-files/write.ts';
import { certificate, encrypted } from '../key-files/samples.js';
import { failure, withKeys, workspace } from './command.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const validity = ({ out }) => JSON.parse(out).results.map(({ valid }) => valid);

describe('a signature as text', () => {
  it.each([mlDsa44, falcon512])('verifies in any layout, unless damaged: $name', async (scheme) => {
    const { run, write, privateKey } = await withKeys(scheme);
    const signature = Buffer.from(privateKey.sign('first'));
    const [base64, hex] = [signature.toString('base64'), signature.toString('hex')];
    const good = [
      base64,
      base64.replace(/.{1,76}/g, '$&\r\n'),
      utf16(`${base64}\r\n`),
      signature.toString('base64url'),
      `\ufeff${hex.replace(/.{1,60}/g, '$&\r')}`,
      hex.toUpperCase().replace(/../g, ' $&'),
    ];
    const bad = [`${hex}0`, `${hex}zz`, `!${base64}`, `${base64}\n${base64}`, hex.slice(2), ''];
    const files = [...good, ...bad].map((contents, i) => {
      write(`${i}`, 'first');
      write(`${i}.sig`, contents);
      return `${i}`;
    });
    expect(validity(run(['verify', '--json', '--key', 'key.pub', ...files]))).toEqual([
      ...good.map(() => true),
      ...bad.map(() => false),
    ]);
    expect(run(`verify --key key.pub ${files.at(-1)}`).out).toMatch(/INVALID .*sig is empty/);
  });

  it('is written on request, and replaced like a raw one', async () => {
    const { run, read, write, privateKey, publicKey } = await withKeys(mlDsa44);
    const holds = (text, encoding) => publicKey.verify(Buffer.from(`${text}`, encoding), 'first');
    write('a.sig', Buffer.from(privateKey.sign('')).toString('hex'));
    for (const encoding of ['base64', 'hex']) {
      expect(run(`sign --key key.pem --encoding ${encoding} a`).out).toMatch(/replacing/);
      expect(`${read('a.sig')}`).toMatch(/^\S+\n$/);
      expect(holds(read('a.sig'), encoding)).toBe(true);
    }
    const { out, err } = run('sign --key key.pem --encoding base64 --out - a');
    expect(holds(out, 'base64')).toBe(true);
    expect(err).toContain(await publicKey.fingerprint());
    const { results } = JSON.parse(run('sign --key key.pem --encoding hex --out - --json a').out);
    expect(holds(results[0].signatureHex, 'hex')).toBe(true);
    write('a.sig', Buffer.alloc(2420, 'Some notes. ').toString('base64'));
    expect(run('sign --key key.pem a')).toMatchObject(failure(/not a signature/));
  });
});

it('takes a listed FILE.sig for the signature of its listed FILE', async () => {
  const { run, write, path } = await withKeys(mlDsa44);
  mkdirSync(path('d'));
  for (const name of ['d/a', 'd/b']) write(name, name);
  const all = () =>
    readdirSync(path('d'))
      .sort()
      .map((name) => `d/${name}`)
      .join(' ');
  for (const _ of [1, 2]) expect(run(`sign --key key.pem ${all()}`).status).toBe(0);
  expect(all()).toBe('d/a d/a.sig d/b d/b.sig');
  expect(run(`verify --key key.pub ${all()}`)).toMatchObject({
    status: 0,
    out: 'd/a: valid\nd/b: valid\n',
  });
  // No listed file goes unchecked.
  write('d/a.sig.sig', 'anything');
  expect(run('verify --key key.pub ./d/a.sig d/a d/a.sig.sig d/b.sig')).toMatchObject({
    ...failure(/^.*d\/a.sig.sig is a signature.*\n.*d\/b.sig is a signature, name the file.*\n$/),
    out: 'd/a: valid\n',
  });
});

it('says that a certificate was not checked, in each verdict under its key', async () => {
  const { run, write, privateKey, publicKey } = await withKeys(mlDsa44);
  const der = certificate(publicKey.export('der'));
  write('der', der);
  write('pem', toPem('CERTIFICATE', der));
  for (const name of ['a.sig', 'b.sig']) write(name, privateKey.sign('first'));
  for (const key of ['--key der', '--keyring pem']) {
    expect(run(`verify ${key} a b`).out).toMatch(
      /^a: valid.*itself was not checked\nb: INVALID.*itself was not checked\n$/,
    );
  }
  expect(JSON.parse(run('verify --json --key pem a').out).results).toEqual([
    { file: 'a', signature: 'a.sig', valid: true, certificateChecked: false },
  ]);
});

describe('a keyring', async () => {
  const hybrid = compositeSchemes['MLDSA44-Ed25519-SHA512'];
  const pairs = await Promise.all(
    [mlDsa44, mlDsa44, falcon512, hybrid, mlDsa44].map((scheme) => scheme.generateKeyPair()),
  );
  const [first, second, small] = pairs;
  const pems = pairs.slice(0, 4).map(({ publicKey }) => publicKey.export('pem'));
  const jwks = pairs
    .slice(0, 3)
    .map(({ publicKey }, i) => ({ ...publicKey.export('jwk'), kid: `no. ${i}` }));
  const stranger = generateKeyPairSync('ed25519').publicKey;

  /** Files named 0 to 4, each signed by the pair of that number. */
  async function signedFiles(ring) {
    const space = workspace({ ring });
    for (const [i, { privateKey }] of pairs.entries()) {
      space.write(`${i}`, 'text');
      space.write(`${i}.sig`, await privateKey.signStream(new Blob(['text'])));
    }
    return space;
  }

  it('of PEM keys says which one signed', async () => {
    const all = [...pems, stranger.export({ type: 'spki', format: 'pem' })];
    const { run } = await signedFiles(utf16(all.join('A comment\n').replaceAll('\n', '\r\n')));
    const { status, out } = run('verify --keyring ring 0 1 2 3 4');
    const lines = pairs
      .slice(0, 4)
      .map(
        async ({ publicKey }, i) =>
          `${i}: valid, by key ${i + 1} (${publicKey.scheme.name}, fingerprint ${await publicKey.fingerprint()})`,
      );
    expect([status, ...out.split('\n')]).toEqual([
      1,
      ...(await Promise.all(lines)),
      expect.stringMatching(/^4: INVALID.*the 4 keys of ring; passed over.* 1 more\)$/),
      '',
    ]);
  });

  it('that is a JWK Set gives the kid too', async () => {
    const keys = [stranger.export({ format: 'jwk' }), { ...jwks[0], use: 'enc' }, ...jwks.slice(1)];
    const { run } = await signedFiles(JSON.stringify({ keys }, null, 2));
    const { results } = JSON.parse(run('verify --json --keyring ring 0 1 2 3').out);
    expect(results.map(({ valid }) => valid)).toEqual([false, true, true, false]);
    const fingerprint = await small.publicKey.fingerprint();
    expect(results[2].key).toEqual({
      position: 4,
      kid: 'no. 2',
      scheme: 'Falcon-512',
      fingerprint,
    });
    expect(run('verify --keyring ring 1').out).toMatch(/^1: valid, by key 3 \(kid "no. 1", ML/);
  });

  it('tries every key on one pass through a pipe', () => {
    const input = Buffer.alloc(3 * 2 ** 20 + 5, 'a pattern of 23 bytes. ');
    const s = second.privateKey.sign(input, { context: 'c' });
    const { run } = workspace({ ring: pems.join('') + pems[0], s });
    const args = 'verify --keyring ring --context c --signature s -';
    expect(run(args, { input }).out).toMatch(/valid, by key 2 /);
  });

  it.each([
    [/key 2: .*damaged/, '--keyring ring', pems[0] + pems[1].replace('\nM', '\n#M')],
    [/cut short/, '--keyring ring', pems[0] + pems[1].slice(0, 500)],
    [
      /key 1: .*private key/,
      '--keyring ring',
      toPem('ENCRYPTED PRIVATE KEY', encrypted(first.privateKey.export('der'))),
    ],
    [/both PEM and a JWK/, '--keyring ring', pems[0] + JSON.stringify(jwks[1])],
    [/not a JWK Set/, '--keyring ring', JSON.stringify(jwks)],
    [/no signing key/, '--keyring ring', stranger.export({ type: 'spki', format: 'pem' })],
    [/found nothing/, '--keyring ring', ''],
    [/3 keys.*verify --keyring/, '--key ring', JSON.stringify({ keys: jwks })],
    [/either --key/, '--key ring --keyring ring', pems[0]],
    [/Leave out --passphrase-file/, '--keyring ring --passphrase-file 0', pems[0]],
  ])('is refused with %s', async (message, args, ring) => {
    expect((await signedFiles(ring)).run(`verify ${args} 0`)).toMatchObject(failure(message));
  });
});
