// Key files through the public API, and the published examples.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importKey, mlDsa44, mlDsa65, schemes } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { describeNeeding, vectors } from '../support/needs.js';
import { pairFrom } from '../support/sets.js';
import { pattern, pkcs8, SEED, tlv } from './samples.js';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const same = (a, b) => expect(Buffer.compare(a.export('raw'), b.export('raw'))).toBe(0);

// GPV-Matrix takes too long here, and has its turn in test/cli/cli.long.test.js.
it.each(Object.keys(schemes).filter((name) => !name.includes('Matrix')))(
  '%s goes out and comes back as DER, PEM and JWK',
  async (name) => {
    const { privateKey, publicKey } = await pairFrom(schemes[name], SEED);
    for (const key of [privateKey, publicKey]) {
      for (const format of ['der', 'pem', 'jwk']) {
        const back = await importKey(key.export(format));
        expect([back.scheme.name, back.type]).toEqual([name, key.type]);
        same(back, key);
      }
    }
  },
);

describe('a file that does not fit', () => {
  it('is refused with what it is', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair({ seed: SEED });
    const stranger = Buffer.from(pattern(1312)).toString('base64url');
    const attached = { version: 1, after: [tlv(0x81, [0], pattern(1312))] };
    for (const [attempt, code, message] of [
      [() => mlDsa44.importPrivateKey(publicKey.export('pem')), 'WRONG_KEY_TYPE', /a public key/],
      [() => mlDsa65.importPublicKey(publicKey.export('pem')), 'WRONG_SCHEME', /ML-DSA-44/],
      [() => importKey({ ...privateKey.export('jwk'), pub: stranger }), 'INVALID_KEY', /inconsist/],
      [() => importKey(pkcs8(tlv(0x80, SEED), attached)), 'INVALID_KEY', /inconsistent/],
      [() => importKey(pkcs8(tlv(0x80, SEED.slice(1)))), 'INVALID_KEY', /31 bytes/],
      [() => importKey(pkcs8([])), 'INVALID_KEY', /none of RFC 9881's forms/],
      [() => importKey(pkcs8(SEED.slice(1))), 'INVALID_KEY', /none of RFC 9881's forms/],
      [
        () => importKey(pkcs8(tlv(0x30, tlv(0x04, SEED)))),
        'INVALID_KEY',
        /none of RFC 9881's forms/,
      ],
      [() => importKey({ ...privateKey.export('jwk'), priv: 'AAAA' }), 'INVALID_KEY', /3 bytes/],
    ]) {
      await expect(attempt()).rejects.toMatchObject({
        code,
        message: expect.stringMatching(message),
      });
    }
  });
});

const rfc9881 = vectors('rfc9881');
describeNeeding([rfc9881], "RFC 9881's examples", () => {
  const text = (name) => readFileSync(join(rfc9881.path, name), 'utf8');
  const letters = (pem) => pem.replace(/\s/g, '');

  it.each(['ML-DSA-44', 'ML-DSA-65'])('%s opens in every form', async (name) => {
    const publicPem = letters(text(`${name}.pub`));
    for (const file of ['.pub', '.crt']) {
      expect(letters((await importKey(text(name + file))).export('pem'))).toBe(publicPem);
    }
    for (const form of ['seed', 'both', 'expanded']) {
      const key = await importKey(text(`${name}-${form}.priv`));
      expect(letters(key.publicKey.export('pem'))).toBe(publicPem);
      expect(key.publicKey.verify(key.sign('message'), 'message')).toBe(true);
      const written = form === 'both' ? 'seed' : form;
      expect(letters(key.export('pem'))).toBe(letters(text(`${name}-${written}.priv`)));
    }
  });

  it('an expanded key says that it has no seed', async () => {
    const key = await importKey(text('ML-DSA-44-expanded.priv'));
    for (const format of ['raw', 'jwk']) expect(() => key.export(format)).toThrow(/no seed/);
  });

  it.each([1, 2, 3])('inconsistent key %i is refused', async (number) => {
    const importing = importKey(text(`bad-ML-DSA-44-${number}.priv`));
    await expect(importing).rejects.toMatchObject({ code: 'INVALID_KEY' });
  });
});

const jose = vectors('jose');
describeNeeding([jose], "RFC 9964's examples", () => {
  it.each(['44', '65'])('ML-DSA-%s opens, and signs as published', async (level) => {
    const example = JSON.parse(readFileSync(join(jose.path, `ML_DSA_${level}.jose.json`)));
    const { kid: _, ...jwk } = example.jwk;
    const key = await importKey(JSON.stringify(example.jwk));
    expect(key.export('jwk')).toEqual(jwk);
    expect(hex(key.publicKey.export('raw'))).toBe(example.raw_public_key);
    const signed = Buffer.from(example.raw_to_be_signed, 'hex');
    expect(hex(key.sign(signed, { deterministic: true }))).toBe(example.raw_signature);
  });
});
