// A short run of each target, with a fixed seed.
import { expect, it } from 'vitest';
import { describeNeeding } from '../support/needs.js';
import { vectorBackend as backend, clang, fuzz } from './fuzz.js';

const RUNS = [
  ['signature', 'ML-DSA-44', 10000],
  ['signature', 'GLP-1024', 10000],
  ['signature', 'ring-TESLA-1024', 5000],
  ['signature', 'BG-532', 500],
  ['signature', 'GPV-Ring-128-24', 10000],
  ['signature', 'Falcon-512', 10000],
  ['signature', 'Falcon-padded-1024', 5000],
  ['public-key', 'Falcon-512', 3000],
  ['public-key', 'Falcon-1024', 1000],
  ['expanded-key', 'Falcon-512', 2000],
  ['expanded-key', 'Falcon-1024', 1000],
  ['public-key', 'ML-DSA-44', 1000],
  ['public-key', 'GLP-1024', 3000],
  ['public-key', 'ring-TESLA-1024', 2000],
  ['public-key', 'BG-532', 30],
  ['public-key', 'GPV-Ring-128-24', 500],
  ['expanded-key', 'ML-DSA-44', 3000],
];

describeNeeding([clang], 'fuzzing', () => {
  it.each(RUNS)('%s of %s', async (target, set, runs) => {
    const result = await fuzz({ target, set, backend, limit: `-runs=${runs}`, seed: 1 });
    expect(result.runs).toBe(runs);
    expect(result.decoded).toBeGreaterThan(1);
  });
});
