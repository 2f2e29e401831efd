// A minute for each decoder, or LATTICE_FUZZ_SECONDS, shared among the sets, from a new seed each time.
import { expect, it } from 'vitest';
import { describeNeeding } from '../support/needs.js';
import { clang, fuzz, vectorBackend } from './fuzz.js';

const SECONDS = Number(process.env.LATTICE_FUZZ_SECONDS ?? 60);
const ML_DSA = ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'];
const FALCON = ['Falcon-512', 'Falcon-padded-1024'];
const FAMILIES = ['GLP-1024', 'ring-TESLA-1024', 'BG-532', 'GPV-Ring-128-24', 'GPV-Matrix-128-24'];
const TARGETS = {
  signature: [...ML_DSA, ...FALCON, ...FAMILIES, 'GLP-I-Basic', 'GPV-Ring-1024-27'],
  'public-key': ['ML-DSA-65', ...FALCON, ...FAMILIES],
  'expanded-key': [...ML_DSA, ...FALCON],
};
const backends = [...new Set([vectorBackend, 'scalar'])];

describeNeeding([clang], 'fuzzing at length', () => {
  for (const [target, sets] of Object.entries(TARGETS)) {
    const limit = `-max_total_time=${Math.ceil(SECONDS / sets.length / backends.length)}`;
    const runs = backends.flatMap((backend) => sets.map((set) => [set, backend]));
    it.each(runs)(`${target} of %s, %s`, async (set, backend) => {
      const result = await fuzz({ target, set, backend, limit });
      process.stdout.write(`${target} ${set} ${backend} ${JSON.stringify(result)}\n`);
      expect(result.decoded).toBeGreaterThan(4);
    });
  }
});
