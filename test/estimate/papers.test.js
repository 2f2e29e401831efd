import { expect, it } from 'vitest';
import { estimate } from '../../sets/estimate/command.ts';

const rows = estimate(['--papers'])
  .split('\n')
  .filter((line) => line.startsWith('|'))
  .map((line) => line.split(/ *\| */).slice(1, -1));

let set;
const figures = rows
  .filter((cells) => cells.length === 5 && /^\d/.test(cells[2]))
  .map(([first, name, printed, computed, note]) => {
    set = first || set;
    return { set, name, printed, computed, note };
  });

const computed = (set, name) =>
  Number(figures.find((figure) => figure.set === set && figure.name === name).computed);

it.each([
  ['GLP-I', { 'root Hermite factor δ': 1.0066, k: 2 ** 14, 'p, given its length': 8383489 }],
  ['GLP-I', { 'signature, bits': 8954, 'secret key, bits': 1624, 'public key, bits': 11776 }],
  ['GLP-II', { 'root Hermite factor δ': 1.0035, k: 2 ** 15, 'p, given its length': 16760833 }],
  ['BG-532', { 'embedding [6], δ': 1.0059, 'embedding [6], bits': 130 }],
  ['BG-532', { 'SIS with D·√(m + n), bits': 159 }],
  ['BG-532', { ω: 18, m: 840, d: 23, B: 2 ** 21 - 1, U: 2554, L: 2322 }],
  ['ring-TESLA-I', { ω: 11, 'd, given B and L': 21, 'q, given B and L': 8399873 }],
  ['ring-TESLA-II', { ω: 19, U: 3173, 'd, given B and L': 23, 'signature, bytes': 1488 }],
  ['GPV-Matrix-284-24', { m: 7384, 'd, exponent rounded': 650, δ: 1.0108 }],
  ['GPV-Matrix-484-29', { m: 15004, 'd, exponent rounded': 1221, δ: 1.006 }],
])('computes what the paper prints for %s: %j', (set, printed) => {
  for (const [name, value] of Object.entries(printed)) expect(computed(set, name)).toBe(value);
});

it('reproduces each figure to its last digit, or says why not', () => {
  for (const { set, name, printed, computed, note } of figures) {
    const digits = (text) => Number(text.replace('.', ''));
    const gap = computed ? Math.abs(digits(printed) - digits(computed)) : Infinity;
    if (note) expect(gap, `${set}: ${name}`).toBeGreaterThan(0);
    else expect(gap, `${set}: ${name}`).toBeLessThanOrEqual(printed.includes('.') ? 1 : 0);
  }
});

it("has all 14 columns of GPV's table, with ν within 7% of the printed one", () => {
  const bounds = figures.filter(({ name }) => name === 'ν');
  expect(bounds).toHaveLength(14);
  for (const { printed, computed } of bounds) {
    expect(Math.abs(computed / printed - 1)).toBeLessThan(0.07);
  }
});

it("agrees with Dagdelen et al. that decoding costs far more than BG-532's embedding", () => {
  expect(computed('BG-532', 'decoding, bits')).toBeGreaterThan(192);
  expect(computed('BG-532', 'decoding, bits')).toBeLessThanOrEqual(271);
});

it('shows in one row how 128 bits became 60', () => {
  const [, claim, delta, , , , today] = rows.findLast(([name]) => name === 'BG-532');
  expect([claim, delta, today]).toEqual(['128', '1.0059', '60']);
});
