// Computes the GPV figures of docs/gpv.md.
import { readFileSync } from 'node:fs';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { divergence } from './divergence.js';
import { range, sets } from './model.js';

const { ceil, E, exp, log2, max, min, PI, sqrt } = Math;
const page = readFileSync(new URL('../../docs/gpv.md', import.meta.url), 'utf8');
const statistical = sets.filter(({ w }) => w > 2);

it('bounds the divergence of a signature as the table says, and under 2^-66', () => {
  const forms = [(s) => s.ring && s.w === 2, (s) => s.ring && s.w > 2, (s) => !s.ring];
  const bounds = forms.map((form) => sets.filter(form).map(divergence));
  const rows = {
    Digits: 'digits',
    'Wide samples': 'wide',
    Rounding: 'rounding',
    Smoothing: 'smoothing',
    'The root L': 'root',
    'The centres': 'centres',
    Total: 'total',
  };
  const stated = (title) =>
    new RegExp(`^\\| ${title} +((\\| 2\\^−[\\d.]+ +){3})\\|$`, 'm')
      .exec(page)?.[1]
      .match(/(?<=−)[\d.]+/g);
  const computed = (part) =>
    bounds.map((form) =>
      (-ceil(10 * log2(max(...form.map((each) => each[part])))) / 10).toFixed(1),
    );
  expect(Object.keys(rows).map(stated)).toEqual(Object.values(rows).map(computed));
  expect(max(...bounds.flat().map(({ total }) => total))).toBeLessThan(2 ** -66);
});

it.each(statistical)(
  'has a public key within 2^-330 of uniform in $name',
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

/** Core-SVP by the usual closed forms, which the estimator refines. */
function strength({ n, k, w, units, bound }) {
  const logDelta = (b) => log2((b / (2 * PI * E)) * (PI * b) ** (1 / b)) / (2 * (b - 1));
  const forges = (b) => 2 * sqrt(n * k * logDelta(b)) <= log2(2 * bound);
  const recovers = (b) =>
    range(n, (i) => n + i + 2).some(
      (d) => log2((b * units) / 1024) / 2 <= (2 * b - d) * logDelta(b) + (k * (d - n - 1)) / d,
    );
  const blocks = range(1000, (b) => b + 40);
  return 0.292 * min(blocks.find(forges), (w === 2 && blocks.find(recovers)) || Infinity);
}

it('has the strengths that closed formulas give, to a block and a rounding down', () => {
  for (const set of sets) {
    const gap = strength(set) - paperSchemes[set.name].security.coreSvpBits;
    expect(gap, set.name).toBeGreaterThan(-0.3);
    expect(gap, set.name).toBeLessThan(1.3);
  }
});
