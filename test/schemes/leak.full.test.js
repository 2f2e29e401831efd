// z = y + S·c. Without rejection, the largest z are those whose S·c is large: that is the leak.
import { inspectSigning } from 'lattice-signatures/paper';
import { createPresigner } from 'lattice-signatures/presign';
import { describe, expect, it, vi } from 'vitest';
import { emscripten } from '../kernels/wasm.js';
import { modelOf } from '../model/index.js';
import { describeNeeding } from '../support/needs.js';
import { everySet, seedOf } from '../support/sets.js';
import { faultyKeyPair, inRangeChecks } from './faults.js';
import { on } from './support.js';

const seed = seedOf(8);
const EXTREMES = 100;

// Units then follow from their counter alone, so each run is the same.
vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(1));

/** Σ S·c over the largest z, and over the smallest, in standard deviations of an unbiased sum. */
async function correlations(model, S, sign, count) {
  const outermost = [];
  for (let i = 0; i < count; i++) {
    const made = await sign(`${i}`);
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
  let faulty;

  const WAYS = {
    signing: (privateKey) => (message) =>
      inspectSigning(privateKey, message, { deterministic: true }),
    async presigning(privateKey) {
      const presigner = await createPresigner(privateKey, { capacity: 200 });
      return async (message) => {
        if (presigner.ready < 50) await presigner.fill();
        const signature = presigner.sign(message);
        return { signature, coefficients: model.decode(signature).z };
      };
    },
  };

  describe.each(Object.entries(WAYS))('by %s', (_, signerOf) => {
    it('shows no correlation between z and S·c', async () => {
      const { privateKey } = await on('simd', () => everySet[name].generateKeyPair({ seed }));
      const scores = await correlations(model, S, await signerOf(privateKey), count);
      expect(Math.max(...scores.map(Math.abs))).toBeLessThan(3);
    });

    describeNeeding([emscripten], 'without the upper bound on z', () => {
      // A z under the lower bound would have no encoding.
      it('shows one at that end alone', async () => {
        faulty ??= await faultyKeyPair(name, seed, [inRangeChecks('high = 1 << 30;')]);
        const [top, bottom] = await correlations(
          model,
          S,
          await signerOf(faulty.privateKey),
          count,
        );
        expect(top).toBeGreaterThan(5);
        expect(Math.abs(bottom)).toBeLessThan(3);
      });
    });
  });
});
