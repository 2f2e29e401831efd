// In the Node that runs the tests. Each call of install() is for good, so this file is on its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import * as jose from 'jose';
import { install } from 'lattice-signatures/webcrypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { indefinite, octets, pkcs8, SEED, tlv } from '../key-files/samples.js';
import { describeNeeding, projectRoot, tool, vectors } from '../support/needs.js';
import { inNode } from '../support/process.js';
import { ALL_VALID, consume, edgeCases, produce, surprises } from './scenarios.js';
import { hideNativeMlDsa } from './without-native.js';

const { subtle } = crypto;

beforeAll(() => {
  hideNativeMlDsa();
  install();
});

describe('our crypto.subtle', () => {
  it('meets the edge cases as the draft says', async () => {
    expect(surprises(await edgeCases())).toEqual([]);
  });

  it('reads back every format', async () => {
    expect(await consume(await produce())).toEqual(ALL_VALID);
  });

  it('installs once', () => {
    const { sign } = subtle;
    expect(install()).toBe(true);
    expect(subtle.sign).toBe(sign);
  });

  it('keeps a key that is not extractable', async () => {
    const { privateKey } = await subtle.generateKey('ML-DSA-44', false, ['sign']);
    expect(() => Object.defineProperty(privateKey, 'extractable', { value: true })).toThrow();
    privateKey.usages.push('verify');
    const verifying = subtle.verify('ML-DSA-44', privateKey, new Uint8Array(), new Uint8Array());
    await expect(verifying).rejects.toMatchObject({ name: 'InvalidAccessError' });
    expect(inspect(privateKey, { showHidden: true, depth: null })).not.toMatch(/Uint8Array/);
    expect(() => structuredClone(privateKey)).toThrow(/could not be cloned/);
  });

  it('leaves the other algorithms to the runtime', async () => {
    const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
    const { privateKey, publicKey } = await subtle.generateKey(ecdsa, false, ['sign', 'verify']);
    const signature = await subtle.sign(ecdsa, privateKey, Uint8Array.of(1));
    expect(await subtle.verify(ecdsa, publicKey, signature, Uint8Array.of(1))).toBe(true);
  });

  it('adds getPublicKey in Node, and not where it could not serve every key', async () => {
    expect(subtle.getPublicKey).toBeTypeOf('function');
    const elsewhere = await inNode(async () => {
      Object.defineProperty(globalThis, 'navigator', { value: { userAgent: 'Mozilla/5.0' } });
      delete SubtleCrypto.prototype.getPublicKey;
      (await load('./test/webcrypto/without-native.js')).hideNativeMlDsa();
      (await load('lattice-signatures/webcrypto')).install();
      return 'getPublicKey' in crypto.subtle;
    });
    expect(elsewhere).toBe(false);
  });

  it.each([
    ['a bare seed', pkcs8(SEED)],
    ['a seed in an OCTET STRING', pkcs8(octets(SEED))],
    ['BER', indefinite(0x30, pkcs8(tlv(0x80, SEED)).subarray(2))],
  ])('takes as pkcs8 only the standard forms, and not %s', (_, data) =>
    expect(subtle.importKey('pkcs8', data, 'ML-DSA-44', true, ['sign'])).rejects.toMatchObject({
      name: 'DataError',
    }),
  );

  const rfc9881 = vectors('rfc9881');
  describeNeeding([rfc9881], "RFC 9881's forms", () => {
    it.each([
      ['ML-DSA-44-seed.priv', 'pkcs8', 'private'],
      ['ML-DSA-44-both.priv', 'pkcs8', 'private'],
      ['ML-DSA-44-expanded.priv', 'pkcs8', 'NotSupportedError'],
      ['bad-ML-DSA-44-1.priv', 'pkcs8', 'DataError'],
      ['ML-DSA-44.crt', 'spki', 'DataError'],
    ])('%s as %s gives %s', async (file, format, wanted) => {
      const pem = readFileSync(join(rfc9881.path, file), 'utf8');
      const der = Buffer.from(pem.replace(/-----.*/g, ''), 'base64');
      const usages = format === 'pkcs8' ? ['sign'] : [];
      const result = await subtle.importKey(format, der, 'ML-DSA-44', true, usages).catch((e) => e);
      expect(result.type ?? result.name).toBe(wanted);
    });
  });
});

