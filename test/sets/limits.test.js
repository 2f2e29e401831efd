import { expect, it } from 'vitest';
import { glp } from '../../sets/families/glp.ts';
import { gpv } from '../../sets/families/gpv.ts';
import { mlDsa } from '../../sets/families/ml-dsa.ts';
import { baiGalbraith, ringTesla } from '../../sets/families/tesla.ts';
import { derive } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';

const named = (name) => RECORDS.find((record) => record.name === name);

/** A record of one's own, made from a released one. */
const changed = (family, name, parameters, fields) => ({
  name: 'Mine',
  oid: '2.25.1',
  scheme: family({ ...named(name).scheme.parameters, ...parameters }),
  ...fields,
});

it.each([
  [glp, 'GLP-I', { p: 8383491 }, /p must be a prime/],
  [glp, 'GLP-I', { p: 8383499 }, /p mod 2n to be 1|must be a prime/],
  [glp, 'GLP-I', { p: 12289 }, /p must be a whole number from 2000001/],
  [glp, 'GLP-I', { n: 384 }, /n must be a power of two from 256 to 1024, not 384/],
  [glp, 'GLP-I', { k: 20000 }, /k must be a power of two/],
  [glp, 'GLP-I', { k: 2 ** 11 }, /once in 1000 times.*raise k/],
  [glp, 'GLP-I', { block: 32 }, /block must be a power of two from 2 to 16/],
  [glp, 'GLP-I', { root: 5 }, /no parameter root/],
  [glp, 'GLP-I', { k: undefined }, /k must be .* not undefined/],
  [ringTesla, 'ring-TESLA-I', { q: 8380417, n: 1024, sigma: 70 }, /sigma must be .* to 62/],
  [ringTesla, 'ring-TESLA-I', { L: 500 }, /L and U must be at least \d+/],
  [ringTesla, 'ring-TESLA-I', { B: 2 ** 21 }, /B \+ 1 must be a power of two/],
  [ringTesla, 'ring-TESLA-I', { d: 14 }, /raise B or d/],
  [baiGalbraith, 'BG-532', { q: 8399873 }, /q must be 536870909/],
  [baiGalbraith, 'BG-532', { m: 841 }, /m must be a multiple of 8/],
  [gpv, 'GPV-Matrix-128-24', { n: 144 }, /n must be a multiple of 32 from 96 to 1024, not 144/],
  [gpv, 'GPV-Ring-128-24', { n: 384 }, /n must be a power of two/],
  [gpv, 'GPV-Ring-128-24', { k: 17 }, /norm bound.*raise k/],
  [mlDsa, 'ML-DSA-44', { omega: 46 }, /16 times in 100.*raise omega/],
  [mlDsa, 'ML-DSA-65', { gamma1: 2 ** 17 }, /16 times in 100.*gamma1/],
  [gpv, 'GPV-Ring-128-24', { k: 30 }, /k must be a whole number from 16 to 29, not 30/],
  [gpv, 'GPV-Matrix-512-30', { k: 31 }, /k must be a whole number from 16 to 30, not 31/],
  [gpv, 'GPV-Ring-Stat-512-24', { w: 11 }, /w must be a whole number from 3 to 10/],
  [gpv, 'GPV-Ring-Stat-512-24', { w: 7 }, /far from uniform.*raise w/],
  [gpv, 'GPV-Matrix-Stat-256-24', { n: 512 }, /w·n must be a multiple of 64 from 192 to 2304/],
  [mlDsa, 'ML-DSA-44', { k: 5 }, /k must be a multiple of 2/],
])('names the limit that case %# breaks', (family, name, parameters, limit) => {
  expect(() => derive(changed(family, name, {}), RECORDS)).not.toThrow();
  expect(() => derive(changed(family, name, parameters), RECORDS)).toThrow(limit);
});

it.each([
  [{ name: 'glp-i' }, /glp-i: another set or module has this name/],
  [{ name: 'A name with spaces' }, /at most 23 letters/],
  [{ name: 'x'.repeat(24) }, /at most 23 letters/],
  [{ oid: named('GLP-II').oid }, /Mine: GLP-II has the same oid/],
  [{ oid: undefined }, /dotted form/],
  [{ main: true }, /main set needs a strength of 123 bits, not 41/],
  [{ security: { coreSvpBits: 42 } }, /is 42, but an attack takes 41 bits/],
  [{ security: { coreSvpBits: 'high' } }, /coreSvpBits must be a whole number/],
  [{ security: { claimed: 100 } }, /security has no field claimed/],
  [{ strength: 5 }, /no field strength/],
])('refuses a record with %j', (fields, limit) => {
  expect(() => derive(changed(glp, 'GLP-I', {}, fields), RECORDS)).toThrow(limit);
});

it('estimates the strength of a record, which may state a lower one', () => {
  const security = (fields) => derive(changed(glp, 'GLP-I', {}, fields)).security;
  expect(security({})).toEqual({ coreSvpBits: 41 });
  expect(security({ security: { coreSvpBits: 40 } })).toEqual({ coreSvpBits: 40 });
});

it("finds FIPS 204's root of unity, and the papers' rates of acceptance", () => {
  expect(derive(named('ML-DSA-65')).constants.ROOT).toBe(1753);
  expect(derive(named('GLP-I')).acceptance).toBeCloseTo(0.135, 3);
  expect(derive(named('BG-532')).acceptance).toBeCloseTo(0.33, 1);
});
