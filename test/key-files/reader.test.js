// The reader and the writer alone, with no scheme behind them.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { writeEncryptedKeyFile } from '../../ts/key-files/encrypt.ts';
import { readKeyFile } from '../../ts/key-files/read.ts';
import { toPem, writeKeyFile } from '../../ts/key-files/write.ts';
import * as samples from './samples.js';

const { PASSPHRASE, SEED, ML_DSA_44, pattern, tlv, seq, octets, pkcs8, spki, encrypted } = samples;

const publicKey = pattern(1312, 251);
const header = { name: 'ML-DSA-44', oid: '2.16.840.1.101.3.4.3.17' };
const seedForm = tlv(0x80, SEED);
const contents = { ...header, privateKey: seedForm };
const privateDer = pkcs8(seedForm);
const privatePem = toPem('PRIVATE KEY', privateDer);
const publicPem = toPem('PUBLIC KEY', spki(publicKey));
const certificatePem = toPem('CERTIFICATE', samples.certificate(spki(publicKey)));
const jwk = writeKeyFile('jwk', { ...header, publicKey, privateKey: SEED });
const publicJwk = { ...jwk, priv: undefined };

async function expectRefusal(data, code, message, passphrase) {
  const error = await readKeyFile(data, passphrase).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'LatticeError', code });
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain(jwk.priv.slice(0, 8));
}

