// Key files as other software writes them.
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { importKey, mlDsa44, schemes } from 'lattice-signatures';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readKeyFile } from '../../ts/key-files/read.ts';
import { toPem } from '../../ts/key-files/write.ts';
import { describeNeeding, vectors } from '../support/needs.js';
import * as samples from './samples.js';

const { PASSPHRASE, SEED, ML_DSA_44, certificate, encrypted, indefinite, integer } = samples;
const { octets, oid, pattern, pkcs8, seq, spki, tlv } = samples;

const { publicKey, secretKey } = ml_dsa44.keygen(SEED);
const seedForm = tlv(0x80, SEED);

async function expectKey(data, wanted = publicKey) {
  const key = await importKey(data, { passphrase: PASSPHRASE });
  expect(Buffer.compare((key.publicKey ?? key).export('raw'), wanted)).toBe(0);
}

const expectRefusal = (importing, code, message) =>
  expect(importing).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

describe.each([
  ['ML-DSA-44', 17, ml_dsa44],
  ['ML-DSA-65', 18, ml_dsa65],
  ['ML-DSA-87', 19, ml_dsa87],
])('%s in a form from before RFC 9881', (_, arc, peer) => {
  const algorithm = seq(oid(`2.16.840.1.101.3.4.3.${arc}`));
  const pair = peer.keygen(SEED);
  const both = Buffer.concat([pair.secretKey, pair.publicKey]);

  it.each([
    ['a bare seed', SEED],
    ['a seed in an OCTET STRING', octets(SEED)],
    ['a seed under an explicit tag', tlv(0xa0, octets(SEED))],
    ['a bare expanded key', pair.secretKey],
    ["oqs-provider's key pair", octets(both)],
    ['a bare key pair', both],
  ])('%s', async (_, form) => {
    const der = pkcs8(form, { algorithm });
    for (const file of [der, toPem('PRIVATE KEY', der), encrypted(der)]) {
      await expectKey(file, pair.publicKey);
    }
  });

  it('is refused with the public key of another', () => {
    const mixed = octets(Buffer.concat([pair.secretKey, peer.keygen(pattern(32)).publicKey]));
    return expectRefusal(importKey(pkcs8(mixed, { algorithm })), 'INVALID_KEY', /inconsistent/);
  });
});

it('takes a bare seed whole, even one that reads as DER', async () => {
  const seed = octets(pattern(30));
  expect((await importKey(pkcs8(seed))).export('raw')).toEqual(seed);
});

