// Which of a keyring's keys are trusted.
import { generateKeyPairSync } from 'node:crypto';
import { importKey, mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { toPem } from '../../ts/key-files/write.ts';
import { certificate, encrypted, oid, seq } from '../key-files/samples.js';
import { failure, workspace } from './command.js';

const pairs = await Promise.all([0, 1, 2, 3].map(() => mlDsa44.generateKeyPair()));
const pems = pairs.map(({ publicKey }) => publicKey.export('pem'));
const jwks = pairs.map(({ publicKey }) => publicKey.export('jwk'));
const stranger = generateKeyPairSync('ed25519');
const certify = (der, ...names) => toPem('CERTIFICATE', certificate(der, ...names));
const certificateOf = (i, ...names) => certify(pairs[i].publicKey.export('der'), ...names);

/** Verifies a file for each pair. */
function verifyUnder(ring, option = '--keyring') {
  const { run, write } = workspace({ ring });
  for (const [i, { privateKey }] of pairs.entries()) {
    write(`${i}`, 'text');
    write(`${i}.sig`, privateKey.sign('text'));
  }
  return run(`verify --json ${option} ring 0 1 2 3`, { timeout: 60_000 });
}

/** For each pair, its position in the ring, or 0 if it is not trusted. */
const positions = (ring) =>
  JSON.parse(verifyUnder(ring).out).results.map(({ key }) => key?.position ?? 0);

describe('a key that somebody struck out', () => {
  const relabelled = (label) => pems[1].replaceAll('PUBLIC KEY', label);
  const leaf = certificateOf(1, 'leaf', 'root');
  const root = certificateOf(2, 'root');

  it.each([
    [/commented out/, `# REVOKED ${pems[1]}`],
    [/commented out/, `A title\r  // ${pems[1].replaceAll('\n', '\\n')}`],
    [/commented out/, pems[1].replace(/^-|^\w/gm, '; $&')],
    [/commented out/, `${root}#${leaf}`],
    [/commented out/, `# ${JSON.stringify({ keys: [jwks[1]] })}`],
    [/commented out/, `/*\nRevoked in May\n${pems[1]}*/\n`],
    [/commented out/, `<keys><!-- a -->\n<!--\n${pems[1]}--></keys>`],
    [/commented out/, `/*\n${JSON.stringify({ keys: [jwks[1]] })}\n*/`],
    [/labelled REVOKED PUBLIC KEY/, relabelled('REVOKED PUBLIC KEY')],
    [/labelled PUBLIC KEY OLD/, relabelled('PUBLIC KEY OLD')],
    [/labelled ML-DSA-44-OLD PUBLIC KEY/, relabelled('ML-DSA-44-OLD PUBLIC KEY')],
    [/labelled OLD CERTIFICATE/, leaf.replaceAll('CERTIFICATE', 'OLD $&') + root],
  ])('is an error in a keyring, to --key and to the library: %s', async (message, file) => {
    expect(verifyUnder(file)).toMatchObject(failure(message));
    expect(verifyUnder(file, '--key')).toMatchObject(failure(message));
    await expect(importKey(file)).rejects.toMatchObject({
      code: 'INVALID_KEY',
      message: expect.stringMatching(message),
    });
  });

  it.each(['# REVOKED ', 'REVOKED ', '<!-- ', '-'])('is named by its place: %j', (mark) => {
    expect(verifyUnder(pems[0] + mark + pems[1])).toMatchObject(failure(/key 2: .*commented out/));
  });

  it('is not one after a comment that is closed, or below a pattern of file names', async () => {
    for (const before of [
      '<!-- release key --><key>',
      '/* release */ const k = `',
      'For dist/*\n',
    ]) {
      expect((await importKey(before + pems[1])).export('pem'), before).toBe(pems[1]);
    }
  });

  it('is not one below a comment, indented, joined by cat, or labelled with its set', () => {
    const ring = [
      `# Ann\n${pems[0].replace(/^/gm, '  ').trimEnd()}`,
      relabelled('ML-DSA-44 PUBLIC KEY'),
      `\ufeff${pems[2]}`,
      `"${pems[3].replaceAll('\n', '\\n')}"`,
    ];
    expect(positions(ring.join(''))).toEqual([1, 2, 3, 4]);
  });
});

describe('a private key', () => {
  const [der, pem, jwk] = ['der', 'pem', 'jwk'].map((form) => pairs[1].privateKey.export(form));
  const setWith = (key) => JSON.stringify({ keys: [jwks[0], key] });

  it.each([
    ['PEM', 2, pems[0] + pem],
    ['foreign PEM', 2, pems[0] + stranger.privateKey.export({ type: 'pkcs8', format: 'pem' })],
    ['a JWK', 2, setWith(jwk)],
    ['a JWK for encryption', 2, setWith({ ...jwk, use: 'enc' })],
    ['a foreign JWK', 2, setWith(stranger.privateKey.export({ format: 'jwk' }))],
    ['DER', 1, der],
    ['encrypted DER', 1, encrypted(der)],
  ])('is an error as %s', (_, position, ring) => {
    const result = verifyUnder(ring);
    expect(result).toMatchObject(failure(`key ${position}: It is a private key`));
    expect(JSON.parse(result.out).error.code).toBe('WRONG_KEY_TYPE');
  });
});

describe('of certificates, only leaves count', () => {
  const [leaf, middle] = [certificateOf(0, 'leaf', 'middle'), certificateOf(1, 'middle', 'root')];
  const root = certificateOf(2, 'root');
  const asTrusted = (pem) => {
    if (!pem.includes('CERTIFICATE')) return pem;
    const der = Buffer.from(pem.replace(/-----.*/g, ''), 'base64');
    return toPem('TRUSTED CERTIFICATE', Buffer.concat([der, seq(seq(oid('1.3.6.1.5.5.7.3.3')))]));
  };
  const foreign = stranger.publicKey.export({ type: 'spki', format: 'der' });

  it.each([
    ['a chain', [leaf, middle, root], [1, 0, 0, 0]],
    ['a chain in any order, and a key', [root, pems[3], leaf, middle, root], [3, 0, 0, 2]],
    ['two leaves of one issuer', [leaf, middle, certificateOf(3, 'b', 'middle')], [1, 0, 0, 3]],
    [
      'a leaf of another algorithm',
      [certify(foreign, 'leaf', 'root'), root, pems[3]],
      [0, 0, 0, 3],
    ],
    ["a chain of OpenSSL's trusted ones", [leaf, middle, pems[3]].map(asTrusted), [1, 0, 0, 3]],
    ['unrelated ones', [leaf, root], [1, 0, 2, 0]],
    ['self-signed ones of one name', [root, certificateOf(3, 'root')], [0, 0, 1, 2]],
  ])('%s', (_, blocks, expected) => expect(positions(blocks.join(''))).toEqual(expected));

  it("says that an issuer's was passed over", () => {
    const { results } = JSON.parse(verifyUnder(leaf + middle).out);
    expect(results[1].reason).toMatch(/1 key of ring; passed over as an issuer's certificate: 1/);
  });
});

describe('a JWK Set', () => {
  const setWith = (...others) => JSON.stringify({ keys: [...others, jwks[0]] });

  it('has its keys of unknown types and algorithms passed over', () => {
    const ring = setWith(
      { kty: 'LMS', pub: 'AAAA' },
      { kty: 'AKP', alg: 'ML-DSA-65-ES256', pub: 'AAAA' },
      { kty: 'AKP', alg: 'ML-KEM-768', pub: 'AAAA', key_ops: ['encapsulateKey'] },
      { kty: 'AKP', alg: 'https://example.com/alg' },
    );
    const { results } = JSON.parse(verifyUnder(ring).out);
    expect(results[0].key.position).toBe(5);
    expect(results[1].reason).toMatch(/passed over as not for this command: 4 more/);
  });

  it.each([
    [/"kty" is not/, { ...jwks[1], kty: undefined }],
    [/names no scheme/, { ...jwks[1], alg: undefined }],
    [/It is a private key/, { kty: 'LMS', priv: 'AAAA' }],
  ])('still fails for a key that is damaged or private: %s', (message, jwk) => {
    expect(verifyUnder(setWith(jwk))).toMatchObject(failure(message));
  });
});

// If the work grew with the square of the run, this would take hours.
it('reads a JWK that has a long run of spaces after it', () => {
  expect(positions(JSON.stringify(jwks[0]) + ' '.repeat(4_000_000))).toEqual([1, 0, 0, 0]);
});
