// A lazy key is only its raw bytes or its seed, until it is wanted back after another has displaced it.
import { mlDsa65, schemes } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { inNode } from '../support/process.js';
import { seedOf } from '../support/sets.js';

it.each(['ML-DSA-65', 'GLP-1024', 'ring-TESLA-1024'])(
  '%s gives the same signatures and verdicts in any order of keys',
  async (name) => {
    const scheme = schemes[name];
    const make = (i) => scheme.generateKeyPair({ seed: seedOf(i) });
    const expected = [];
    for (let i = 0; i < 4; i++) {
      const { privateKey, publicKey } = await make(i);
      const signature = privateKey.sign('a', { deterministic: true });
      expected.push({ signature, raw: publicKey.export('raw') });
    }
    const pairs = [];
    let state = 1;
    const below = (bound) => {
      state = (state * 48271) % 2147483647;
      return state % bound;
    };
    for (let step = 0; step < 600; step++) {
      const [i, j] = [below(4), below(4)];
      if (!pairs[i] || below(8) === 0) {
        pairs[i]?.privateKey.dispose();
        pairs[i] = await make(i);
        if (below(2))
          pairs[i] = { ...pairs[i], publicKey: await scheme.importPublicKey(expected[i].raw) };
      }
      const { privateKey, publicKey } = pairs[i];
      if (below(2)) expect(publicKey.verify(expected[j].signature, 'a')).toBe(i === j);
      else expect(privateKey.sign('a', { deterministic: true })).toEqual(expected[i].signature);
    }
  },
);

it.each(['GLP-1024', 'ring-TESLA-1024', 'Falcon-512'])(
  '%s refuses a bad key at once, and the key that it displaced goes on working',
  async (name) => {
    const scheme = schemes[name];
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const [raw, signature] = [publicKey.export('raw'), privateKey.sign('a')];
    const key = await scheme.importPublicKey(raw);
    for (let round = 0; round < 3; round++) {
      await expect(scheme.importPublicKey(raw.slice().fill(0xff, -8))).rejects.toMatchObject({
        code: 'INVALID_KEY',
      });
      expect(key.verify(signature, 'a')).toBe(true);
      expect(key.verify(privateKey.sign('b'), 'b')).toBe(true);
    }
  },
);

it.each(['ML-DSA-65', 'GLP-1024', 'ring-TESLA-1024', 'Falcon-512'])(
  '%s holds little for a key that is used once, and prepares a busy one once more',
  async (name) => {
    const { perKey, jobs } = await inNode(
      async (name) => {
        const watcher = (await load('./test/support/instances.js')).countJobs();
        const scheme = (await load('lattice-signatures')).schemes[name];
        const { privateKey, publicKey } = await scheme.generateKeyPair();
        const [signature, raw] = [privateKey.sign('a'), publicKey.export('raw')];
        const live = () => {
          gc();
          gc();
          return process.memoryUsage().heapUsed + process.memoryUsage().external;
        };
        await scheme.importPublicKey(raw); // Falcon's imported keys have a second instance
        const before = live();
        const keys = [];
        while (keys.length < 1000) keys.push(await scheme.importPublicKey(raw));
        for (const key of keys) key.verify(signature, 'a');
        const perKey = (live() - before) / keys.length;
        keys[1] = await scheme.importPublicKey(raw);
        keys[1].verify(signature, 'a');
        watcher.jobs = 0;
        for (let i = 0; i < 100; i++) keys[i % 2].verify(signature, 'a');
        return { perKey, jobs: watcher.jobs };
      },
      name,
      { flags: ['--expose-gc'] },
    );
    const { publicKey: size } = schemes[name].sizes;
    expect(perKey).toBeLessThan(size + 2000);
    expect(jobs).toBe(2);
  },
);

it('uses no matrix but its own after another key has been busy', async () => {
  const pairs = await Promise.all([1, 2].map((i) => mlDsa65.generateKeyPair({ seed: seedOf(i) })));
  const signatures = pairs.map(({ privateKey }) => privateKey.sign('a', { deterministic: true }));
  for (const i of [0, 1, 0, 1]) {
    const { privateKey, publicKey } = pairs[i];
    for (let use = 0; use < 15; use++) expect(publicKey.verify(signatures[i], 'a')).toBe(true);
    expect(privateKey.sign('a', { deterministic: true })).toEqual(signatures[i]);
  }
});

it.each(['raw', 'der', 'pem', 'jwk'])('outlives the %s file that it came from', async (format) => {
  const { privateKey, publicKey } = await mlDsa65.generateKeyPair();
  const exported = publicKey.export(format);
  const file = Buffer.from(format === 'jwk' ? JSON.stringify(exported) : exported);
  const key = await mlDsa65.importPublicKey(file);
  file.fill(0);
  key.export('raw').fill(0);
  expect(key.export('raw')).toEqual(publicKey.export('raw'));
  expect(key.verify(privateKey.sign('a'), 'a')).toBe(true);
});

it('keeps nothing of a PEM file that is mostly white space', async () => {
  const perKey = await inNode(
    async () => {
      const { mlDsa65 } = await load('lattice-signatures');
      const pem = (await mlDsa65.generateKeyPair()).publicKey.export('pem');
      const spaced = pem.replace('\n', '\n'.repeat(200_000));
      const live = () => {
        gc();
        gc();
        return process.memoryUsage().arrayBuffers;
      };
      const before = live();
      const keys = [];
      while (keys.length < 200) keys.push(await mlDsa65.importPublicKey(spaced));
      return (live() - before) / keys.length;
    },
    undefined,
    { flags: ['--expose-gc'] },
  );
  expect(perKey).toBeLessThan(10_000);
});
