import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { buildProbe, compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { roundingErrors } from './divergence.js';
import { indexOf, setNamed } from './model.js';

/** Statistics reach only small n. This is exact, so it covers the blocked code that large n runs. */
export function describeCovariance(titles) {
  describeNeeding([compiler], "the perturbation's root", () => {
    it.each(titles.map((title) => setNamed(`GPV-${title}`)))(
      'is within the bounds of the analysis in $name',
      async (set) => {
        const form = set.ring ? 'ring' : 'matrix';
        const file = fileURLToPath(new URL(`covariance_${form}.c`, import.meta.url));
        const probe = await buildProbe(file, `gpv-${form}`);
        const [root, centre] = new Float64Array(await probe(indexOf(set))).map(Math.sqrt);
        expect(root).toBeLessThan(roundingErrors(set).root);
        expect(centre).toBeLessThan(roundingErrors(set).centre);
      },
    );
  });
}
