import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { configure, glp1024, importKey, LatticeError, mlDsa44, mlDsa65 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { everySet, failure, patterned, sampleSets, seedOf } from '../support/sets.js';

const seed = patterned(32).map((byte) => byte + 200);
const { privateKey, publicKey } = await glp1024.generateKeyPair({ seed });
const sign = (message, context) => privateKey.sign(message, { context, deterministic: true });
const signature = sign('hello');

function detached() {
  const bytes = new Uint8Array(8);
  structuredClone(bytes, { transfer: [bytes.buffer] });
  return bytes;
}

function atOffset(buffer, bytes) {
  new Uint8Array(buffer).fill(0xee).set(bytes, 8);
  return buffer;
}

describe('bytes', () => {
  const roomy = (bytes, Kind = ArrayBuffer) => atOffset(new Kind(bytes.length + 16), bytes);
  const forms = {
    Buffer: (bytes) => Buffer.from(bytes),
    ArrayBuffer: (bytes) => bytes.slice().buffer,
    'an offset view': (bytes) => new Uint8Array(roomy(bytes), 8, bytes.length),
    DataView: (bytes) => new DataView(roomy(bytes), 8, bytes.length),
    Uint32Array: (bytes) => new Uint32Array(roomy(bytes), 8, bytes.length / 4),
    'a shared view': (bytes) => new Uint8Array(roomy(bytes, SharedArrayBuffer), 8, bytes.length),
    "another realm's array": (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes }),
    "another realm's buffer": (bytes) =>
      runInNewContext('Uint8Array.from(bytes).buffer', { bytes }),
  };

  it.each(Object.entries(forms))('may be %s, in every place', async (_, form) => {
    const [message, context] = [patterned(100_000), patterned(12)];
    const expected = sign(message, context);
    const pair = await glp1024.generateKeyPair({ seed: form(seed) });
    const imported = await glp1024.importPrivateKey(form(seed));
    const verifier = await glp1024.importPublicKey(form(publicKey.export('raw')));
    for (const key of [pair.privateKey, imported]) {
      expect(key.sign(form(message), { context: form(context), deterministic: true })).toEqual(
        expected,
      );
    }
    const item = { signature: form(expected), message: form(message), context: form(context) };
    expect(verifier.verify(item.signature, item.message, { context: item.context })).toBe(true);
    expect(verifier.verifyBatch([item])).toEqual([true]);
  });

  it('are copied before the first wait', async () => {
    const mine = Buffer.from(seedOf(5));
    const pending = mlDsa65.generateKeyPair({ seed: mine });
    mine.fill(0);
    const key = (await pending).privateKey;
    expect(key.export('raw')).toEqual(seedOf(5));
    const der = Buffer.from(key.export('der'));
    const importing = importKey(der);
    der.fill(0);
    expect((await importing).export('raw')).toEqual(seedOf(5));
  });

  it("stay the caller's own", async () => {
    const der = privateKey.export('der');
    await importKey(der);
    expect(der).toEqual(privateKey.export('der'));
    privateKey.export('raw').fill(0);
    publicKey.export('raw').fill(0);
    expect(privateKey.export('raw')).toEqual(seed);
    expect(publicKey.verify(signature, 'hello')).toBe(true);
  });
});

describe('strings', () => {
  it('are their UTF-8, wherever the pieces are cut', () => {
    for (const tail of ['é', '€', '😀', '\ud83d', '\ude00x']) {
      for (let length = 32763; length <= 32769; length++) {
        const text = 'a'.repeat(length) + tail.repeat(9000);
        expect(publicKey.verify(sign(text), new TextEncoder().encode(text))).toBe(true);
      }
    }
  });

  it('count in bytes as a context', async () => {
    expect(sign('m', '€'.repeat(85))).toEqual(sign('m', Buffer.from('€'.repeat(85))));
    for (const context of [`${'€'.repeat(85)}a`, new Uint8Array(256), 'a'.repeat(1e6)]) {
      expect((await failure(() => sign('m', context))).code).toBe('LIMIT_EXCEEDED');
    }
  });
});

