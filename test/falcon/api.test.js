// What differs from the other schemes: a salt before the message, lengths that vary, and no contexts.
import { falcon512, falconPadded1024 } from 'lattice-signatures/falcon';
import { inspectSigning } from 'lattice-signatures/paper';
import { createPool } from 'lattice-signatures/pool';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { failure, patterned, seedOf } from '../support/sets.js';
import { decodeSignature, range, SETS } from './model.js';

let pool;
beforeAll(async () => {
  pool = await createPool({ size: 1 });
});
afterAll(() => pool.close());

describe.each([falcon512, falconPadded1024])('$name', (scheme) => {
  const set = SETS.find(({ name }) => name === scheme.name);

  it('gives each signature a new salt, and its own length', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const signatures = range(100, () => privateKey.sign('m'));
    expect(new Set(signatures.map((bytes) => bytes.subarray(1, 41).join())).size).toBe(100);
    const lengths = [...new Set(signatures.map(({ buffer }) => buffer.byteLength))];
    if (set.padded) expect(lengths).toEqual([1280]);
    else
      expect(lengths.length > 3 && lengths.every((size) => Math.abs(size - 655) < 20)).toBe(true);
  });

  it('keeps the salts of streams apart, whatever comes between their pieces', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const other = await scheme.generateKeyPair();
    const message = patterned(100_000);
    async function* pieces() {
      for (let at = 0; at < message.length; at += 30_000) {
        other.publicKey.verify(other.privateKey.sign('between'), 'between');
        yield message.subarray(at, at + 30_000);
      }
    }
    const signatures = await Promise.all(range(3, () => privateKey.signStream(pieces())));
    expect(new Set(signatures.map((bytes) => bytes.subarray(1, 41).join())).size).toBe(3);
    expect(signatures.map((signature) => publicKey.verify(signature, message))).toEqual([
      true,
      true,
      true,
    ]);
    const checked = [...signatures, other.privateKey.sign(message), signatures[0].subarray(1)];
    const verdicts = checked.map((signature) => publicKey.verifyStream(signature, pieces()));
    expect(await Promise.all(verdicts)).toEqual([true, true, true, false, false]);
  });

  it('works in batches and on the pool, with imported keys and new ones', async () => {
    const made = await scheme.generateKeyPair();
    const imported = await scheme.importPrivateKey(made.privateKey.export('raw'));
    const messages = range(30, (i) => `${i}`);
    const first = await pool.signBatch(imported, messages);
    const { privateKey, publicKey } = await pool.generateKeyPair(scheme);
    const second = await pool.signBatch(privateKey, messages);
    const damaged = publicKey.export('raw').fill(255, 1, 3);
    const keys = [publicKey, made.publicKey.export('raw'), damaged];
    const items = messages.map((message, i) => ({
      message,
      signature: (i % 2 ? first : second)[i],
    }));
    const keyed = items.map((item, i) => ({ ...item, publicKey: keys[i % 3] }));
    const expected = range(30, (i) => i % 6 < 2);
    expect(await scheme.verifyBatch(keyed)).toEqual(expected);
    expect(await pool.verifyBatch(scheme, keyed)).toEqual(expected);
    expect(publicKey.verifyBatch(items)).toEqual(range(30, (i) => i % 2 === 0));
    expect(await pool.verifyBatch(imported.publicKey, items)).toEqual(
      range(30, (i) => i % 2 === 1),
    );
  });

  it('shows s2 to inspectSigning', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const { signature, coefficients, distribution } = inspectSigning(privateKey, 'm');
    expect(publicKey.verify(signature, 'm')).toBe(true);
    expect([...coefficients]).toEqual(decodeSignature(set, signature).s2);
    expect(distribution).toEqual({ kind: 'gaussian', sigma: Math.round(set.sigma) });
  });

  it('refuses a seed, `deterministic` and a context at every door, but takes an empty context', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const signature = privateKey.sign('m', { context: '' });
    expect(publicKey.verify(signature, 'm', { context: new Uint8Array() })).toBe(true);
    const item = { signature, message: 'm' };
    const signing = (options) => [
      () => privateKey.sign('m', options),
      () => privateKey.signStream(new Blob(['m']), options),
      () => inspectSigning(privateKey, 'm', options),
      () => pool.sign(privateKey, 'm', options),
      () => pool.signBatch(privateKey, ['m'], options),
    ];
    const batches = (item, options) => [
      () => publicKey.verifyBatch([item], options),
      () => scheme.verifyBatch([{ ...item, publicKey }], options),
      () => pool.verifyBatch(publicKey, [item], options),
      () => pool.verifyBatch(scheme, [{ ...item, publicKey }], options),
    ];
    const [context, seed] = [{ context: 'app' }, { seed: seedOf(1) }];
    const calls = {
      seed: [() => scheme.generateKeyPair(seed), () => pool.generateKeyPair(scheme, seed)],
      deterministic: signing({ deterministic: true }),
      context: [
        ...signing(context),
        ...batches(item, context),
        ...batches({ ...item, ...context }),
        () => publicKey.verify(signature, 'm', context),
        () => publicKey.verifyStream(signature, new Blob(['m']), context),
        () => pool.verify(publicKey, signature, 'm', context),
      ],
    };
    for (const [option, list] of Object.entries(calls)) {
      for (const call of list) {
        const message = expect.stringContaining(`Leave out "${option}"`);
        expect(await failure(call)).toMatchObject({ code: 'UNSUPPORTED', message });
      }
    }
  });
});
