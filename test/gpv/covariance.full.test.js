import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { buildProbe, compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { sets } from './model.js';

// Statistics reach only small n. This is exact, so it covers the blocked code that large n runs.
describeNeeding([compiler], "the perturbation's root", () => {
  it.each(sets.filter(({ ring, n, k }) => ring || n < 512 || k === 27))(
    'gives the right covariance in $name',
    async (set) => {
      const file = new URL(`covariance_${set.ring ? 'ring' : 'matrix'}.c`, import.meta.url);
      const probe = await buildProbe(fileURLToPath(file), `gpv-${set.ring ? 'ring' : 'matrix'}`);
      const [error] = new Float64Array(await probe(sets.indexOf(set) % 9));
      expect(error).toBeLessThan(2 ** -44);
    },
  );
});
