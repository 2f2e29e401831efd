// The conventions of docs/api.md, for calls that all wait.
import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import * as nist from '@noble/curves/nist.js';
import { numberToBytesBE } from '@noble/curves/utils.js';
import { computeMu, configure, mlDsa44, signMu, verifyPrehashed } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { inspectSigning } from 'lattice-signatures/paper';
import { createPool } from 'lattice-signatures/pool';
import { createPresigner } from 'lattice-signatures/presign';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { failure, patterned } from '../support/sets.js';
import { brainpool, ed448, ed25519, flipped, p256, p521, pairOf, refusal, rsa } from './support.js';

const { privateKey, publicKey } = await pairOf(p256);
const signature = await privateKey.signAsync('a');
/** One for each way that a message is hashed. */
const LENGTHS = [10, 5000];

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

it('has no call whose promise could be taken for a verdict, and shows no secret', () => {
  for (const name of ['sign', 'verify', 'verifyBatch']) {
    expect([name in privateKey, name in publicKey]).toEqual([false, false]);
  }
  expect(Object.getOwnPropertyNames(privateKey)).toEqual([
    'scheme',
    'type',
    'backend',
    'publicKey',
  ]);
  expect(inspect(privateKey, { depth: 9, showHidden: true })).not.toMatch(/Array|CryptoKey/);
  expect(compositeSchemes.constructor).toBeUndefined();
});

it('runs on the scalar build', async () => {
  configure({ simd: false });
  onTestFinished(() => configure({ simd: undefined }));
  const key = await p256.importPublicKey(publicKey.export('raw'));
  expect([key.backend, key.equals(publicKey)]).toEqual(['scalar', true]);
  expect(await key.verifyAsync(signature, 'a')).toBe(true);
});

// biome-ignore format: a table
it.each([
  ['no message', () => privateKey.signAsync(), /^INVALID_ARGUMENT: The message/],
  ['the message first', () => publicKey.verifyAsync('a', signature), /^INVALID_ARGUMENT: The signature/],
  ['a signature not awaited', () => publicKey.verifyAsync(privateKey.signAsync('a'), 'a'), /got Promise/],
  ['a bare context', () => privateKey.signAsync('a', 'b'), /^INVALID_ARGUMENT: The options/],
  ['a misspelt option', () => publicKey.verifyAsync(signature, 'a', { ctx: 'b' }), /"ctx"/],
  ['an argument too many', () => privateKey.signAsync('a', {}, 'b'), /too many/],
  ['a long context', () => privateKey.signAsync('a', { context: 'é'.repeat(128) }), /^LIMIT_EXCEEDED/],
  ['deterministic', () => privateKey.signAsync('a', { deterministic: true }), /^UNSUPPORTED/],
  ['a string as a stream', () => privateKey.signStream('a'), /^INVALID_ARGUMENT: The source/],
  ['a method without its key', () => publicKey.verifyAsync.call(undefined, signature, 'a'), /^INVALID_ARGUMENT: The key/],
  ['a passphrase for a public key', () => p256.importPublicKey('', { passphrase: 'a' }), /"passphrase"/],
  ['a key object to import', () => importCompositeKey(publicKey), /^INVALID_KEY/],
])('rejects, and does not throw, for %s', async (_, action, expected) => {
  const call = action();
  expect(await refusal(() => call)).toMatch(expected);
});

describe('bytes may be changed as soon as the call returns:', () => {
  const wiping = (arrays, call) => {
    const copies = arrays.map((array) => Buffer.from(array));
    const result = call(...copies);
    for (const copy of copies) copy.fill(0);
    return result;
  };

  it.each(LENGTHS)('a message of %i bytes, its context and its signature', async (length) => {
    const [message, context] = [patterned(length), patterned(9)];
    const made = await wiping([message, context], (message, context) =>
      privateKey.signAsync(message, { context }),
    );
    const streamed = await wiping([context], (context) =>
      privateKey.signStream(new Blob([message]), { context }),
    );
    for (const each of [made, streamed]) {
      const given = [each, message, context, publicKey.export('raw')];
      const verdicts = wiping(given, (signature, message, context, publicRaw) => [
        publicKey.verifyAsync(signature, message, { context }),
        publicKey.verifyStream(signature, new Blob([message]), { context }),
        p256.verifyBatch([{ publicKey: publicRaw, signature, message }], { context }),
      ]);
      expect(await Promise.all(verdicts)).toEqual([true, true, [true]]);
    }
  });

  it.each(['raw', 'der'])('a key in %s', async (format) => {
    const key = await wiping([privateKey.export(format)], p256.importPrivateKey);
    expect(key.export('raw')).toEqual(privateKey.export('raw'));
    const other = await wiping([publicKey.export(format)], p256.importPublicKey);
    expect(other.equals(publicKey)).toBe(true);
  });

  it('an export', async () => {
    for (const key of [privateKey, publicKey]) key.export('raw').fill(0);
    const again = await p256.importPrivateKey(privateKey.export('raw'));
    expect(again.publicKey.equals(publicKey)).toBe(true);
  });
});

