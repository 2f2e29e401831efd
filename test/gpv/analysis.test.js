// Computes the GPV figures of docs/gpv.md.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  ALPHA,
  cost,
  DIGIT,
  divergence,
  GAMMA,
  ROUNDING,
  roundingErrors,
  roundingTail,
  wide,
  wideError,
} from './divergence.js';
import { range, setNamed, sets } from './model.js';
import { R2, staircase, variancesOf } from './samplers.js';

const { ceil, E, exp, expm1, LN2, log1p, log2, max, PI, sqrt } = Math;
const page = readFileSync(new URL('../../docs/gpv.md', import.meta.url), 'utf8');
const statistical = sets.filter(({ w }) => w > 2);
/** log₂ of an upper bound, rounded up to a tenth. */
const exponent = (bound) => ceil(10 * log2(bound)) / 10;

it('bounds the divergence as the table says, so that 2^64 signatures cost under 0.7 bits', () => {
  const forms = [(s) => s.ring && s.w === 2, (s) => s.ring && s.w > 2, (s) => !s.ring];
  const bounds = forms.map((form) => sets.filter(form).map(divergence));
  const rows = {
    Digits: 'digits',
    'Wide samples': 'wide',
    Rounding: 'rounding',
    'The centres': 'centres',
    'The root L': 'root',
    Smoothing: 'smoothing',
    Total: 'total',
  };
  const stated = (title) =>
    new RegExp(`^\\| ${title} +((\\| 2\\^−[\\d.]+ +){3})\\|$`, 'm')
      .exec(page)?.[1]
      .match(/(?<=−)[\d.]+/g);
  const computed = (part) =>
    bounds.map((form) => (-exponent(max(...form.map((each) => each[part])))).toFixed(1));
  expect(Object.keys(rows).map(stated)).toEqual(Object.values(rows).map(computed));
  const total = max(...bounds.flat().map((each) => each.total));
  expect(total).toBeLessThan(2 ** -67);
  expect(128 / ALPHA + (2 ** 64 * total) / LN2).toBeLessThan(0.7);
});

it.each([-1, -0.1, -(2 ** -9), -(2 ** -20), 2 ** -20, 2 ** -11, 2 ** -6])(
  'bounds what an outcome adds when δ is %d',
  (delta) => {
    const exact = (expm1(GAMMA * log1p(delta)) - GAMMA * delta) / (GAMMA - 1);
    expect(cost(delta)).toBeGreaterThanOrEqual(exact);
  },
);

it('has the largest δ that the page gives for each sampler', () => {
  const widest = max(...sets.map((set) => wide(variancesOf(set).t2).largest));
  expect([DIGIT.largest, widest, ROUNDING.largest].map(exponent)).toEqual([-48.5, -10.9, -16.7]);
  expect(exp(GAMMA * widest)).toBeLessThan(1.5);
});

// The tests of the C give it doubles. Rounding a draw to a double is what makes δ large.
it("counts the wide sampler's draws within its errors, and finds a δ of 2^-12.1", () => {
  const unit = 2 ** -90;
  /** The least draw, in units, whose double passes. */
  const least = (passes) => {
    let [low, high] = [0n, 1n << 90n];
    while (low < high) {
      const middle = (low + high) / 2n;
      if (passes(Number(middle) * unit)) high = middle;
      else low = middle + 1n;
    }
    return low;
  };
  const stairs = staircase(variancesOf(setNamed('GPV-Ring-256-24')).t2);
  const deltas = range(48, (j) => {
    const foot = stairs.foot(j);
    const first = least((draw) => draw >= foot);
    return range(128, (place) => {
      const z = (j + 1) * stairs.width - 1 - place;
      const chance = stairs.chance(z);
      const kept = least((draw) => draw - foot + unit >= chance) - first;
      const delta = max(Number(kept) * unit, 0) / chance - 1;
      expect(delta).toBeLessThan(wideError(stairs, j, z));
      expect(-delta).toBeLessThan(wideError(stairs, j, z) + unit / chance);
      return delta;
    });
  });
  expect(exponent(max(...deltas.flat()))).toBe(-12.1);
});

it("owes 19% of the rounding's bound to the tail", () => {
  expect(roundingTail(0.5) / ROUNDING.divergence).toBeCloseTo(0.19, 2);
});

it.each(sets)('drops only terms that are small in $name', (set) => {
  const { root, centre } = roundingErrors(set);
  expect(GAMMA * 3 * root).toBeLessThan(2 ** -27);
  expect(2 * (GAMMA * centre) ** 2).toBeLessThan(2 ** -58);
  expect(R2 / variancesOf(set).t2).toBeLessThan(2 ** -17);
});

it.each(statistical)(
  'has a public key within 2^-330 of uniform in $name, before R is tested',
  ({ n, k, w, d, units }) => {
    const c2 = (2 * PI * units) / 1024;
    // log₂ of the mass of (1/2^l)·Z^n at parameter 1/c, by Poisson's formula once that is flat.
    const mass = (l) =>
      l > 8
        ? n * (l - log2(c2) / 2)
        : n *
          log2(
            1 +
              2 *
                range(999, (x) => exp((-PI * c2 * (x + 1) ** 2) / 4 ** l)).reduce((a, b) => a + b),
          );
    const half = log2(2.01) - ((PI * c2) / 4) * log2(E); // of Z + 1/2
    const terms = [
      log2(2.01 * w * n) - PI * c2 * log2(E),
      // An ideal with 2^i residues, all of order 2, has none with fewer than n/i halves.
      ...range(n, (i) => i + 1).map((i) => i + (half * n) / i + (w - 1) * (mass(1) - i)),
      ...range(k - 1, (l) => l + 2).map((l) => mass(l) + (w - 1) * (mass(l - 1) - n * (l - 1))),
    ];
    expect(max(...terms) + log2(terms.length * 2 * d * k)).toBeLessThan(-330);
  },
);

/** Bounds the share of R that are too long, if their entries are continuous Gaussians. */
function refused({ ring, n, k, w, units, singular }) {
  const limit = singular / (n * (units / 1024));
  if (!ring) return exp((-n * (sqrt(limit) - sqrt(w) - sqrt(k)) ** 2) / 2);
  // At each root R·Rᵀ is a complex Wishart matrix. Laguerre's polynomials give its eigenvalues' density.
  const a = k - w;
  const density = (x) => {
    let weight = range(a, (i) => x / (i + 1)).reduce((p, q) => p * q, exp(-x));
    let [previous, current, total] = [0, 1, 0];
    for (let j = 0; j < w; j++) {
      total += weight * current ** 2;
      [previous, current] = [
        current,
        ((2 * j + 1 + a - x) * current - (j + a) * previous) / (j + 1),
      ];
      weight *= (j + 1) / (j + 1 + a);
    }
    return total;
  };
  // The density falls from the limit on, so this sum is over its integral.
  return (n / 2) * range(6400, (i) => density(limit + i / 64) / 64).reduce((p, q) => p + q);
}

it('refuses so few R that the test of S helps a forger by under 0.04 bits', () => {
  for (const set of statistical) {
    const stated = new RegExp(`^\\| \`${set.name}\` +\\| ([\\d.]+)%`, 'm').exec(page)[1] / 100;
    expect(refused(set)).toBeLessThan(stated);
    expect(refused(set)).toBeGreaterThan(0.75 * stated);
    expect(1 / (1 - stated)).toBeLessThan(1.01);
  }
  expect(-log2(1 - max(...sets.map(refused)))).toBeLessThan(0.04);
});