describe('writing', () => {
  it("gives RFC 9881's seed form", () => {
    const prefix = '3034020100300b060960864801650304031104228020';
    expect(Buffer.from(writeKeyFile('der', contents)).toString('hex')).toBe(
      prefix + Buffer.from(SEED).toString('hex'),
    );
  });

  it.each([0, 1, 2, 47, 48, 109, 110, 127, 128, 255, 256, 12_266, 12_288, 49_152, 65_536, 200_000])(
    'agrees with Node on the base64 of a key of %i bytes, and reads it back',
    async (size) => {
      const key = { ...header, type: 'public', publicKey: pattern(size, 251) };
      const [der, pem, json] = ['der', 'pem', 'jwk'].map((format) => writeKeyFile(format, key));
      const lines = Buffer.from(der)
        .toString('base64')
        .match(/.{1,64}/g);
      expect(pem).toBe(
        `-----BEGIN PUBLIC KEY-----\n${lines.join('\n')}\n-----END PUBLIC KEY-----\n`,
      );
      expect(json.pub).toBe(Buffer.from(key.publicKey).toString('base64url'));
      for (const file of [der, pem, json]) {
        expect(Buffer.compare((await readKeyFile(file)).publicKey, key.publicKey)).toBe(0);
      }
    },
  );

  it('encrypts with a fresh salt, and never with an empty passphrase', async () => {
    const write = (passphrase) => writeEncryptedKeyFile('pem', contents, passphrase);
    const [first, second] = await Promise.all([write(PASSPHRASE), write(PASSPHRASE)]);
    expect(first).not.toBe(second);
    expect((await readKeyFile(first, Buffer.from(PASSPHRASE))).privateKey).toEqual(seedForm);
    await expect(write('')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  });
});

describe('keys as people keep them', () => {
  const layouts = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'CR alone': (text) => text.replaceAll('\n', '\r'),
    'a byte order mark': (text) => Buffer.from(`\ufeff${text}`),
    'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'text above and below': (text) => Buffer.from(`0 s:CN = Zoë\n-----\n${text}\nThanks, Z.`),
    'a Latin-1 title': (text) => Buffer.from(`Clé de Zoë\n${text}`, 'latin1'),
    'blank lines': (text) => `\n\n${text.replaceAll('\n', ' \t\n\n')}`,
    YAML: (text) => `signing:\n  key: |\n${text.replace(/^/gm, '    ')}`,
    'spaces for newlines': (text) => text.replaceAll('\n', ' '),
    'newlines for spaces': (text) => text.replaceAll(' ', '\n'),
    'no newlines': (text) => text.replaceAll('\n', ''),
    'no-break spaces': (text) => text.replaceAll('\n', '\n ').replaceAll(' ', '\u00a0'),
    '\\n for newlines': (text) => `KEY='${text.replaceAll('\n', '\\n')}'`,
    '\\\\r\\\\n for newlines': (text) => text.replaceAll('\n', '\\\\r\\\\n'),
    'a JSON string': (text) => JSON.stringify(text).replaceAll('/', '\\/'),
    'other line lengths': (text) => text.replace(/[\w+/]{29}/g, '$&\n'),
  };
  const files = { PEM: publicPem, JWK: JSON.stringify(jwk, null, 2) };

  for (const [form, text] of Object.entries(files)) {
    it.each(Object.keys(layouts))(`${form} with %s`, async (layout) => {
      expect(await readKeyFile(layouts[layout](text))).toEqual(await readKeyFile(text));
    });
  }

  it.each([
    ['a certificate and its key', certificatePem + privatePem],
    ['a key pair in one file', publicPem + privatePem],
    ['base64 without its header', privatePem.replace(/-----.*/g, '')],
    ['a JWK Set of one key', { keys: [jwk] }],
    [
      'a JWK with padding and other members',
      { ...jwk, priv: `${jwk.priv}=`, kid: 'a', use: 'sig' },
    ],
    ['PKCS#8 with attributes', pkcs8(seedForm, { after: [tlv(0xa0)] })],
    ['PBKDF2', encrypted(privateDer)],
    ['scrypt', encrypted(privateDer, samples.scrypt())],
  ])('%s', async (_, data) => {
    const { type, privateKey } = await readKeyFile(data, PASSPHRASE);
    expect([type, privateKey.subarray(-32)]).toEqual(['private', SEED]);
  });

  it("passes on a PKCS#8 v2 file's public key, to be checked", async () => {
    const der = pkcs8(seedForm, { version: 1, after: [tlv(0x81, [0], publicKey)] });
    expect(await readKeyFile(der)).toMatchObject({ privateKey: seedForm, publicKey });
  });

  it('removes escapes wherever a large text is cut into parts', async () => {
    const key = pattern(100_000, 251);
    const escaped = toPem('PUBLIC KEY', spki(key)).replaceAll('\n', '\\\\n');
    for (let shift = 0; shift < 67; shift++) {
      const file = await readKeyFile(escaped.replace('KEY-----', `$&${' '.repeat(shift)}`));
      expect(Buffer.compare(file.publicKey, key)).toBe(0);
    }
  });

  it('takes the key out of a certificate', async () => {
    expect(await readKeyFile(certificatePem)).toEqual({
      ...(await readKeyFile(publicPem)),
      certificate: true,
    });
  });

  it('reads text where Uint8Array is a proxy and there is no Buffer, as in an edge runtime', async () => {
    const script = `
      globalThis.Uint8Array = new Proxy(Uint8Array, {});
      delete globalThis.Buffer;
      const { importKey } = await import('lattice-signatures');
      for (const text of process.argv.slice(1)) console.log((await importKey(text)).type);`;
    const files = [publicPem, privatePem, JSON.stringify(publicJwk)];
    const args = ['--input-type=module', '-e', script, '--', ...files];
    expect(String(execFileSync(process.execPath, args))).toBe('public\nprivate\npublic\n');
  });

  it("gives a public key as a view of the caller's DER, and a seed as a copy", async () => {
    const der = spki(pattern(100_000));
    expect((await readKeyFile(der)).publicKey.buffer).toBe(der.buffer);
    expect((await readKeyFile(Buffer.from(privateDer))).privateKey.buffer.byteLength).toBe(34);
  });

  it('spells out a 128-bit arc', async () => {
    const algorithm = seq(tlv(0x06, [0x69, 0x83, ...Array(17).fill(0xff), 0x7f, 5]));
    const { description } = await readKeyFile(spki(publicKey, algorithm));
    expect(description).toContain(`2.25.${2n ** 128n - 1n}.5`);
  });
});