describe('a bad argument', () => {
  const raw = publicKey.export('raw');
  const calls = [
    ['INVALID_ARGUMENT', /message.*Undefined/, () => privateKey.sign()],
    ['INVALID_ARGUMENT', /message.*Number/, () => privateKey.sign(5)],
    ['INVALID_ARGUMENT', /message.*Array/, () => privateKey.sign([1, 2])],
    ['INVALID_ARGUMENT', /message.*Object/, () => privateKey.sign({ length: 2 })],
    ['INVALID_ARGUMENT', /detached/, () => privateKey.sign(detached())],
    ['INVALID_ARGUMENT', /detached/, () => privateKey.sign(detached().buffer)],
    ['INVALID_ARGUMENT', /"contxt".*context/, () => privateKey.sign('m', { contxt: 'a' })],
    ['INVALID_ARGUMENT', /options.*String/, () => privateKey.sign('m', 'context')],
    ['INVALID_ARGUMENT', /options.*Null/, () => privateKey.sign('m', null)],
    ['INVALID_ARGUMENT', /options.*Uint8Array/, () => privateKey.sign('m', new Uint8Array())],
    ['INVALID_ARGUMENT', /context.*Null/, () => privateKey.sign('m', { context: null })],
    ['INVALID_ARGUMENT', /deterministic/, () => privateKey.sign('m', { deterministic: 'no' })],
    ['INVALID_ARGUMENT', /before the message/, () => publicKey.verify('hello', signature)],
    ['INVALID_ARGUMENT', /batch.*array/, () => publicKey.verifyBatch({})],
    ['INVALID_ARGUMENT', /item.*Undefined/, () => publicKey.verifyBatch(new Array(1))],
    ['INVALID_ARGUMENT', /"msg"/, () => publicKey.verifyBatch([{ signature, msg: '' }])],
    ['INVALID_ARGUMENT', /'raw', 'der'/, () => publicKey.export('hex')],
    ['INVALID_ARGUMENT', /passphrase/, () => publicKey.export('pem', { passphrase: 'a' })],
    ['INVALID_ARGUMENT', /passphrase/, () => privateKey.export('pem', { passphrase: undefined })],
    ['INVALID_ARGUMENT', /'der', 'pem'/, () => privateKey.export('jwk', { passphrase: 'a' })],
    ['INVALID_ARGUMENT', /32 bytes.*31/, () => glp1024.generateKeyPair({ seed: seed.slice(1) })],
    ['INVALID_ARGUMENT', /seed.*String/, () => glp1024.generateKeyPair({ seed: 'a'.repeat(32) })],
    ['INVALID_ARGUMENT', /options.*Uint8Array/, () => glp1024.generateKeyPair(seed)],
    ['INVALID_ARGUMENT', /AbortSignal/, () => glp1024.generateKeyPair({ signal: {} })],
    ['INVALID_ARGUMENT', /onProgress/, () => glp1024.generateKeyPair({ onProgress: 1 })],
    ['INVALID_ARGUMENT', /key.*Undefined/, () => glp1024.importPrivateKey()],
    ['INVALID_ARGUMENT', /key object/, () => privateKey.sign.call({}, 'm')],
    ['INVALID_ARGUMENT', /"smid"/, () => configure({ smid: false })],
    ['INVALID_ARGUMENT', /simd/, () => configure({ simd: 0 })],
    ['INVALID_ARGUMENT', /'derive'/, () => configure({ constants: 'never' })],
    ['INVALID_ARGUMENT', /constantsUrl/, () => configure({ constantsUrl: 'no/base' })],
    ['INVALID_ARGUMENT', /constantsTimeout/, () => configure({ constantsTimeout: Number.NaN })],
    ['INVALID_KEY', /2688 bytes.*2687/, () => glp1024.importPublicKey(raw.slice(1))],
    ['INVALID_KEY', /out of range/, () => glp1024.importPublicKey(raw.map(() => 255))],
    ['WRONG_KEY_TYPE', /private key/, () => glp1024.importPublicKey(seed)],
    ['WRONG_KEY_TYPE', /public key/, () => glp1024.importPrivateKey(raw)],
    ['WRONG_KEY_TYPE', /public key/, () => glp1024.importPrivateKey(publicKey.export('pem'))],
    ['WRONG_KEY_TYPE', /private key/, () => glp1024.importPublicKey(privateKey.export('jwk'))],
    ['WRONG_SCHEME', /GLP-1024.*ML-DSA-44/, () => mlDsa44.importPublicKey(publicKey.export('pem'))],
    ['WRONG_SCHEME', /GLP-1024.*ML-DSA-44/, () => mlDsa44.importPublicKey(publicKey.export('jwk'))],
  ];

  it.each(calls)('gives %s, %s, and leaves the keys working', async (code, message, call) => {
    const error = await failure(call);
    expect(error).toBeInstanceOf(LatticeError);
    expect(error).toMatchObject({
      name: 'LatticeError',
      code,
      message: expect.stringMatching(message),
    });
    expect(sign('hello')).toEqual(signature);
    expect(publicKey.verify(signature, 'hello')).toBe(true);
  });

  it('cannot change a verdict by using another key in a getter', async () => {
    const other = await glp1024.generateKeyPair();
    const foreign = other.privateKey.sign('hello');
    const sly = {
      get context() {
        other.publicKey.verify(foreign, 'hello');
        return undefined;
      },
    };
    expect(publicKey.verify(foreign, 'hello', sly)).toBe(false);
    const items = [
      { signature: foreign, message: 'hello' },
      Object.assign(sly, { signature, message: 'hello' }),
    ];
    expect(publicKey.verifyBatch(items)).toEqual([false, true]);
  });
});

describe.each(sampleSets)('any bytes as a $name signature', (scheme) => {
  it('give false', async () => {
    const { publicKey } = await scheme.generateKeyPair({ seed });
    const size = scheme.sizes.signature;
    const length = fc.constantFrom(0, 1, size - 1, size, size, size, size + 1, 10 * size);
    const refused = fc.property(length, fc.uint8Array({ minLength: 1 }), (length, pattern) => {
      return publicKey.verify(Buffer.alloc(length, pattern), 'hello') === false;
    });
    fc.assert(refused, { seed: 1, numRuns: 100 });
    expect(publicKey.verify(detached(), 'hello')).toBe(false);
  });
});

it('shows no secret when a private key is printed or serialised', async () => {
  const other = (await glp1024.generateKeyPair()).privateKey;
  // That of the public key alone.
  const identityOf = ({ publicKey }) => publicKey[Object.getOwnPropertySymbols(publicKey)[0]];
  const views = (key) => [
    inspect(key, { showHidden: true, depth: 9, getters: true }).replaceAll(identityOf(key), ''),
    JSON.stringify(key),
    `${key}`,
  ];
  expect(views(privateKey)).toEqual(views(other));
});

it.each(['GLP-1024', 'ring-TESLA-1024', 'BG-532'])(
  'a %s import that fails at its last byte leaves the key in use whole',
  async (name) => {
    const scheme = everySet[name];
    const damaged = (await scheme.generateKeyPair()).publicKey.export('raw').fill(255, -8);
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const signature = privateKey.sign('hello');
    expect((await failure(() => scheme.importPublicKey(damaged))).code).toBe('INVALID_KEY');
    expect(publicKey.verify(signature, 'hello')).toBe(true);
  },
);
