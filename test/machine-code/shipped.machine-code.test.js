import { beforeAll, describe, expect, it } from 'vitest';
import { moduleOf, shippedBytes } from '../constant-time/shipped.js';
import { describeNeeding } from '../support/needs.js';
import { check, prepare } from './check.js';
import { compilers, engines } from './engines.js';

describe.each([
  ['ML-DSA-44', 'simd'],
  ['ML-DSA-44', 'scalar'],
  ['Falcon-512', 'simd'],
  ['Falcon-512', 'scalar'],
  ['Falcon-512', 'simd lean'],
  ['Falcon-512', 'scalar lean'],
])('the module of %s, %s', (set, build) => {
  let module;
  beforeAll(() => {
    module = prepare(shippedBytes(set, build), moduleOf(set).sets, build);
  });

  for (const [name, engine] of Object.entries(engines)) {
    describeNeeding(engine.needs, `on ${name}`, () => {
      it.each(compilers)('shows no secret in the code of %s', async (compiler) => {
        const { leaks, lost, compared, compiled } = await check(module, engine, compiler);
        expect({ leaks, lost }).toEqual({ leaks: [], lost: [] });
        expect(compared).toBeGreaterThan(0.8);
        // After Liftoff, only the functions that grew hot are compiled again.
        expect(compiled).toBeGreaterThanOrEqual(compiler.includes('after') ? 0.5 : 1);
      });
    });
  }
});