describe('what is not a key of ours is named', () => {
  const others = [
    ['rsa', { modulusLength: 1024 }, /RSA/, ['pkcs8', 'pkcs1']],
    ['ec', { namedCurve: 'P-256' }, /\bEC\b/, ['pkcs8', 'sec1']],
    ['ed25519', {}, /Ed25519|Edwards/, ['pkcs8']],
  ];
  it.each(others)('%s', async (kind, options, name, types) => {
    const pair = generateKeyPairSync(kind, options);
    const files = ['pem', 'der', 'jwk'].flatMap((format) => [
      pair.publicKey.export({ format, type: 'spki' }),
      ...types.map((type) => pair.privateKey.export({ format, type })),
    ]);
    for (const file of files) await expectRefusal(file, 'WRONG_SCHEME', name);
  });

  const withNull = seq(ML_DSA_44, tlv(0x05));
  it.each(
    [
      ['', /found nothing/],
      [new Uint8Array(), /found nothing/],
      ['undefined', /unset/],
      ['keys/signing.pem', /a file name/],
      ['ssh-ed25519 AAAAC3Nz me@host', /an SSH key/],
      ['eyJhbGciOiJub25lIn0.e30.', /a token/],
      [btoa(JSON.stringify(jwk)), /JSON in base64/],
      ['<!DOCTYPE html><style>a{}</style>', /HTML/],
      [btoa(privatePem), /base64 once more/],
      [privatePem.replaceAll('-----', '——–'), /five plain hyphens/],
      [toPem('CERTIFICATE REQUEST', privateDer), /labelled CERTIFICATE REQUEST/],
      [pattern(33), /33 bytes that are not PEM, DER or JWK/],
      [privatePem + privatePem, /2 private keys/],
      [{ keys: [jwk, jwk] }, /2 keys in a JWK Set/],
      [privatePem.slice(0, 60), /cut short.*END PRIVATE KEY/],
      [privatePem.slice(30), /cut short.*BEGIN PRIVATE KEY/],
      [publicPem.replace(/.*\n(?=.*\n-----END)/, ''), /cut short: it has only 1286 bytes/],
      [privatePem.replace('END PRIVATE', 'END PUBLIC'), /closed by END PUBLIC KEY/],
      [privatePem.replace('MDQ', 'M*Q'), /stray or missing character/],
      [{ ...jwk, pub: `${'A'.repeat(65_530)}==AAAAAAAA` }, /stray or missing character/],
      [JSON.stringify(jwk).slice(0, -9), /cut short/],
      [JSON.stringify(jwk).replace(',', ';'), /JSON does not parse/],
      [{ ...jwk, alg: undefined }, /names no scheme/],
      [{ ...jwk, pub: undefined }, /no "pub"/],
      [{ ...jwk, priv: null }, /no "priv"/],
      [{ ...jwk, priv: `${jwk.priv.slice(0, -1)}B` }, /stray or missing character/],
      [{ ...jwk, use: 'enc' }, /not for signatures/],
      [Uint8Array.of(...privateDer, 0, 0), /56 bytes, and the key ends at 54/],
      [Uint8Array.of(0x30, 0x85, 1, 0, 0, 0, 0), /impossible length/],
      [seq(ML_DSA_44, [0x04, 9, 0]), /not valid DER/],
      [pkcs8(seedForm, { after: [tlv(0xa0, [0x1f, 1, 0])] }), /not valid DER/],
      [seq(tlv(0x02, [0, 0]), seq(ML_DSA_44), octets(seedForm)), /count is negative or padded/],
      [seq(tlv(0x02), seq(ML_DSA_44), octets(seedForm)), /count is negative or padded/],
      [Buffer.from(spki(publicKey)).toString('base64').slice(0, 400), /cut short/],
      [toPem('PUBLIC KEY', privateDer), /labelled PUBLIC KEY, but holds a private key/],
      [toPem('CERTIFICATE', privateDer), /labelled CERTIFICATE, but holds a private key/],
      [toPem('PRIVATE KEY', spki(publicKey)), /labelled PRIVATE KEY, but holds a public key/],
      [JSON.stringify(jwk) + publicPem, /both PEM and a JWK/],
      [JSON.stringify({ ...jwk, use: 'enc', pem: privatePem }), /both PEM and a JWK/],
      [{ ...publicJwk, d: jwk.priv }, /has "d".*"priv"/],
      [{ ...publicJwk, seed: jwk.priv }, /has "seed".*"priv"/],
      [pkcs8(seedForm, { version: 1 }), /version is wrong/],
      [pkcs8(seedForm, { after: [octets(SEED)] }), /unknown field/],
      [pkcs8(seedForm, { algorithm: withNull }), /with parameters/],
      [spki(publicKey, withNull), /with parameters/],
      [spki(publicKey, seq(tlv(0x06, [0x60, 0x80, 0x01]))), /identifier is padded/],
      [seq(seq(ML_DSA_44), tlv(0x03, [1, 2])), /whole number of bytes/],
    ].map(([data, message]) => [message, data]),
  )('%s', (message, data) => expectRefusal(data, 'INVALID_KEY', message));

  it('every proper prefix of a DER file', async () => {
    for (let length = 3; length < privateDer.length; length++) {
      await expectRefusal(privateDer.slice(0, length), 'INVALID_KEY', /cut short/);
    }
  });

  it('a missing passphrase', () =>
    expectRefusal(encrypted(privateDer), 'PASSPHRASE_REQUIRED', /encrypted private key/));

  it('a wrong passphrase, also when the padding happens to fit', async () => {
    const file = encrypted(privateDer);
    await expectRefusal(file, 'WRONG_PASSPHRASE', /passphrase is wrong/, 'other');
    await expectRefusal(file, 'WRONG_PASSPHRASE', /passphrase is wrong/, '');
    await expectRefusal(encrypted(pattern(63)), 'WRONG_PASSPHRASE', /is wrong/, PASSPHRASE);
  });
});

