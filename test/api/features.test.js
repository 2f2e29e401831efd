// `scheme.features` says just what the calls do.
import { compositeSchemes } from 'lattice-signatures/composite';
import { createPresigner } from 'lattice-signatures/presign';
import { expect, it } from 'vitest';
import { everySet, seedOf } from '../support/sets.js';

const quickSets = Object.values({ ...everySet, ...compositeSchemes }).filter(
  ({ sizes }) => sizes.publicKey < 2e6,
);

async function works(call) {
  try {
    await call();
    return true;
  } catch (error) {
    if (error.code !== 'UNSUPPORTED') throw error;
    return false;
  }
}

it.each(quickSets)('$name can do what it says, and no more', async (scheme) => {
  const { privateKey, publicKey } = await scheme.generateKeyPair();
  const sign = (options) =>
    (privateKey.sign ?? privateKey.signAsync).call(privateKey, 'm', options);
  // A quarter of ECDSA's signatures have the greatest length.
  const signatures = await Promise.all(Array.from({ length: 20 }, () => sign()));
  expect(scheme.features).toEqual({
    context: await works(() => sign({ context: 'app' })),
    seed: await works(() => scheme.generateKeyPair({ seed: seedOf(1) })),
    deterministic: await works(() => sign({ deterministic: true })),
    jwk: await works(() => scheme.importPublicKey(publicKey.export('jwk'))),
    presign: await works(() => createPresigner(privateKey, { capacity: 1 })),
    fixedLength: signatures.every(({ length }) => length === scheme.sizes.signature),
  });
  expect(Object.isFrozen(scheme.features)).toBe(true);
});
