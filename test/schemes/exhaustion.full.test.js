// With a test that nothing passes, every rejection loop ends in an error, not in a hang or a leak.
import { expect, it } from 'vitest';
import { emscripten } from '../kernels/wasm.js';
import { describeNeeding } from '../support/needs.js';
import { everySet, failure, seedOf } from '../support/sets.js';
import { faultyKeyPair, inRangeChecks } from './faults.js';
import { on } from './support.js';

const FAULTS = [
  inRangeChecks('return false;'),
  ['schemes/tesla/secrets.h', 'sample_row', 'if (seed[0] == 255) limit = 0;'],
];
const EXHAUSTED = { name: 'LatticeError', code: 'ATTEMPTS_EXHAUSTED' };

describeNeeding([emscripten], 'Forced rejection', () => {
  it('ends in an error for Falcon', async () => {
    const faults = [['schemes/falcon/falcon.c', 'is_short', 'return false;']];
    const { privateKey } = await faultyKeyPair('Falcon-512', undefined, faults);
    expect(await failure(() => privateKey.sign('m'))).toMatchObject(EXHAUSTED);
  });

  // One set for each other C file.
  it.each(['GLP-I', 'BG-532', 'ring-TESLA-I', 'ML-DSA-87'])(
    'ends in an error for %s',
    async (name) => {
      const scheme = everySet[name];
      const { privateKey, publicKey } = await faultyKeyPair(name, seedOf(1), FAULTS);
      expect(await failure(() => privateKey.sign('m'))).toMatchObject(EXHAUSTED);
      if (/^(BG|ring)/.test(name)) {
        const error = await failure(() => scheme.generateKeyPair({ seed: seedOf(255) }));
        expect(error).toMatchObject(EXHAUSTED);
      }
      const sound = await on('simd', () => scheme.generateKeyPair({ seed: seedOf(1) }));
      expect(Buffer.compare(publicKey.export('raw'), sound.publicKey.export('raw'))).toBe(0);
    },
  );
});
