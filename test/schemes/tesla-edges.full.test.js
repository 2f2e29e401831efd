// w next to ±q/2 and next to a rounding boundary, for the verifier and for the signer.
import { describe, expect, it } from 'vitest';
import { steer } from '../model/algebra.js';
import { modelOf, teslaNames } from '../model/index.js';
import { everySet, seedOf } from '../support/sets.js';
import { BACKENDS, hex, on, verifierOf } from './support.js';

// Found by search, for the seed of 7s: [message, test, margin]. One attempt at the message passes
// the other two tests, and is inside this one by that margin, or else fails it by any.
const CLOSE_CALLS = {
  'BG-532': [
    ['1', 'rounding'],
    ['5', 'wrap'],
  ],
  'ring-TESLA-1024': [
    ['1', 'rounding'],
    ['4', 'wrap'],
  ],
  'ring-TESLA-II': [
    ['4', 'rounding'],
    ['3', 'wrap'],
  ],
  'ring-TESLA-I': [
    ['1076', 'rounding', 0],
    ['3262', 'rounding', -1],
    ['3907', 'wrap', 0],
    ['7101', 'wrap', -1],
    ['4849', 'z', 0],
    ['8585', 'z', -1],
  ],
};

describe.each(teslaNames)('%s', (name) => {
  const scheme = everySet[name];

  it('verifies with w forced to each side of ±q/2 and of rounding boundaries', async () => {
    const model = modelOf(name);
    const { m, q, d, bound } = model;
    const key = model.publicKey(new Uint8Array(scheme.sizes.publicKey));
    const verify = await verifierOf(scheme, key.raw);
    const outermost = (Math.floor(q / 2 ** (d + 1) - 0.5) + 0.5) * 2 ** d;
    for (const edge of [(q - 1) / 2, 2 ** (d - 1), -(2 ** (d - 1)), outermost, -outermost]) {
      for (const [row, w] of [
        [0, edge],
        [m - 1, edge + 1],
      ]) {
        const signature = model.forge(key, 'm', steer(model.A, row, w, q, bound));
        expect(verify(signature, 'm'), `w = ${w}`).toBe(true);
      }
    }
  });

  if (name in CLOSE_CALLS) {
    it('signs as the model does where one test alone decides an attempt', async () => {
      const model = modelOf(name);
      const key = model.keyPair(seedOf(7));
      for (const [message, test, margin] of CLOSE_CALLS[name]) {
        const { signature, trail } = model.sign(key, message);
        const isTheCall = ({ [test]: own, ...others }) =>
          (margin === undefined ? own < 0 : own === margin) &&
          Math.min(...Object.values(others)) >= 0;
        expect(trail.some(isTheCall), `message ${message}`).toBe(true);
        for (const backend of BACKENDS) {
          const pair = await on(backend, () => scheme.generateKeyPair({ seed: key.seed }));
          expect(hex(pair.privateKey.sign(message, { deterministic: true }))).toBe(hex(signature));
          expect(pair.publicKey.verify(signature, message)).toBe(true);
        }
      }
    });
  }
});
