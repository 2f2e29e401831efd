// The sets whose classical half is computed in JavaScript. Each case needs a process of its own,
// because the curves load once.
import { expect, it } from 'vitest';
import stored from '../formats/composite.json' with { type: 'json' };
import { inNode } from '../support/process.js';
import { brainpool, ed448, p256, pairOf, sets } from './support.js';

const storedKey = (scheme) => stored.find(({ name }) => name === scheme.name).privateKey;

it.each([brainpool, ed448])('$name never uses its secret without randomness', async (scheme) => {
  const { publicKey } = await pairOf(scheme);
  const outcomes = await inNode(
    async ([name, privatePem, publicPem]) => {
      const scheme = (await load('lattice-signatures/composite')).compositeSchemes[name];
      const outcome = (call) =>
        call.then(
          () => 'done',
          (error) => error.code,
        );
      const real = crypto.getRandomValues.bind(crypto);
      // Only the curve asks for as few as 16 bytes, to blind a scalar.
      const blindWith = (fill) => {
        crypto.getRandomValues = (array) => (array.length === 16 ? fill : real)(array);
      };
      blindWith(() => {
        throw new Error('No.');
      });
      const seen = [
        await outcome(scheme.importPublicKey(publicPem)),
        await outcome(scheme.importPrivateKey(privatePem)),
      ];
      blindWith(real);
      const key = await scheme.importPrivateKey(privatePem);
      seen.push(await outcome(key.signAsync('a')));
      blindWith((zeros) => zeros);
      return [...seen, await outcome(key.signAsync('a')), await outcome(scheme.generateKeyPair())];
    },
    [scheme.name, storedKey(scheme), publicKey.export('pem')],
  );
  const refused = 'RANDOMNESS_UNAVAILABLE';
  expect(outcomes).toEqual(['done', refused, 'done', refused, refused]);
});

it('draws a new nonce for each Brainpool signature', async () => {
  const { halves } = sets.find(({ scheme }) => scheme === brainpool);
  const { privateKey } = await pairOf(brainpool);
  const signHalf = async () => halves(await privateKey.signAsync('a'))[1];
  expect(await signHalf()).not.toEqual(await signHalf());
});

it('loads a curve only for its own sets', async () => {
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hooks = `export const resolve = (path, context, next) =>
    /brainpool|blinded|ed448|nist/.test(path) ? Promise.reject(new Error('loaded')) : next(path, context)`;
  const outcomes = await inNode(
    async ([hooks, pems]) => {
      (await load('node:module')).register(hooks);
      const { importCompositeKey } = await load('lattice-signatures/composite');
      const results = await Promise.allSettled(pems.map((pem) => importCompositeKey(pem)));
      return results.map(({ reason }) => reason?.cause.message ?? 'opened');
    },
    [asModule(hooks), [p256, brainpool, ed448].map(storedKey)],
  );
  expect(outcomes).toEqual(['opened', 'loaded', 'loaded']);
});
