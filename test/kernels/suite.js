import { it } from 'vitest';
import { modules } from '../../scripts/modules.ts';
import { describeNeeding } from '../support/needs.js';
import { BACKENDS, needOf, reportOf, words } from './programs.js';

const TESTS = {
  'schemes/glp/glp.c': 'glp.c',
  'schemes/tesla/matrix.c': 'bai_galbraith.c',
  'schemes/tesla/ring.c': 'ring_tesla.c',
  'schemes/ml-dsa/ml_dsa.c': 'ml_dsa.c',
};

const programs = [
  { name: 'the vector layer', file: 'vec.c' },
  { name: 'the shared kernels', file: 'shared.c' },
  ...modules
    .map((module) => ({ ...module, file: TESTS[module.source] }))
    .filter(({ file }) => file),
];

/** Every program on every backend. `strideOf(backend, name)` is the `stride` of check.h. */
export function describeKernels(strideOf) {
  for (const backend of BACKENDS) {
    describeNeeding([needOf(backend)], `Kernels on ${backend}`, () => {
      for (const { name, file, sets } of programs) {
        it(name, async ({ expect }) => {
          const lines = await reportOf(file, sets && name, backend, words(strideOf(backend, name)));
          expect(lines.filter((line) => !line.endsWith(': passed'))).toEqual([]);
        });
      }
    });
  }
}
