import { it } from 'vitest';
import { describeNeeding } from '../support/needs.js';
import { needOf, reportOf, words } from './programs.js';

const FLAGS = ['-DLATTICE_BACKEND="../../proofs/arithmetic/backend.h"', '-fwrapv'];

describeNeeding([needOf('scalar')], 'The backend that the proofs of arithmetic read', () => {
  it('gives what the others give', async ({ expect }) => {
    const lines = await reportOf('vec.c', undefined, 'scalar', words(1), FLAGS);
    expect(lines.filter((line) => !line.endsWith(': passed'))).toEqual([]);
  });
});
