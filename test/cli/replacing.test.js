// What sign may replace, with and without --force.
import { createHash, generateKeyPairSync } from 'node:crypto';
import { falcon512, mlDsa44, schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import { toPem } from '../../ts/key-files/write.ts';
import { certificate, encrypted, indefinite, integer, seq } from '../key-files/samples.js';
import { failure, withKeys } from './command.js';

const noise = (length, seed = '') =>
  createHash('shake256', { outputLength: length }).update(`${seed}`).digest();

/** Signs a file for each of `olds`, which stands where its signature goes. Says what became of each. */
async function signOver(scheme, olds, ...options) {
  const { run, write, read } = await withKeys(scheme);
  const names = Object.keys(olds);
  for (const name of names) {
    write(name, 'text');
    write(`${name}.sig`, olds[name]);
  }
  const { out } = run(['sign', '--json', '--key', 'key.pem', ...options, ...names]);
  const fateOf = ({ file, error }) => {
    const kept = read(`${file}.sig`).equals(Buffer.from(olds[file]));
    return [file, kept ? error.message : 'replaced'];
  };
  return Object.fromEntries(JSON.parse(out).results.map(fateOf));
}

const each = (olds, fate) => Object.fromEntries(Object.keys(olds).map((name) => [name, fate]));
const NEEDS_FORCE = expect.stringMatching(/not a signature of .*--force/);

describe('without --force', () => {
  it.each([falcon512, mlDsa44])("keeps GPG's signature of 656 bytes: $name", async (scheme) => {
    const gpg = Buffer.concat([Buffer.from('89028d0400010a', 'hex'), noise(649)]);
    expect(await signOver(scheme, { gpg })).toEqual({ gpg: NEEDS_FORCE });
  });

  it.each([
    ...Object.values(schemes).filter(({ name }) => /^(ML-DSA|Falcon|GPV-Ring)/.test(name)),
    compositeSchemes['MLDSA44-Ed25519-SHA512'],
  ])('keeps random bytes of the right length: $name', async (scheme) => {
    const olds = { ...Array.from({ length: 20 }, (_, i) => noise(scheme.sizes.signature, i)) };
    expect(await signOver(scheme, olds)).toEqual(each(olds, NEEDS_FORCE));
  });

  it.each(['GLP-1024', 'ring-TESLA-1024'])('keeps text of the right length: %s', async (name) => {
    const notes = Buffer.alloc(schemes[name].sizes.signature, 'Some notes. ');
    const olds = { notes, encoded: notes.toString('base64') };
    expect(await signOver(schemes[name], olds)).toEqual(each(olds, NEEDS_FORCE));
  });

  it("replaces any key's signature of the same set, and an empty file, and no other", async () => {
    const signatureOf = async (scheme) => (await scheme.generateKeyPair()).privateKey.sign('');
    const same = Buffer.from(await signatureOf(mlDsa44));
    const withHints = (positions, ends) =>
      Buffer.concat([same.subarray(0, -84), Buffer.from(positions)], 2416).toString('hex') +
      Buffer.from(ends).toString('hex');
    const replaced = { same, empty: '', hints: withHints([1, 2, 0], [2, 2, 3, 3]) };
    const kept = {
      falcon: await signatureOf(falcon512),
      longer: await signatureOf(schemes['ML-DSA-65']),
      'large z': Buffer.from(same).fill(0, 32, 64),
      'hints that repeat': withHints([1, 1], [2, 2, 2, 2]),
      'ends that fall': withHints([1, 2], [2, 1, 2, 2]),
      'an end past the hints': withHints([...Array(80).keys()], [80, 80, 80, 81]),
      'hints past the end': withHints([1, 2], [1, 1, 1, 1]),
    };
    expect(await signOver(mlDsa44, { ...replaced, ...kept })).toEqual({
      ...each(replaced, 'replaced'),
      ...each(kept, NEEDS_FORCE),
    });
  });
});

describe('with --force', async () => {
  const ours = await mlDsa44.generateKeyPair();
  const [der, pem, jwk] = ['der', 'pem', 'jwk'].map((format) => ours.privateKey.export(format));
  const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  const ed25519 = generateKeyPairSync('ed25519').privateKey;
  const locked = { cipher: 'aes-128-cbc', passphrase: 'x' };
  const secrets = {
    pem,
    der,
    jwk: JSON.stringify(jwk),
    set: JSON.stringify({ keys: [ours.publicKey.export('jwk'), jwk] }, null, 2),
    quoted: JSON.stringify(JSON.stringify(jwk)),
    utf16: Buffer.from(`\ufeff${pem}`, 'utf16le'),
    wrapped: pem.replaceAll(' ', '\n'),
    'after much text': `${'A title\n'.repeat(300_000)}${pem}`,
    'cut short': pem.slice(0, -20),
    mislabelled: toPem('PUBLIC KEY', der),
    base64: Buffer.from(der).toString('base64'),
    hex: Buffer.from(der).toString('hex'),
    'pem in base64': btoa(pem),
    'der and a newline': Uint8Array.of(...der, 10),
    ber: indefinite(0x30, der.subarray(2)),
    encrypted: encrypted(der),
    'encrypted pem': toPem('ENCRYPTED PRIVATE KEY', encrypted(der)),
    pkcs1: rsa.privateKey.export({ type: 'pkcs1', format: 'der' }),
    'old encrypted pem': rsa.privateKey.export({ type: 'pkcs1', format: 'pem', ...locked }),
    sec1: ec.export({ type: 'sec1', format: 'der' }),
    'ec jwk': JSON.stringify(ec.export({ format: 'jwk' })),
    'ed25519 in base64': ed25519.export({ type: 'pkcs8', format: 'der' }).toString('base64'),
    pkcs12: seq(integer(3), seq()),
    openssh: toPem('OPENSSH PRIVATE KEY', noise(99)),
    pgp: toPem('PGP PRIVATE KEY BLOCK', noise(99)),
    putty: 'PuTTY-User-Key-File-3: ssh-ed25519\n',
    age: '# created today\nAGE-SECRET-KEY-1QQQQ\n',
    minisign: 'untrusted comment: minisign encrypted secret key\nRWRT\n',
  };

  it.each([[['--force']], [[]]])('keeps a private key, and says so: %j', async (options) => {
    expect(await signOver(mlDsa44, secrets, ...options)).toEqual(
      each(secrets, expect.stringMatching(/holds a private key/)),
    );
  });

  it('replaces what only resembles one', async () => {
    const others = {
      pem: ours.publicKey.export('pem'),
      der: ours.publicKey.export('der'),
      jwk: JSON.stringify(ours.publicKey.export('jwk')),
      certificate: certificate(ours.publicKey.export('der')),
      pkcs1: rsa.publicKey.export({ type: 'pkcs1', format: 'der' }),
      minisign: 'untrusted comment: signature from minisign secret key\nRUQ\n',
      notes: 'The PRIVATE KEY is in the safe. {"d": 1}',
      blank: '\n',
    };
    expect(await signOver(mlDsa44, others, '--force')).toEqual(each(others, 'replaced'));
  });

  it('is no option of the other commands, which replace nothing', async () => {
    const { run, read } = await withKeys(mlDsa44, { other: pem });
    for (const command of ['keygen', 'pubkey key.pem', 'convert key.pem']) {
      expect(run(`${command} --out other`)).toMatchObject(failure(/already exists/));
      expect(run(`${command} --out other --force`)).toMatchObject(failure(/unknown option/));
    }
    expect(`${read('other')}`).toBe(pem);
  });
});
