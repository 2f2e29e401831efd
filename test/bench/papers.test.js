import { expect, it } from 'vitest';
import { catalog } from '../../bench/catalog.ts';
import { keyAcceptance, rowAcceptance } from '../../bench/papers/key-acceptance.ts';
import { reasonFor } from '../../bench/papers/reasons.ts';
import { differs, papersReport } from '../../bench/papers/report.ts';
import { QUOTED_RATES, QUOTED_SIZES, SIZED } from '../../bench/quoted.ts';
import { readRecord } from '../../bench/report/files.ts';

const sizesOf = ({ scheme }) => [scheme.sizes.publicKey, 32, scheme.sizes.signature];

function reportOn(name, withKeyRate = false) {
  const entry = catalog.find(({ set }) => set === name);
  const measured = {
    sizes: sizesOf(entry),
    keyAcceptance: withKeyRate ? keyAcceptance(entry.record.scheme) : undefined,
    strength: {
      today: entry.scheme.security.coreSvpBits,
      claimed: entry.scheme.security.claimedBits,
    },
    acceptance: { signatures: 100, attempts: 400 },
    timings: { 'wasm-simd': { sign: { seconds: 1e-4 } } },
  };
  return papersReport({ ...readRecord(), sets: { [name]: measured } });
}

it.each(catalog)('$set has a reason for each size and rate that differs', (entry) => {
  for (const quoted of Object.values(QUOTED_SIZES[entry.set] ?? {})) {
    const differing = SIZED.filter((_, i) => differs(sizesOf(entry)[i], quoted[i]));
    for (const what of differing) expect(reasonFor(entry.set, what), what).toBeDefined();
  }
  if (QUOTED_RATES[entry.set]) expect(reasonFor(entry.set, 'acceptance')).toBeDefined();
});

it("compares a size in the paper's unit, to the paper's digits", () => {
  expect(differs(1619940, [1.54, 'MiB'])).toBe(false);
  expect(differs(1495, [11960, 'bits'])).toBe(false);
  expect(differs(9248, [9.4, 'KiB'])).toBe(true);
});

it('marks what is quoted, beside what was measured', () => {
  const report = reportOn('GLP-I');
  expect(report).toMatch(/quoted: 2013, Table 2 +\| +1,536 B \| +256 B \| +1,184 B/);
  expect(report).toMatch(/0\.250 ±0\.022 \| 1 in 7/);
  expect(report).toMatch(/ours: wasm SIMD128.* 10,000 .*quoted: Virtex-6 LX130 +\| +12,627/s);
});

it("quotes both of GLP's speeds, and GPV's claims for its ring sets", () => {
  expect(reportOn('GLP-I')).toMatch(
    /634,988 cycles, improved to 452,223.*45,036 cycles, improved to 34,004/s,
  );
  expect(reportOn('GPV-Ring-512-24')).toMatch(/GPV-Ring-512-24 +\| +\d+ \| +90 \|/);
  expect(reportOn('GPV-Ring-512-27')).toMatch(/GPV-Ring-512-27 +\| +\d+ \| +100 \|/);
});

it("gives Bai–Galbraith's printed rate of key generation", () => {
  expect(reportOn('BG-532', true)).toMatch(/BG-532 +\| +0\.99\d \| +0\.99 \|/);
});

it.each([0, 3, 5, 8, 9])('finds the share of rows within %i that listing every row does', (L) => {
  const chances = [0.4, 0.3, 0.2, 0.1];
  let share = 0;
  for (let code = 0; code < 4 ** 6; code++) {
    const row = [...code.toString(4).padStart(6, '0')].map(Number).sort();
    if (row[3] + row[4] + row[5] <= L) share += row.reduce((product, x) => product * chances[x], 1);
  }
  expect(rowAcceptance(6, chances, 3, L)).toBeCloseTo(share, 12);
});

it('gives no reason where there is no difference, or no quote', () => {
  expect(reportOn('ring-TESLA-II')).not.toMatch(/^- .*public key/m);
  expect(reportOn('GLP-1024')).not.toMatch(/quoted:|^- (GLP's|GLP:|Private)/m);
});