describe('jose, unchanged', () => {
  it.each(['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'])(
    'signs and verifies a JWT with %s',
    async (alg) => {
      const pair = await jose.generateKeyPair(alg, { extractable: true });
      const privateKey = await jose.importPKCS8(await jose.exportPKCS8(pair.privateKey), alg);
      const jwt = await new jose.SignJWT({ sub: 'me' })
        .setProtectedHeader({ alg })
        .sign(privateKey);
      for (const key of [
        await jose.importSPKI(await jose.exportSPKI(pair.publicKey), alg),
        jose.createLocalJWKSet({ keys: [await jose.exportJWK(pair.publicKey)] }),
      ]) {
        expect((await jose.jwtVerify(jwt, key)).payload).toEqual({ sub: 'me' });
      }
      const other = await jose.generateKeyPair(alg);
      await expect(jose.jwtVerify(jwt, other.publicKey)).rejects.toThrow(/verification failed/);
    },
  );

  const examples = vectors('jose');
  describeNeeding([examples], "RFC 9964's examples", () => {
    it.each(['44', '65'])('verifies the JWS of ML-DSA-%s', async (level) => {
      const { jwk, jws } = JSON.parse(
        readFileSync(join(examples.path, `ML_DSA_${level}.jose.json`)),
      );
      const key = await jose.importJWK({ ...jwk, priv: undefined });
      expect((await jose.compactVerify(jws, key)).protectedHeader.kid).toBe(jwk.kid);
      expect(await jose.calculateJwkThumbprint(key)).toBe(jwk.kid);
    });
  });
});

const node26 = tool('node26', {
  commands: ['node26', 'node'],
  accept: (path) => Number(spawnSync(path, ['-p', 'parseInt(process.versions.node)']).stdout) >= 26,
  label: 'Node 26',
});

/** The value of `expression`, where the scenarios, `install` and `input` are in scope. */
function inNode26(expression, input = null) {
  const script = `
    import { readFileSync } from 'node:fs';
    import { install } from 'lattice-signatures/webcrypto';
    import { consume, edgeCases, produce, surprises } from './test/webcrypto/scenarios.js';
    const input = JSON.parse(readFileSync(0));
    console.log(JSON.stringify(await (${expression})));`;
  const options = { cwd: projectRoot, input: JSON.stringify(input) };
  return JSON.parse(
    execFileSync(node26.path, ['--no-warnings', '--input-type=module', '-e', script], options),
  );
}

describeNeeding([node26], "Node 26's own ML-DSA", () => {
  it('trades keys and signatures with ours', async () => {
    expect(inNode26('consume(input)', await produce())).toEqual(ALL_VALID);
    expect(await consume(inNode26('produce()'))).toEqual(ALL_VALID);
  });

  it('meets the edge cases as ours does', () => {
    // Here Node gives NotSupportedError, against the draft.
    const known = ["subtle.exportKey('raw-seed', publicKey)"];
    const found = inNode26('edgeCases().then(surprises)');
    expect(found.filter(({ call }) => !known.includes(call))).toEqual([]);
  });

  it('is left alone', () => {
    const check = '((sign) => [install(), sign === crypto.subtle.sign])(crypto.subtle.sign)';
    expect(inNode26(check)).toEqual([false, true]);
  });

  it('is still used if the runtime does not announce it', () => {
    // Only a native key can be cloned.
    const check = `(delete SubtleCrypto.supports, install(), Promise.all([
      crypto.subtle.generateKey('ML-DSA-44', false, ['sign'])
        .then((pair) => structuredClone(pair.privateKey).type),
      produce().then(consume),
    ]))`;
    expect(inNode26(check)).toEqual(['private', ALL_VALID]);
  });

  it('has its `supports` extended where that denies ML-DSA', () => {
    const check = `(SubtleCrypto.supports = () => false, install(), [
      ['sign', 'ml-dsa-65'], ['encrypt', 'ML-DSA-65'], ['sign', 'Ed25519'],
      ['verify', { name: 'ML-DSA-65', context: new Uint8Array(256) }],
    ].map((question) => SubtleCrypto.supports(...question)))`;
    expect(inNode26(check)).toEqual([true, false, false, false]);
  });

  it('has its `supports` say that an ML-DSA key can be wrapped, by what can wrap keys', () => {
    const check = `((native) => (SubtleCrypto.supports = (...question) =>
      !/ML-DSA/i.test(JSON.stringify(question)) && native(...question), install(), [
      ['wrapKey', 'AES-KW', 'ML-DSA-65'], ['unwrapKey', 'AES-KW', { name: 'ml-dsa-44' }],
      ['wrapKey', 'HMAC', 'ML-DSA-65'], ['wrapKey', 'ML-DSA-65', 'AES-KW'],
      ['deriveKey', 'HKDF', 'ML-DSA-65'],
    ].map((question) => SubtleCrypto.supports(...question))))(SubtleCrypto.supports.bind(SubtleCrypto))`;
    expect(inNode26(check)).toEqual([true, true, false, false, false]);
  });
});