it.each(LENGTHS)('takes %i bytes in shared or resizable memory', async (length) => {
  const buffers = [new SharedArrayBuffer(length), new ArrayBuffer(length, { maxByteLength: 9999 })];
  for (const buffer of buffers) {
    const made = await privateKey.signAsync(buffer);
    expect(await publicKey.verifyAsync(made, new Uint8Array(length))).toBe(true);
  }
});

it.each([p256, ed25519, ed448])("$name hashes alike without Node's crypto", async (scheme) => {
  const { privateKey, publicKey } = await pairOf(scheme);
  const native = await privateKey.signStream(Readable.from(['ab']));
  const asked = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  expect(await publicKey.verifyStream(native, Readable.from(['a', 'b']))).toBe(true);
  expect(asked).toHaveBeenCalledWith('node:crypto');
});

it('hashes alike where node:crypto has no SHAKE256', async () => {
  const { privateKey, publicKey } = await pairOf(ed448);
  const native = await privateKey.signAsync(patterned(5000));
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue({ getHashes: () => ['sha256'] });
  expect(await publicKey.verifyAsync(native, patterned(5000))).toBe(true);
});

it('takes a signature that is shared, or detached', async () => {
  for (const scheme of [p256, ed25519, rsa, ed448]) {
    const { privateKey, publicKey } = await pairOf(scheme);
    const made = await privateKey.signAsync('a');
    const shared = new Uint8Array(new SharedArrayBuffer(made.length));
    shared.set(made);
    structuredClone(made, { transfer: [made.buffer] });
    expect(await publicKey.verifyAsync(shared, 'a')).toBe(true);
    for (const length of LENGTHS) {
      expect(await publicKey.verifyAsync(made, patterned(length))).toBe(false);
    }
  }
});

it('keeps calls apart that are under way together', async () => {
  const pairs = [await pairOf(p256), await pairOf(ed25519), await p256.generateKeyPair()];
  const rounds = Array.from({ length: 30 }, async (_, i) => {
    const message = patterned(i * 100);
    const made = await pairs[i % 3].privateKey.signAsync(message);
    return Promise.all(pairs.map(({ publicKey }) => publicKey.verifyAsync(made, message)));
  });
  const verdicts = await Promise.all(rounds);
  expect(verdicts).toEqual(verdicts.map((_, i) => [0, 1, 2].map((at) => at === i % 3)));
});

it('verifies a batch under key objects, raw keys and bytes that are no key', async () => {
  const raw = publicKey.export('raw');
  const stranger = (await p256.generateKeyPair()).publicKey;
  const keys = [publicKey, raw, stranger, flipped(raw, -1), publicKey.export('der'), raw];
  const items = keys.map((publicKey) => ({ publicKey, signature, message: 'a' }));
  expect(await p256.verifyBatch(items)).toEqual([true, true, false, false, false, true]);
  expect(await p256.verifyBatch([])).toEqual([]);
  expect(await refusal(() => ed25519.verifyBatch(items))).toMatch(/^WRONG_SCHEME: Item 0/);
  expect(await refusal(() => mlDsa44.verifyBatch(items))).toMatch(/^WRONG_SCHEME: Item 0/);
});

