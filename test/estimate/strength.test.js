import { schemes } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { boundedForgery, cheapest, euclideanForgery } from '../../sets/estimate/attacks.ts';
import { logFactorial, logWithin } from '../../sets/estimate/numbers.ts';
import { strengthOf } from '../../sets/estimate/strength.ts';
import { derive } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';

const strength = (name) => strengthOf(RECORDS.find((each) => each.name === name).scheme.attacks());

const GPV_SIZES = '128-24 128-27 256-24 256-27 512-24 512-27 512-29 1024-27 1024-29'.split(' ');
const gpv = (form, bits) => GPV_SIZES.map((size, i) => [`GPV-${form}-${size}`, bits[i]]);

/** The cheaper of the primal attack and forgery, by malb/lattice-estimator at commit 27a581b. */
const LATTICE_ESTIMATOR = [
  ...Object.entries({ 'GLP-1024': 127, 'GLP-I': 41, 'GLP-II': 107, 'GLP-I-Basic': 41 }),
  ...Object.entries({ 'BG-912': 125, 'BG-532': 60 }),
  ...Object.entries({ 'ring-TESLA-1024': 167, 'ring-TESLA-I': 87, 'ring-TESLA-II': 80 }),
  ...gpv('Ring', [11, 11, 15, 17, 50, 59, 54, 137, 151]),
  ...gpv('Matrix', [11, 11, 18, 11, 63, 51, 44, 142, 126]),
];

/** What version 0.1.0 gave for the other sets, by closed formulas for those two attacks. */
const CLOSED_FORMULAS = Object.entries({
  'GPV-Matrix-384-24': 40,
  'GPV-Matrix-384-29': 26,
  'GPV-Matrix-512-30': 41,
  'GPV-Matrix-1024-30': 119,
  'GPV-Ring-Stat-512-24': 71,
  'GPV-Ring-Stat-1024-24': 168,
  'GPV-Matrix-Stat-256-24': 25,
});

it.each([...LATTICE_ESTIMATOR, ...CLOSED_FORMULAS])(
  'gives %s its %i bits, or one less by the dual attack',
  (name, published) => {
    const { coreSvpBits, attack } = strength(name);
    expect(attack === 'dual' ? [published, published - 1] : [published]).toContain(coreSvpBits);
  },
);

// Table 1 of Dilithium's specification, round 3.
it.each([
  ['ML-DSA-44', 123, 423, 123],
  ['ML-DSA-65', 182, 624, 186],
  ['ML-DSA-87', 252, 863, 265],
])("gives %s its designers' %i bits", (name, bits, primalBlock, forgeryBits) => {
  const { coreSvpBits, attacks } = strength(name);
  expect(coreSvpBits).toBe(bits);
  expect(Math.abs(attacks.primal.blockSize - primalBlock)).toBeLessThanOrEqual(1);
  expect(Math.abs(attacks.forgery.bits - forgeryBits)).toBeLessThan(2);
  expect(attacks.primal.bits - attacks.dual.bits).toBeGreaterThan(0);
  expect(attacks.primal.bits - attacks.dual.bits).toBeLessThan(1);
});

// Table 3.3 of Falcon's specification.
it.each([
  ['Falcon-512', 120, 458, 411],
  ['Falcon-1024', 273, 936, 952],
])("gives %s its designers' %i bits", (name, coreSvpBits, primal, forgery) => {
  expect(strength(name)).toMatchObject({
    coreSvpBits,
    attacks: { primal: { blockSize: primal }, forgery: { blockSize: forgery } },
  });
});

it('gives no strength to bounds that any vector keeps', () => {
  const q = 2 ** 20;
  const all = { count: 1024, bound: q / 2 };
  expect(cheapest(boundedForgery(1024, q, [all, all])).blockSize).toBe(40);
  expect(cheapest(euclideanForgery({ rows: 1024, columns: 4096, q, bound: q })).blockSize).toBe(40);
});

it("has the normal distribution's and the gamma function's known values", () => {
  expect(2 ** logWithin(1)).toBeCloseTo(0.682689492, 9);
  expect(1 - 2 ** logWithin(5)).toBeCloseTo(5.733e-7, 10);
  expect(2 ** logFactorial(5)).toBeCloseTo(120, 9);
  expect(2 ** logFactorial(1.5)).toBeCloseTo(1.329340388, 9);
});

it.each(RECORDS)('ships the strength and the sizes that follow from $name', (record) => {
  const shipped = schemes[record.name] ?? paperSchemes[record.name];
  const { security, sizes } = derive(record);
  expect(shipped.security).toEqual(security);
  if (!security.standard) expect(shipped.sizes).toEqual(sizes);
});