describe('BER', () => {
  const long = (tag, ...parts) => {
    const content = Buffer.concat(parts);
    return Uint8Array.from([tag, 0x85, 0, 0, 0, content.length >> 8, content.length, ...content]);
  };
  const halves = (bytes) => [octets(bytes.slice(0, 7)), octets(bytes.slice(7))];
  const head = [integer(0), seq(ML_DSA_44)];
  const bits = [publicKey.slice(0, 999), publicKey.slice(999)].map((part) => tlv(3, [0], part));
  const files = {
    'an indefinite length': indefinite(0x30, ...head, octets(seedForm)),
    'one inside a definite one': seq(integer(0), indefinite(0x30, ML_DSA_44), octets(seedForm)),
    'long lengths': long(
      0x30,
      long(2, Buffer.of(0)),
      long(0x30, ML_DSA_44),
      long(4, long(0x80, SEED)),
    ),
    'a string in segments': seq(...head, tlv(0x24, ...halves(seedForm))),
    'segments in segments': seq(
      ...head,
      indefinite(
        0x24,
        octets([]),
        tlv(0x24, ...halves(seedForm.slice(0, 20))),
        octets(seedForm.slice(20)),
      ),
    ),
    'the "both" form': pkcs8(
      indefinite(0x30, octets(SEED), indefinite(0x24, ...halves(secretKey))),
    ),
    'an attached key in segments': pkcs8(seedForm, {
      version: 1,
      after: [indefinite(0xa1, ...bits)],
    }),
  };

  it.each(Object.entries(files))('opens with %s', async (_, ber) => {
    const before = ber.slice();
    const locked = indefinite(0x30, encrypted(ber).subarray(ber.length > 1000 ? 4 : 3));
    for (const file of [ber, toPem('PRIVATE KEY', ber), encrypted(ber), locked])
      await expectKey(file);
    await readKeyFile(ber);
    expect(ber).toEqual(before);
  });

  it('wipes the copy in which it joins segments', async () => {
    const joining = vi.spyOn(Uint8Array.prototype, 'copyWithin');
    onTestFinished(() => joining.mockRestore());
    await readKeyFile(files['a string in segments']);
    await readKeyFile(seq(integer(7), head[1], tlv(0x24, ...halves(seedForm)))).catch(() => {});
    const left = joining.mock.contexts.map(({ buffer }) => new Uint8Array(buffer).some(Boolean));
    expect(left).toEqual([false, false, false, false]);
  });

  it('is cut short at every proper prefix', async () => {
    const ber = indefinite(0x30, ...head, indefinite(0x24, ...halves(seedForm)));
    for (let length = 3; length < ber.length; length++) {
      await expectRefusal(readKeyFile(ber.slice(0, length)), 'INVALID_KEY', /cut short/);
    }
  });

  const nested = Array(17)
    .fill(0x24)
    .reduce((inner, tag) => indefinite(tag, inner), octets(seedForm));
  it.each([
    [/not valid DER/, 'INVALID_KEY', seq(...head, indefinite(0x04, seedForm))],
    [/wrong type/, 'INVALID_KEY', seq(...head, tlv(0x24, seedForm))],
    [/key ends at 56/, 'INVALID_KEY', Uint8Array.of(...files['an indefinite length'], 0, 0)],
    [/in BER, where RFC 5280/, 'INVALID_KEY', indefinite(0x30, head[1], tlv(3, [0], publicKey))],
    [/levels of nesting/, 'LIMIT_EXCEEDED', seq(...head, nested)],
    [/ASN.1 elements/, 'LIMIT_EXCEEDED', seq(...head, tlv(0x24, ...Array(1000).fill(octets([]))))],
    [
      /bytes for a private key/,
      'LIMIT_EXCEEDED',
      indefinite(0x30, ...head, octets(pattern(65_536))),
    ],
  ])('is refused with %s', (message, code, ber) => expectRefusal(importKey(ber), code, message));
});

describe('several certificates', () => {
  const pem = (...args) => toPem('CERTIFICATE', certificate(...args));
  const rsa = spki(pattern(270), seq(oid('1.2.840.113549.1.1.1'), tlv(0x05)));
  const leaf = pem(spki(publicKey), 'leaf', 'middle');
  const middle = pem(spki(pattern(1312)), 'middle', 'root');
  const root = pem(rsa, 'root');

  it.each([
    ['a chain', [leaf, middle, root]],
    ['a chain without its root', [leaf, middle]],
    ['a chain from its root down', [root, middle, leaf]],
    ['a chain that repeats the leaf', [leaf, leaf, middle]],
    ['a chain with a cross-signed root', [leaf, middle, root, pem(rsa, 'root', 'older')]],
  ])("give the leaf's key in %s", (_, blocks) => expectKey(blocks.join('subject=CN\r\n')));

  it.each([
    ['a gap', [leaf, root]],
    ['two leaves', [leaf, pem(spki(pattern(1312)), 'other', 'middle'), middle]],
    ['two keys of one name', [pem(spki(publicKey), 'me'), pem(spki(pattern(1312)), 'me')]],
  ])('are refused with %s', (_, blocks) =>
    expectRefusal(
      importKey(blocks.join('')),
      'INVALID_KEY',
      /\d certificates that do not form one/,
    ),
  );

  it("never give an issuer's key for a leaf of another algorithm", () =>
    expectRefusal(importKey(pem(rsa, 'leaf', 'middle') + middle), 'WRONG_SCHEME', /an RSA/));
});

