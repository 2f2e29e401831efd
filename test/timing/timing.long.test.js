// The timing test of docs/constant-time.md. LATTICE_TIMING_SECONDS is the time for each target.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { places } from '../../scripts/modules.ts';
import { buildWasm, emscripten } from '../kernels/wasm.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { engines } from './engines.js';
import { THRESHOLD } from './statistics.js';

const seconds = Number(process.env.LATTICE_TIMING_SECONDS ?? 3.5);
if (!(seconds > 0)) throw new Error('LATTICE_TIMING_SECONDS must be a positive number.');

/** A set, its harness, and the targets whose limit is confirmed by planting a delay of that size. */
const HARNESSES = [
  ['ML-DSA-44', 'ml_dsa.c', ['import', 'sign']],
  ['Falcon-512', 'falcon.c', ['import', 'sign']],
  ['GLP-1024', 'glp.c', []],
  ['ring-TESLA-1024', 'ring_tesla.c', []],
  ['GPV-Ring-1024-27', 'gpv.c', []],
];

/** The differences that docs/constant-time.md reports, and the most nanoseconds that they may be. */
const UNEXPLAINED = { 'SpiderMonkey samplers': 10, 'JavaScriptCore commit': 10 };

const ns = (time) => `${time.toFixed(1)} ns`;
const found = ({ t, difference }) => `t = ${t.toFixed(1)}, by ${ns(difference)}`;

function describeResult(result) {
  const { target, counted, median, limit, planted } = result;
  return [
    `${target}: ${counted} calls of ${ns(median)}`,
    `limit ${ns(limit)}`,
    `${result.class} ${found(result)}`,
    ...(planted ? [`planted ${planted.factor} × limit ${found(planted)}`] : []),
  ].join('; ');
}

for (const [name, { need, measure }] of Object.entries(engines)) {
  describeNeeding([emscripten, need], `the time taken in ${name}`, () => {
    it.for(HARNESSES)(
      'does not depend on the secrets of %s',
      { timeout: 120_000 + 30_000 * seconds },
      async ([set, file, confirmed]) => {
        const { module, index } = places.find((place) => place.set === set);
        const source = join(projectRoot, 'test/timing', file);
        const bytes = await buildWasm({ name: module.name, source });
        const results = await measure(bytes, { index, seconds, confirmed });
        console.log(
          results.map((result) => `${name}, ${set}, ${describeResult(result)}`).join('\n'),
        );

        expect(results).not.toEqual([]);
        for (const { target, t, difference, limit, median, planted } of results) {
          const isKnown = Math.abs(difference) < UNEXPLAINED[`${name} ${target}`];
          expect
            .soft(Math.abs(t) > THRESHOLD && !isKnown, `${target} leaks`)
            .toBe(target === 'planted_branch');
          expect.soft(limit, `the least leak that ${target} would show`).toBeLessThan(median / 10);
          if (planted) {
            expect
              .soft(planted.t, `t of the delay planted in ${target}`)
              .toBeGreaterThan(THRESHOLD);
          }
        }
      },
    );
  });
}
