import { expect, it } from 'vitest';
import { compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { derivePublicKey } from './model.js';
import { expectSameSignature, expectWrongCentreToShow, modelSigning } from './resigning.js';

describeNeeding([compiler], 'the model', () => {
  it.each(['GPV-Matrix-Stat-256-24', 'GPV-Ring-Stat-1024-24', 'GPV-Matrix-384-29'])(
    'makes the same key and signature as %s, unless its centre is off by a hundredth',
    async (name) => {
      const signing = await modelSigning(name);
      const { set, seed, layers, raw } = signing;
      expect(Buffer.compare(derivePublicKey(set, seed, layers), raw)).toBe(0);
      expectSameSignature(signing);
      await expectWrongCentreToShow(signing);
    },
  );
});
