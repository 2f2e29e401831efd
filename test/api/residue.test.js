// After dispose, wasm memory holds nothing that a verifier's would not: this finds secrets of any
// form, on the stack and in scratch, without knowing what they look like.
import { configure } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { watchInstances } from '../support/instances.js';
import { inNode } from '../support/process.js';
import { sampleSets, seedOf } from '../support/sets.js';

const watcher = watchInstances();
// The same "fresh" bytes here and in the other process, so that the signatures are equal.
crypto.getRandomValues = (bytes) => bytes.fill(0xa7);

const signedElsewhere = await inNode(
  async (names) => {
    crypto.getRandomValues = (bytes) => bytes.fill(0xa7);
    const { everySet, seedOf } = await load('./test/support/sets.js');
    const signed = {};
    for (const name of names) {
      const { privateKey, publicKey } = await everySet[name].generateKeyPair({ seed: seedOf(1) });
      const parts = [publicKey.export('raw'), privateKey.sign('hello')];
      signed[name] = parts.map((bytes) => Buffer.from(bytes).toString('base64'));
    }
    return signed;
  },
  sampleSets.map(({ name }) => name),
);

/** Enough for all that an instance works out from a public key that stays in use. */
const USES = 12;

const snapshot = () => new Uint8Array(watcher.instances.at(-1).memory.buffer).slice();

describe.each([true, false])('with simd: %s', (simd) => {
  it.each(sampleSets)(
    'dispose leaves only public bytes of $name in wasm memory',
    async (scheme) => {
      configure({ simd });
      const [raw, signature] = signedElsewhere[scheme.name].map((text) =>
        Buffer.from(text, 'base64'),
      );
      const publicKey = await scheme.importPublicKey(raw);
      for (let i = 0; i < USES; i++) expect(publicKey.verify(signature, 'hello')).toBe(true);
      const verifier = snapshot();
      const strangers = () =>
        snapshot().reduce((count, byte, at) => count + (byte !== 0 && byte !== verifier[at]), 0);

      const { privateKey } = await scheme.generateKeyPair({ seed: seedOf(1) });
      for (let i = 0; i < USES; i++) expect(signature.equals(privateKey.sign('hello'))).toBe(true);
      expect(strangers()).toBeGreaterThan(500);
      privateKey.dispose();
      expect(strangers()).toBe(0);
    },
  );
});
