// No argument is silently ignored, or taken for what it is not.
import { createHash } from 'node:crypto';
import {
  computeMu,
  configure,
  glp1024,
  importKey,
  mlDsa44,
  mlDsa65,
  signMu,
  signPrehashed,
  verifyMu,
  verifyPrehashed,
} from 'lattice-signatures';
import { inspectSigning } from 'lattice-signatures/paper';
import { createPool } from 'lattice-signatures/pool';
import { install } from 'lattice-signatures/webcrypto';
import { afterAll, describe, expect, it } from 'vitest';
import { inNode } from '../support/process.js';
import { failure, seedOf } from '../support/sets.js';

const { privateKey, publicKey } = await mlDsa44.generateKeyPair({ seed: seedOf(1) });
const signature = privateKey.sign('a');
const pool = await createPool({ size: 1 });
afterAll(() => pool.close());

describe('every call', () => {
  const [mu, digest, pem] = [
    computeMu(publicKey, 'a'),
    new Uint8Array(32),
    publicKey.export('pem'),
  ];
  const hash = { hash: 'SHA-256' };
  /** Each takes its options, and whatever follows them. */
  const calls = {
    generateKeyPair: (...rest) => mlDsa44.generateKeyPair(...rest),
    importPublicKey: (...rest) => mlDsa44.importPublicKey(publicKey.export('raw'), ...rest),
    importPrivateKey: (...rest) => mlDsa44.importPrivateKey(seedOf(1), ...rest),
    importKey: (...rest) => importKey(pem, ...rest),
    sign: (...rest) => privateKey.sign('a', ...rest),
    signStream: (...rest) => privateKey.signStream(new Blob([]), ...rest),
    verify: (...rest) => publicKey.verify(signature, 'a', ...rest),
    verifyBatch: (...rest) => publicKey.verifyBatch([], ...rest),
    verifyStream: (...rest) => publicKey.verifyStream(signature, new Blob([]), ...rest),
    'publicKey.export': (...rest) => publicKey.export('jwk', ...rest),
    'privateKey.export': (...rest) => privateKey.export('jwk', ...rest),
    computeMu: (...rest) => computeMu(publicKey, 'a', ...rest),
    signMu: (...rest) => signMu(privateKey, mu, ...rest),
    verifyMu: (...rest) => verifyMu(publicKey, signature, mu, ...rest),
    signPrehashed: (options, ...rest) =>
      signPrehashed(privateKey, digest, { ...hash, ...options }, ...rest),
    verifyPrehashed: (options, ...rest) =>
      verifyPrehashed(publicKey, signature, digest, { ...hash, ...options }, ...rest),
    inspectSigning: (...rest) => inspectSigning(privateKey, 'a', ...rest),
    configure: (...rest) => configure(...rest),
    install: (...rest) => install(...rest),
    createPool: async (...rest) => (await createPool(...rest)).close(),
    'pool.generateKeyPair': (...rest) => pool.generateKeyPair(mlDsa44, ...rest),
    'pool.sign': (...rest) => pool.sign(privateKey, 'a', ...rest),
    'pool.signBatch': (...rest) => pool.signBatch(privateKey, [], ...rest),
    'pool.verify': (...rest) => pool.verify(publicKey, signature, 'a', ...rest),
    'pool.verifyBatch': (...rest) => pool.verifyBatch(publicKey, [], ...rest),
  };

  it.each(Object.entries(calls))(
    '%s refuses an unknown option and an argument too many',
    async (_, call) => {
      await call({});
      const unknown = await failure(() => call({ nonce: 'a' }));
      expect(unknown.code).toBe('INVALID_ARGUMENT');
      expect(unknown.message).toMatch(/"nonce".*(Use only: \w|takes none)/);
      expect((await failure(() => call({}, { context: 'a' }))).message).toMatch(/too many/);
    },
  );

  it('checks an option that it has no use for this time', async () => {
    const long = { context: 'é'.repeat(128) };
    for (const [code, call] of [
      ['LIMIT_EXCEEDED', () => publicKey.verifyBatch([], long)],
      ['LIMIT_EXCEEDED', () => publicKey.verify(new Uint8Array(), 'a', long)],
      ['LIMIT_EXCEEDED', () => pool.signBatch(privateKey, [], long)],
      ['INVALID_ARGUMENT', () => mlDsa44.importPrivateKey(seedOf(1), { passphrase: 5 })],
    ]) {
      expect((await failure(call)).code).toBe(code);
    }
  });
});

