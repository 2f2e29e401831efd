import { describe, expect, it } from 'vitest';
import { steer } from '../model/algebra.js';
import { field, withField } from '../model/bits.js';
import { modelOf } from '../model/index.js';
import { everySet, seedOf } from '../support/sets.js';
import { lone, verifierOf } from './support.js';

// GLP-I's outermost buckets are too wide for one list to cross both.
const LENGTHS = { 'GLP-1024': [1, 2, 3, 4], 'GLP-I': [1, 2, 3], 'GLP-II': [1, 2, 3, 4] };

describe.each(Object.keys(LENGTHS))('%s', (name) => {
  const scheme = everySet[name];
  const model = modelOf(name);
  const { n, q, bound, options } = model;

  // Both sides of every change of list, around 0 and around the wrap at ±q/2.
  const edges = [-1, 0, 1, (q - 1) / 2, (q + 1) / 2];
  for (let u = (q - 1) / 2 - 3 * bound; u < q / 2 + 3 * bound; u++) {
    const [here, next] = [options(u), options(u + 1)];
    if (here[0] !== next[0] || here.length !== next.length) edges.push(u, u + 1);
  }

  it("has the model list the high parts that z really reaches, in the model's order", () => {
    for (const u of edges) {
      const reached = new Set();
      for (let z = -bound; z <= bound; z++) reached.add(model.high(u + z));
      expect(options(u)).toEqual([...reached]);
    }
    expect(new Set(edges.map((u) => options(u).length))).toEqual(new Set(LENGTHS[name]));
  });

  it('refuses every other hint at every position of an honest signature', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair({ seed: seedOf(4) });
    const verify = await verifierOf(scheme, publicKey.export('raw'));
    const signature = privateKey.sign('m', { deterministic: true });
    for (let i = 4 * signature.length - n; i < 4 * signature.length; i++) {
      const taken = [0, 1, 2, 3].filter((hint) => verify(withField(signature, i, 2, hint), 'm'));
      expect(taken).toEqual([field(signature, i, 2)]);
    }
  });

  it('takes each entry of a list, by its own hint alone, and nothing past its end', async () => {
    const key = model.publicKey(new Uint8Array(scheme.sizes.publicKey));
    const verify = await verifierOf(scheme, key.raw);
    for (const [i, u] of edges.entries()) {
      const at = n - 1 - ((37 * i) % n);
      const z = steer(model.A, at, u, q, bound);
      for (const hint of [0, 1, 2, 3]) {
        const signature = model.forge(key, 'm', z, lone(n, at, hint));
        const variant = (other) => withField(signature, 4 * signature.length - n + at, 2, other);
        const expected = hint < options(u).length ? [hint] : [];
        const taken = [0, 1, 2, 3].filter((other) => verify(variant(other), 'm'));
        expect(taken, `u = ${u}, hint ${hint}`).toEqual(expected);
        expect(model.verify(key, signature, 'm')).toBe(expected.length > 0);
      }
    }
  });
});

it('GLP-I-Basic takes z2 at its bound, and refuses an otherwise valid signature past it', async () => {
  const [model, scheme] = [modelOf('GLP-I-Basic'), everySet['GLP-I-Basic']];
  const { n, bound } = model;
  const key = model.publicKey(new Uint8Array(scheme.sizes.publicKey));
  const verify = await verifierOf(scheme, key.raw);
  expect(scheme.sizes.signature).toBe(1940);
  for (const at of [0, 300, n - 1]) {
    const verdicts = [2 * bound, 2 * bound + 1].map((field) =>
      verify(model.forge(key, 'm', lone(n, 1, 5), lone(n, at, field)), 'm'),
    );
    expect(verdicts).toEqual([true, false]);
  }
});
