import { it } from 'vitest';
import { compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { expectSameSignature, expectWrongCentreToShow, modelSigning } from './resigning.js';

describeNeeding([compiler], 'the model signer', () => {
  it.each(['GPV-Ring-1024-27', 'GPV-Ring-Stat-512-24', 'GPV-Matrix-128-24'])(
    'agrees with %s, unless its centre is off by a hundredth',
    async (name) => {
      const signing = await modelSigning(name);
      expectSameSignature(signing);
      await expectWrongCentreToShow(signing);
    },
  );
});