describe('the "key_ops" of a JWK', () => {
  const forms = (key) => [key, JSON.stringify(key), { keys: [key] }];
  const keys = { private: jwk, public: publicJwk };

  it.each([
    ['private', ['sign']],
    ['private', ['verify', 'sign']],
    ['public', ['verify']],
    ['public', ['sign']],
  ])('opens a %s key with %j', async (type, key_ops) => {
    for (const data of forms({ ...keys[type], key_ops })) {
      expect((await readKeyFile(data)).type).toBe(type);
    }
  });

  it.each([
    ['private', ['verify'], /private JWK may not sign: its "key_ops" lacks "sign"/],
    ['private', ['Sign'], /lacks "sign"/],
    ['private', [], /lacks "sign"/],
    ['public', ['encrypt'], /public JWK may not verify: its "key_ops" lacks "verify"/],
    ['public', [], /lacks "verify"/],
    ...['sign', null, { 0: 'sign' }, ['sign', 1], ['sign', 'sign']].map((malformed) => [
      'private',
      malformed,
      /"key_ops" is not a list of different names/,
    ]),
  ])('refuses a %s key with %j', async (type, key_ops, message) => {
    for (const data of forms({ ...keys[type], key_ops })) {
      await expectRefusal(data, 'INVALID_KEY', message);
    }
  });
});

describe('a raw key as text is told to be decoded', () => {
  const starting = (start, length) =>
    Buffer.from(pattern(length, 251)).fill(start, 0, start.length);
  const raws = {
    'a seed': Buffer.from(SEED),
    'a public key': Buffer.from(publicKey),
    'a key that starts as DER does': starting(Buffer.of(0x30, 0x82, 2), 1312),
    'a seed that starts as JSON does': starting(Buffer.from('{"a'), 32),
    'a seed that starts as an SSH key does': starting(Buffer.from('sk-A', 'base64url'), 32),
  };
  const layouts = [
    (text) => text,
    (text) => Buffer.from(`${text}\r\n`),
    (text) => `"${text}"`,
    (text) => text.replace(/.{60}/g, '$&\n'),
  ];
  async function expectAdvice(text, name) {
    const { code, message } = await readKeyFile(text).catch((error) => error);
    expect(code).toBe('INVALID_KEY');
    expect(message).toBe(
      `Expected a key, but found ${name} text that is no key file. A raw key has to be decoded to bytes first.`,
    );
  }

  it.each(Object.entries(raws))('%s', async (_, raw) => {
    for (const layout of layouts) {
      await expectAdvice(layout(raw.toString('base64')), 'base64');
      await expectAdvice(layout(raw.toString('base64url')), 'base64');
      await expectAdvice(layout(raw.toString('hex')), 'hexadecimal');
    }
    await expectAdvice(`0x${raw.toString('hex').toUpperCase()}`, 'hexadecimal');
    await expectAdvice(raw.toString('hex').match(/../g).join(':'), 'hexadecimal');
  });

  it('but other bytes are not sent to an import that may be in use already', () =>
    expectRefusal(pattern(33), 'INVALID_KEY', /JWK\. Check that it is the right file\.$/));
});

describe('limits', () => {
  const nested = Array(17)
    .fill(0x30)
    .reduce((inner, tag) => tlv(tag, inner), tlv(0x05));
  it.each([
    ['bytes', () => new Uint8Array(200_000_001)],
    ['bytes for a private key', () => pkcs8(octets(pattern(65_536)))],
    ['PEM blocks', () => certificatePem.repeat(64) + privatePem],
    ['levels of nesting', () => seq(samples.integer(0), nested)],
    ['ASN.1 elements', () => seq(...Array(1000).fill(tlv(0x05)))],
    ['JSON members', () => `{"kty":${'['.repeat(1000)}${']'.repeat(1000)}}`],
    ['bytes in an identifier', () => spki(publicKey, seq(tlv(0x06, Array(65).fill(1))))],
    ['PBKDF2 rounds', () => encrypted(privateDer, samples.pbkdf2(10_000_001))],
    ['scrypt steps', () => encrypted(privateDer, samples.scrypt([2 ** 19, 8, 1]))],
    ['scrypt steps', () => encrypted(privateDer, samples.scrypt([2, 1024, 1024]))],
  ])('%s', (what, make) => expectRefusal(make(), 'LIMIT_EXCEEDED', what, PASSPHRASE));
});
