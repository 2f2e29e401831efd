import { describe, expect, it } from 'vitest';
import { compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { seedOf } from '../support/sets.js';
import { defineSet, derivePublicKey, findTrapdoor, setNamed } from './model.js';
import { leaks, momentsProgram } from './moments.js';
import { failing, shippedScores } from './statistics.js';

describeNeeding([compiler], 'GPV at n = 32', () => {
  // σ² is 12, and S² is so tight that about half of all R are too long.
  describe.each([
    defineSet('Ring-32-16', 9, 836, { units: 12 * 1024, singular: 11600 }),
    defineSet('Matrix-32-16', 9, 836, { units: 12 * 1024, singular: 10900 }),
    defineSet('Ring-Stat-32-16', 9, 936, { w: 4, units: 12 * 1024, singular: 13200 }),
    defineSet('Matrix-Stat-32-16', 9, 936, { w: 4, units: 12 * 1024, singular: 13400 }),
  ])('$name', (set) => {
    const failed = (fault, ...way) => leaks(set, fault, 80_000, ...way);

    it('keeps the first R that is within S', async () => {
      const program = await momentsProgram(set, 'none');
      const attempts = new Set();
      for (let byte = 0; byte < 12; byte++) {
        const { attempt, layers } = findTrapdoor(set, seedOf(byte));
        attempts.add(Math.min(attempt, 2));
        const { raw } = await program(byte, 0);
        expect(Buffer.compare(raw, derivePublicKey(set, seedOf(byte), layers))).toBe(0);
      }
      expect(attempts.size).toBe(3);
    });

    it('shows nothing of R', async () => {
      expect(await failed('none')).toEqual([]);
    });

    // The statistical forms run the same code, so only the others presign, or have faults planted.
    if (set.w > 2) return;

    it('shows nothing of R when presigned', async () => {
      expect(await failed('none', 'presigned')).toEqual([]);
    });

    it('shows R with §4.4 as printed', async () => {
      expect(await failed('as-printed')).toEqual(['cross']);
    });

    it('shows R with no perturbation', async () => {
      expect(await failed('no-perturbation')).toEqual(['cross', 'top', 'shape', 'upper', 'lower']);
    });
  });
});

it.each(['GPV-Ring-128-24', 'GPV-Matrix-128-24'])('%s signs spherically in wasm', async (name) => {
  expect(failing(await shippedScores(setNamed(name), 500))).toEqual([]);
});
