// The caller's code may run in the middle of a call, and use the same set.
import { falcon512, glp1024, mlDsa44 } from 'lattice-signatures';
import { computeMu, signMu } from 'lattice-signatures/ml-dsa';
import { createPresigner } from 'lattice-signatures/presign';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readLayout } from '../../ts/engine/binding.ts';
import { watchInstances } from '../support/instances.js';
import { failure, patterned, sampleSets } from '../support/sets.js';

/** The seed region at each call that is to find fresh bytes there. */
const fresh = [];
watchInstances().alter = (wasm) => {
  const noting =
    (name) =>
    (...args) => {
      fresh.push(Buffer.from(readLayout(wasm).seed).toString('hex'));
      return wasm[name](...args);
    };
  return { presign: noting('presign'), sign_presigned: noting('sign_presigned') };
};

afterEach(() => vi.restoreAllMocks());

/** `action`, unless it is running already. */
function notNested(action) {
  const run = () => {
    if (run.busy) return;
    run.busy = true;
    run.count++;
    try {
      action();
    } finally {
      run.busy = false;
    }
  };
  return Object.assign(run, { count: 0 });
}

/** Has each draw run `action` once it has filled its array. */
function afterEachDraw(action) {
  const real = crypto.getRandomValues.bind(crypto);
  const run = notNested(action);
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
    real(array);
    run();
    return array;
  });
  return run;
}

/** Bytes whose every getter and method runs `action` first. */
function meddling(bytes, action) {
  class Meddling extends Uint8Array {}
  const run = notNested(action);
  for (const name of ['length', 'byteLength', 'byteOffset', 'buffer', 'subarray', 'slice']) {
    Object.defineProperty(Meddling.prototype, name, {
      get() {
        run();
        return Reflect.get(Uint8Array.prototype, name, this);
      },
    });
  }
  return new Meddling(bytes);
}

describe.each([...sampleSets, falcon512])('$name', (scheme) => {
  async function twoPairs() {
    const [pair, other] = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
    const useOther = () => {
      expect(other.publicKey.verify(other.privateKey.sign('other'), 'other')).toBe(true);
    };
    return { ...pair, useOther };
  }

  it('signs its own message, and makes sound keys, under a generator that signs', async () => {
    const { privateKey, publicKey, useOther } = await twoPairs();
    const meddler = afterEachDraw(useOther);
    // Enough to use up the fresh bytes that are drawn together, twice.
    const signatures = Array.from({ length: 70 }, () => privateKey.sign('m'));
    for (let i = 0; i < 35; i++) signatures.push(await privateKey.signStream(new Blob(['m'])));
    expect(meddler.count).toBeGreaterThan(2);
    expect(signatures.filter((signature) => !publicKey.verify(signature, 'm'))).toEqual([]);
    expect(new Set(signatures.map(String)).size).toBe(signatures.length);
    const made = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
    expect(made[0].publicKey.equals(made[1].publicKey)).toBe(false);
    expect(made[0].publicKey.verify(made[0].privateKey.sign('m'), 'm')).toBe(true);
  });

  it('takes bytes whose getters sign', async () => {
    const { privateKey, publicKey, useOther } = await twoPairs();
    const of = (bytes) => meddling(bytes, useOther);
    const [message, context] = [patterned(70_000), patterned(scheme === falcon512 ? 0 : 9)];
    const options = { context: of(context) };
    const signature = privateKey.sign(of(message), options);
    expect(publicKey.verify(signature, message, { context })).toBe(true);
    expect(publicKey.verify(of(signature), of(message), options)).toBe(true);
    expect(publicKey.verify(of(signature), of(message.subarray(1)), options)).toBe(false);
    const item = { signature: of(signature), message: of(message), ...options };
    expect(publicKey.verifyBatch([item, item])).toEqual([true, true]);
    const raw = of(publicKey.export('raw'));
    expect(await scheme.verifyBatch([{ ...item, publicKey: raw }])).toEqual([true]);
    expect((await scheme.importPublicKey(raw)).equals(publicKey)).toBe(true);
    const imported = await scheme.importPrivateKey(of(privateKey.export('raw')));
    expect(imported.publicKey.equals(publicKey)).toBe(true);
    async function* chunks() {
      yield of(message);
    }
    const streamed = await privateKey.signStream(chunks(), options);
    expect(publicKey.verify(streamed, message, { context })).toBe(true);
  });

  it('does not sign with a key that the generator disposed of', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const signature = privateKey.sign('m');
    afterEachDraw(() => privateKey.dispose());
    const signAll = () => {
      for (;;) expect(publicKey.verify(privateKey.sign('m'), 'm')).toBe(true);
    };
    expect(await failure(signAll)).toMatchObject({ code: 'KEY_DISPOSED' });
    expect(publicKey.verify(signature, 'm')).toBe(true);
  });
});

it('signs a μ whose getters sign', async () => {
  const [{ privateKey, publicKey }, other] = [
    await mlDsa44.generateKeyPair(),
    await mlDsa44.generateKeyPair(),
  ];
  const sign = () => other.privateKey.sign('other');
  const mu = computeMu(publicKey, meddling([109], sign));
  expect(publicKey.verify(signMu(privateKey, meddling(mu, sign)), 'm')).toBe(true);
});

it('keeps the fresh bytes of a presigner, under a generator or a message that signs', async () => {
  const { privateKey, publicKey } = await glp1024.generateKeyPair();
  const sign = () => privateKey.sign('other');
  afterEachDraw(sign);
  fresh.length = 0;
  const presigner = await createPresigner(privateKey, { capacity: 20 });
  for (let i = 0; i < 40; i++) {
    expect(publicKey.verify(presigner.sign(meddling([109], sign)), 'm')).toBe(true);
  }
  expect(fresh.length).toBeGreaterThan(40);
  expect(new Set([...fresh, '00'.repeat(32)]).size).toBe(fresh.length + 1);
});

it('refuses a call from a built-in that was replaced, and finishes the first', async () => {
  const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
  const other = await mlDsa44.generateKeyPair();
  const { encodeInto } = TextEncoder.prototype;
  const codes = [];
  const meddle = notNested(() => {
    try {
      other.privateKey.sign('other');
    } catch (error) {
      codes.push(error.code);
    }
  });
  vi.spyOn(TextEncoder.prototype, 'encodeInto').mockImplementation(function (...args) {
    meddle();
    return encodeInto.apply(this, args);
  });
  const signature = privateKey.sign('m');
  vi.restoreAllMocks();
  expect(publicKey.verify(signature, 'm')).toBe(true);
  expect(codes).toEqual(['UNSUPPORTED']);
});