describe('disposal', () => {
  it.each(LENGTHS)('fails the calls on %i bytes that are under way', async (length) => {
    const pair = await p256.generateKeyPair();
    const message = patterned(length);
    const made = await pair.privateKey.signAsync(message);
    const calls = [
      pair.privateKey.signAsync(message),
      pair.privateKey.signStream(new Blob([message])),
      pair.publicKey.verifyAsync(made, message),
      pair.publicKey.verifyStream(made, new Blob([message])),
    ];
    pair.privateKey[Symbol.dispose]();
    pair.publicKey.dispose();
    const outcomes = await Promise.allSettled(calls);
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(calls.map(() => 'KEY_DISPOSED'));
    expect(await refusal(() => pair.privateKey.export('raw'))).toMatch(/^KEY_DISPOSED/);
  });

  it('leaves the other key of the pair working', async () => {
    const [first, second] = [await p256.generateKeyPair(), await p256.generateKeyPair()];
    const made = await first.privateKey.signAsync('a');
    first.privateKey.dispose();
    second.publicKey.dispose();
    expect(await first.publicKey.verifyAsync(made, 'a')).toBe(true);
    expect((await second.privateKey.signAsync('a')).length).toBeGreaterThan(2420);
  });

  it.each([p256, ed25519, rsa, brainpool, ed448])(
    'leaves no array with a secret of $name',
    async (scheme) => {
      const raw = Buffer.from((await pairOf(scheme)).privateKey.export('raw'));
      const secrets = [raw.subarray(0, 16), raw.subarray(-30, -14)];
      const arrays = [];
      const construct = (Real, args) => arrays[arrays.push(new Real(...args)) - 1];
      vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
      const key = await scheme.importPrivateKey(raw);
      // noble's ECDSA copies the scalar as it signs, which docs/security.md admits.
      if (scheme !== brainpool) await key.signAsync('a');
      vi.unstubAllGlobals();
      const holders = () =>
        arrays
          .filter((array) => array.buffer !== raw.buffer)
          .filter((array) => secrets.some((secret) => Buffer.from(array).includes(secret)));
      expect(holders().length).toBeGreaterThan(0);
      key.dispose();
      expect(holders()).toEqual([]);
    },
  );
});

describe('progress and aborting', () => {
  const makers = {
    generating: (options) => p256.generateKeyPair(options),
    'a raw import': (options) => p256.importPrivateKey(privateKey.export('raw'), options),
    'a file': (options) => importCompositeKey(publicKey.export('pem'), options),
  };

  it.each(Object.entries(makers))('in %s', async (_, make) => {
    const seen = [];
    await make({ onProgress: (progress) => seen.push(progress) });
    expect(seen).toEqual([0, 1].map((loaded) => ({ phase: 'key', loaded, total: 1 })));

    const reason = new Error('enough');
    expect(await failure(() => make({ signal: AbortSignal.abort(reason) }))).toBe(reason);
    const controller = new AbortController();
    const making = make({ signal: controller.signal });
    controller.abort(reason);
    expect(await failure(() => making)).toBe(reason);
    const onProgress = ({ loaded }) => {
      if (loaded) throw reason;
    };
    expect(await failure(() => make({ onProgress }))).toBe(reason);
  });

  it.each([
    ['generateKey', (options) => rsa.generateKeyPair(options)],
    ['sign', (options) => privateKey.signStream(new Blob(['a']), options)],
    ['verify', (options) => publicKey.verifyStream(signature, new Blob(['a']), options)],
  ])("does not wait for the runtime's %s", async (method, call) => {
    const controller = new AbortController();
    vi.spyOn(crypto.subtle, method).mockImplementation(() => {
      setTimeout(() => controller.abort());
      return new Promise(() => {});
    });
    expect((await failure(() => call({ signal: controller.signal }))).name).toBe('AbortError');
  });

  it('in a stream, which serves one call and is ended by a failure', async () => {
    const seen = [];
    const stream = Readable.from(['é', Buffer.from('bc')]);
    const made = await privateKey.signStream(stream, { onProgress: (p) => seen.push(p.loaded) });
    expect([seen, await publicKey.verifyAsync(made, 'ébc')]).toEqual([[2, 4], true]);
    expect(await refusal(() => publicKey.verifyStream(made, stream))).toMatch(/already read/);
    const unread = Readable.from(['a']);
    await failure(() => privateKey.signStream(unread, { context: 1 }));
    expect(unread.destroyed).toBe(true);
  });
});

