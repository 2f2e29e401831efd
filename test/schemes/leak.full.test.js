// z = y + S·c. Without rejection, the largest z are those whose S·c is large: that is the leak.
import { inspectSigning } from 'lattice-signatures/paper';
import { describe, expect, it } from 'vitest';
import { emscripten } from '../kernels/wasm.js';
import { modelOf } from '../model/index.js';
import { describeNeeding } from '../support/needs.js';
import { everySet, seedOf } from '../support/sets.js';
import { faultyKeyPair, inRangeChecks } from './faults.js';
import { on } from './support.js';

const seed = seedOf(8);
const EXTREMES = 100;

/** Σ S·c over the largest z, and over the smallest, in standard deviations of an unbiased sum. */
function correlations(model, S, privateKey, count) {
  const outermost = [];
  for (let i = 0; i < count; i++) {
    const made = inspectSigning(privateKey, `${i}`, { deterministic: true });
    const c = made.signature.slice(0, model.cBytes);
    made.coefficients.forEach((z, j) => {
      if (Math.abs(z) > 0.999 * model.bound) outermost.push({ z, j, c });
    });
  }
  outermost.sort((a, b) => b.z - a.z);
  return [outermost.slice(0, EXTREMES), outermost.slice(-EXTREMES)].map((side) => {
    const products = side.map(({ j, c }) =>
      model.challenge(c).reduce((sum, sign, column) => sum + sign * S[column][j], 0),
    );
    return products.reduce((sum, value) => sum + value) / Math.hypot(...products);
  });
}

// One set for each C file, with enough signatures to show the planted leak.
describe.each([
  ['GLP-I', 2000],
  ['BG-532', 4000],
  ['ring-TESLA-I', 10_000],
])('%s', (name, count) => {
  const model = modelOf(name);
  const S = model.secretMap(seed);

  it('shows no correlation between z and S·c', async () => {
    const { privateKey } = await on('simd', () => everySet[name].generateKeyPair({ seed }));
    const scores = correlations(model, S, privateKey, count);
    expect(Math.max(...scores.map(Math.abs))).toBeLessThan(3);
  });

  describeNeeding([emscripten], 'without the upper bound on z', () => {
    // A z under the lower bound would have no encoding.
    it('shows one at that end alone', async () => {
      const { privateKey } = await faultyKeyPair(name, seed, [inRangeChecks('high = 1 << 30;')]);
      const [top, bottom] = correlations(model, S, privateKey, count);
      expect(top).toBeGreaterThan(5);
      expect(Math.abs(bottom)).toBeLessThan(3);
    });
  });
});