it.each([Uint8Array, Uint32Array, DataView])('refuses a %o that is out of bounds', async (View) => {
  const buffer = new ArrayBuffer(64, { maxByteLength: 64 });
  const view = new View(buffer, 16, 8);
  buffer.resize(8);
  const chunks = async function* () {
    yield view;
  };
  for (const call of [
    () => privateKey.sign(view),
    () => privateKey.sign('a', { context: view }),
    () => publicKey.verify(signature, view),
    () => privateKey.signStream(chunks()),
    () => pool.sign(privateKey, view),
  ]) {
    expect((await failure(call)).code).toBe('INVALID_ARGUMENT');
  }
});

describe('bytes of the length of a raw key', () => {
  it.each([
    '{"error":"secret was not found"}',
    '0123456789abcdef0123456789abcdef',
    'correct horse battery staple!!\r\n',
    'Schlüssel fehlt: 鍵 🔑 (404)',
    '\ufeffsecret not foun',
  ])('are no seed if they are the text %j', async (text) => {
    const seed = Buffer.from(text, text.length === 16 ? 'utf16le' : 'utf8');
    for (const scheme of [mlDsa65, glp1024]) {
      const { code, message } = await failure(() => scheme.importPrivateKey(seed));
      expect(code).toBe('INVALID_KEY');
      expect(message).toContain('generateKeyPair({ seed })');
      expect(message).not.toContain(text.slice(0, 12));
      // A key that was made from them still opens, and so do its files.
      const made = (await scheme.generateKeyPair({ seed })).privateKey;
      for (const format of ['der', 'pem', 'jwk']) {
        expect(
          seed.equals((await scheme.importPrivateKey(made.export(format))).export('raw')),
        ).toBe(true);
      }
    }
  });

  it('are a seed if they are not quite text', async () => {
    const nearly = [0, 8, 0x1f, 0x7f, 0x80, 0xc3, 0xff].map((last) => seedOf(0x41).fill(last, 31));
    const random = Array.from({ length: 500 }, (_, i) =>
      createHash('sha256').update(`${i}`).digest(),
    );
    for (const seed of [...nearly, ...random]) {
      expect(Buffer.compare((await glp1024.importPrivateKey(seed)).export('raw'), seed)).toBe(0);
    }
  });

  it.each([' ', '\n', '\0'])('are read as a file if they are one, padded with %j', async (pad) => {
    const padded = (text, length) => Buffer.from(text.padEnd(length, pad));
    const foreign = await failure(() =>
      mlDsa65.importPublicKey(padded(publicKey.export('pem'), 1952)),
    );
    expect(foreign.code).toBe('WRONG_SCHEME');
    const key = await mlDsa44.importPrivateKey(padded(privateKey.export('pem'), 2560));
    expect(key.export('raw')).toEqual(seedOf(1));
  });
});

it('tells a raw key in base64 to be decoded, and only importKey to use a scheme', async () => {
  const seed = Buffer.from(seedOf(200));
  const own = await failure(() => mlDsa44.importPrivateKey(seed.toString('base64')));
  expect(own.message).toMatch(/decoded/);
  expect(own.message).not.toMatch(/own scheme/);
  expect((await failure(() => importKey(seedOf(1)))).message).toMatch(/own scheme/);
});

it('refuses a huge key file before it copies it', async () => {
  const [code, grown] = await inNode(async () => {
    const { importKey } = await load('lattice-signatures');
    const huge = new Uint8Array(1e9); // untouched, so it takes no memory
    const before = process.resourceUsage().maxRSS;
    const { code } = await importKey(huge).catch((error) => error);
    return [code, process.resourceUsage().maxRSS - before];
  });
  expect(code).toBe('LIMIT_EXCEEDED');
  expect(grown).toBeLessThan(100_000); // kB
});