describe('a runtime', async () => {
  const files = [];
  for (const scheme of [p256, ed25519, rsa, p521]) {
    const pair = await pairOf(scheme);
    files.push([scheme, pair.privateKey.export('pem'), pair.publicKey.export('pem')]);
  }
  const refusalsOf = ([scheme, ...pems]) =>
    Promise.all([
      refusal(scheme.generateKeyPair),
      ...pems.map((pem) => refusal(() => importCompositeKey(pem))),
    ]);
  const failing = (method, name) =>
    vi.spyOn(crypto.subtle, method).mockRejectedValue(new DOMException('No.', name));

  it('without crypto.subtle is told so', async () => {
    vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
    for (const entry of files) {
      for (const text of await refusalsOf(entry)) expect(text).toMatch(/^UNSUPPORTED.*HTTPS/);
    }
  });

  it.each([
    ['ECDSA P-256', 'NotSupportedError', files[0]],
    ['ECDSA P-256', 'DataError', files[0]],
    ['Ed25519', 'NotSupportedError', files[1]],
    ['RSA-PSS', 'NotSupportedError', files[2]],
    ['ECDSA P-521', 'NotSupportedError', files[3]],
    ['ECDSA P-521', 'DataError', files[3]],
  ])('without %s, which says %s, is told which', async (lacking, error, entry) => {
    for (const method of ['generateKey', 'importKey']) failing(method, error);
    for (const text of await refusalsOf(entry)) {
      expect(text).toMatch(new RegExp(`^UNSUPPORTED.*lacks ${lacking}`));
    }
  });

  it.each(['MLDSA65-ECDSA-P256-SHA512', 'MLDSA87-ECDSA-P384-SHA512', p521.name])(
    'that imports ECDSA keys only in the form that it writes, as Safari does, opens %s',
    async (name) => {
      const scheme = compositeSchemes[name];
      const pair = await pairOf(scheme);
      const importKey = crypto.subtle.importKey.bind(crypto.subtle);
      vi.spyOn(crypto.subtle, 'importKey').mockImplementation(async (format, data, ...rest) => {
        const key = await importKey(format, data, ...rest);
        if (format !== 'pkcs8') return key;
        const whole = await importKey('jwk', await crypto.subtle.exportKey('jwk', key), ...rest);
        if (Buffer.from(await crypto.subtle.exportKey('pkcs8', whole)).equals(data)) return key;
        throw new DOMException('No.', 'DataError');
      });
      const raw = pair.privateKey.export('raw');
      const key = await scheme.importPrivateKey(raw);
      expect([key.export('raw'), key.publicKey.equals(pair.publicKey)]).toEqual([raw, true]);
      expect(await pair.publicKey.verifyAsync(await key.signAsync('a'), 'a')).toBe(true);
      const { Fn } = { P256: nist.p256, P384: nist.p384, P521: nist.p521 }[name.split('-')[2]]
        .Point;
      const withScalar = (scalar) => {
        raw.set(numberToBytesBE(scalar, Fn.BYTES), 39);
        return scheme.importPrivateKey(raw);
      };
      for (const scalar of [1n, Fn.ORDER - 1n]) await withScalar(scalar);
      for (const scalar of [0n, Fn.ORDER, Fn.ORDER + 1n]) {
        expect(await refusal(() => withScalar(scalar))).toMatch(/^INVALID_KEY.*out of range/);
      }
    },
  );

  it('without crypto.subtle leaves no rejection unheard in a batch of long messages', async () => {
    const item = { publicKey: publicKey.export('raw'), signature, message: new Uint8Array(2000) };
    vi.stubGlobal('crypto', {});
    await expect(publicKey.scheme.verifyBatch([item])).rejects.toMatchObject({
      code: 'UNSUPPORTED',
    });
  });

  it('whose verify lacks the algorithm is told so', async () => {
    failing('verify', 'NotSupportedError');
    await expect(publicKey.verifyAsync(signature, 'a')).rejects.toMatchObject({
      code: 'UNSUPPORTED',
    });
  });

  it('that makes keys of P-521, but cannot export them or sign with them, is told so', async () => {
    const { privateKey } = await pairOf(p521);
    for (const method of ['exportKey', 'sign']) failing(method, 'NotSupportedError');
    for (const action of [p521.generateKeyPair, () => privateKey.signAsync('a')]) {
      expect(await refusal(action)).toMatch(/^UNSUPPORTED.*lacks ECDSA P-521/);
    }
  });

  it('whose verify throws gives false', async () => {
    failing('verify', 'OperationError');
    expect(await publicKey.verifyAsync(signature, 'a')).toBe(false);
  });
});

it('is refused by the calls that would use a half alone', async () => {
  const pool = await createPool({ size: 1 });
  onTestFinished(() => pool.close());
  for (const action of [
    () => pool.generateKeyPair(p256),
    () => pool.sign(privateKey, 'a'),
    () => pool.signBatch(privateKey, ['a']),
    () => pool.verify(publicKey, signature, 'a'),
    () => pool.verifyBatch(publicKey, []),
    () => pool.verifyBatch(p256, []),
    () => createPresigner(privateKey, { capacity: 1 }),
    () => inspectSigning(privateKey, 'a'),
    () => signMu(privateKey, new Uint8Array(64)),
    () => computeMu(publicKey, 'a'),
    () => verifyPrehashed(publicKey, signature, new Uint8Array(32), { hash: 'SHA-256' }),
  ]) {
    expect(await refusal(action), `${action}`).toMatch(/^UNSUPPORTED: .*composite.*signAsync/);
  }
});