describe('PEM labels', () => {
  it.each(['ML-DSA-44 PRIVATE KEY', 'mldsa44 PRIVATE KEY', 'ML_DSA.44 PRIVATE KEY'])(
    'opens %s',
    (label) => expectKey(toPem(label, pkcs8(seedForm))),
  );

  it('passes over the blocks of other labels', () =>
    expectKey(toPem('PKCS #7-X', SEED) + toPem('ML-DSA-44 PUBLIC KEY', spki(publicKey))));

  it('names the traditional encryption', () => {
    const headers = '$&Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-256-CBC,00\n\n';
    const pem = toPem('ML-DSA-44 PRIVATE KEY', pattern(64)).replace('\n', headers);
    return expectRefusal(importKey(pem), 'UNSUPPORTED', /traditional PEM encryption/);
  });
});

it.each([
  ['2.16.840.1.101.3.4.3.32', /a HashML-DSA public key/],
  ['2.16.840.1.101.3.4.3.34', /a HashML-DSA public key/],
  ['2.16.840.1.101.3.4.3.35', /a HashSLH-DSA public key/],
  ['1.3.6.1.4.1.2.267.12.4.4', /a pre-standard ML-DSA public key/],
  ['1.3.6.1.4.1.2.267.7.6.5', /a pre-standard Dilithium public key/],
  ['2.16.840.1.114027.80.8.1.4', /a pre-standard composite ML-DSA public key/],
  ['1.2.3.4', /the algorithm 1\.2\.3\.4.*No set of this package has that algorithm\.$/],
])('refuses the identifier %s as %s', async (dotted, message) => {
  const der = spki(publicKey, seq(oid(dotted)));
  await expectRefusal(importKey(der), 'WRONG_SCHEME', message);
  await expectRefusal(schemes['ML-DSA-65'].importPublicKey(der), 'WRONG_SCHEME', message);
});

it("names a host's cap on PBKDF2, under which scrypt still opens", async () => {
  const real = crypto.subtle.deriveBits.bind(crypto.subtle);
  const capped = vi.spyOn(crypto.subtle, 'deriveBits').mockImplementation(async (how, ...rest) => {
    if (how.iterations <= 100_000) return real(how, ...rest);
    const message = `Pbkdf2 failed: iteration counts above 100000 are not supported (requested ${how.iterations}).`;
    throw new DOMException(message, 'NotSupportedError');
  });
  onTestFinished(() => capped.mockRestore());
  const der = pkcs8(seedForm);
  const key = await mlDsa44.importPrivateKey(der);
  const cap = /caps PBKDF2 at 100,000 rounds, and the encrypted key needs 600,000/;
  await expectRefusal(key.export('pem', { passphrase: PASSPHRASE }), 'UNSUPPORTED', cap);
  await expectRefusal(expectKey(encrypted(der, samples.pbkdf2(600_000))), 'UNSUPPORTED', cap);
  await expectKey(encrypted(der, samples.scrypt()));
});

// Files that OpenSSL wrote, which lie beside the vectors.
const rfc9881 = vectors('rfc9881');
const outside = vectors('../key-files');
describeNeeding([rfc9881, outside], "OpenSSL's files", () => {
  const read = (name) => readFileSync(join(outside.path, name));

  it.each([
    'bare-seed.pem',
    'bare-priv.pem',
    'oqskeypair.pem',
    'ber-indefinite.der',
    'ber-long-length.der',
  ])("%s is RFC 9881's key", async (name) => {
    const wanted = await importKey(readFileSync(join(rfc9881.path, 'ML-DSA-44.pub')));
    await expectKey(read(name), wanted.export('raw'));
  });

  it('fullchain.pem gives the key of CN=leaf', async () => {
    const chain = read('fullchain.pem');
    const leaf = new X509Certificate(chain);
    expect(leaf.subject).toBe('CN=leaf');
    await expectKey(chain, (await importKey(leaf.raw)).export('raw'));
  });
});
