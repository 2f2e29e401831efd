import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildProbe, compiler } from '../samplers/native.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { seedOf } from '../support/sets.js';
import { defineSet, derivePublicKey, findTrapdoor, range, setNamed } from './model.js';
import { failing, scores, shippedScores } from './statistics.js';

// Each fault is a list of edits to a copy of the source.
const FAULTS = {
  none: [],
  // The paper's parameters squared are 2π times our variances.
  'as-printed': [
    ['trapdoor/perturbation.h', '-GADGET_VARIANCE / t2;', '1 / (6.2831853 * t2);'],
    ['trapdoor/perturbation.h', 's2 / t2 / t2;', '1 / t2 + 1 / (39.478418 * t2 * t2);'],
  ],
  'no-perturbation': [
    [
      'trapdoor/preimage.h',
      'if (!perturbation_sample(work.p, r_p2, source)) return false;',
      'memset(work.minus_syndrome, 0, offline_bytes()), memset(r_p2, 0, sizeof r_p2);',
    ],
  ],
};

/** Gives the moments of signatures at a size where a leak soon shows. */
async function tinyProgram(set, fault) {
  const kind = set.ring ? 'ring' : 'matrix';
  const form = `schemes/gpv/${kind}.c`;
  const copy = join(projectRoot, 'build/gpv-faults', fault);
  cpSync(join(projectRoot, 'wasm-src'), copy, { recursive: true });
  const row = [set.n, set.k, set.units, set.singular, set.bound, set.b, set.size];
  const main = readFileSync(new URL('moments.c', import.meta.url), 'utf8');
  for (const [file, from, to] of [
    ...FAULTS[fault],
    ['schemes/gpv/params.h', '{SET_TABLE}', `{{"${set.name}", ${set.name.length}, ${row}}}`],
    [form, `/${kind}.h"`, `/${kind}.h"\n${main}`],
  ]) {
    const parts = readFileSync(join(copy, file), 'utf8').split(from);
    expect(parts, `${file} has "${from}" once`).toHaveLength(2);
    writeFileSync(join(copy, file), parts.join(to));
  }
  const probe = await buildProbe(join(copy, form), `gpv-${kind}`);
  return async (byte, count) => {
    const output = await probe(byte, count);
    const keyBytes = output.byteLength - 8 * (2 * set.n * set.m + 1);
    const sums = new Float64Array(output, keyBytes);
    const products = range(2 * set.n, (i) => sums.subarray(i * set.m, (i + 1) * set.m));
    return { count, products, lower: sums.at(-1), raw: new Uint8Array(output, 0, keyBytes) };
  };
}

describeNeeding([compiler], 'GPV at n = 32', () => {
  // σ² is 12, and S² is so tight that about half of all R are too long.
  describe.each([
    defineSet('Ring', 32, 16, 9, 836, 12 * 1024, 11600),
    defineSet('Matrix', 32, 16, 9, 836, 12 * 1024, 10900),
  ])('$name', (set) => {
    const measure = async (fault) => {
      const moments = await (await tinyProgram(set, fault))(1, 80_000);
      return scores(set, findTrapdoor(set, seedOf(1)), moments);
    };

    it('keeps the first R that is within S', async () => {
      const program = await tinyProgram(set, 'none');
      const attempts = new Set();
      for (let byte = 0; byte < 12; byte++) {
        const { attempt, halves } = findTrapdoor(set, seedOf(byte));
        attempts.add(Math.min(attempt, 2));
        const { raw } = await program(byte, 0);
        expect(Buffer.compare(raw, derivePublicKey(set, seedOf(byte), halves))).toBe(0);
      }
      expect(attempts.size).toBe(3);
    });

    it('shows nothing of R', async () => {
      expect(failing(await measure('none'))).toEqual([]);
    });

    it('shows R with §4.4 as printed', async () => {
      expect(failing(await measure('as-printed'))).toEqual(['cross']);
    });

    it('shows R with no perturbation', async () => {
      const failed = failing(await measure('no-perturbation'));
      expect(failed).toEqual(['cross', 'top', 'shape', 'upper', 'lower']);
    });
  });
});

it.each(['GPV-Ring-128-24', 'GPV-Matrix-128-24'])('%s signs spherically in wasm', async (name) => {
  expect(failing(await shippedScores(setNamed(name), 500))).toEqual([]);
});
