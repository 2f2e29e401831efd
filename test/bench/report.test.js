import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { catalog, setsMatching } from '../../bench/catalog.ts';
import { QUOTED, QUOTED_KEY_RATES, QUOTED_RATES, QUOTED_SIZES } from '../../bench/quoted.ts';
import { PAGES, readRecord } from '../../bench/report/files.ts';
import { duration } from '../../bench/report/format.ts';
import { withFigures } from '../../bench/report/text.ts';

/** Without the padding of tables, which is the formatter's. */
const unpadded = (text) => text.replace(/[ \r-]/g, '');

it.each(PAGES)("%s has the recorded run's figures", (name) => {
  const written = readFileSync(new URL(`../../${name}`, import.meta.url), 'utf8');
  expect(unpadded(written)).toBe(unpadded(withFigures(written, readRecord())));
});

/** The cells of a table's body, for a set whose subjects took these times. */
function cellsOf(name, times) {
  const mapped = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
  const timings = mapped(times, (calls) => mapped(calls, (seconds) => ({ seconds })));
  const page = withFigures(`<!-- bench: ${name} --><!-- end -->`, { sets: { A: { timings } } });
  const rows = page
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

it('compares each call with the fastest crate at it, and shows a loss', () => {
  const times = {
    'wasm-simd': { sign: 1, verifyBatch: 1, verifyBytes: 4 },
    'aws-lc-rs': { sign: 3, verify: 2, verifyBytes: 3 },
    'libcrux-ml-dsa': { sign: 5, verify: 6, verifyBytes: 2 },
    noble: { signBytes: 1 },
  };
  expect(cellsOf('nativeGain', times)).toEqual([
    ['Sign', '3×'],
    ['Verify in a batch', '2×'],
    ['Import and verify', '0.5×'],
  ]);
});

it("compares a browser's crypto.subtle with our build in that browser", () => {
  const times = {
    'wasm-simd': { sign: 1 },
    chromium: { sign: 4 },
    'chromium-subtle': { sign: 20 },
  };
  expect(cellsOf('subtleGain', times)).toEqual([['A', 'Chromium', '5×']]);
});

it('compares the pool with one thread of its own rounds, and the command with its tools', () => {
  const times = {
    'wasm-simd': { sign: 9 },
    pool: { signInFlight: 2 },
    'one-thread': { sign: 3 },
    cli: { signFiles: 4, verifyLargeFiles: 2 },
    sha256sum: { verifyFiles: 1 },
    openssl: { verifyLargeFiles: 3 },
  };
  const gains = (name) => cellsOf(name, times).map((row) => [row[2], row.at(-1)]);
  expect(gains('pool')).toEqual([['one thread', '1.5×']]);
  expect(gains('command')).toEqual([
    ['sha256sum', '0.25×'],
    ['openssl dgst -shake256', '1.5×'],
  ]);
});

it('refuses a page that asks for an unknown table', () => {
  expect(() => cellsOf('speed', {})).toThrow(/no table named speed/);
});

it('has quotes only for sets that exist', () => {
  const names = catalog.map(({ scheme }) => scheme.name);
  expect(names).toEqual(
    expect.arrayContaining(
      Object.keys({ ...QUOTED_KEY_RATES, ...QUOTED, ...QUOTED_SIZES, ...QUOTED_RATES }),
    ),
  );
});

it('finds sets by a whole name or by a part, in any case', () => {
  const found = (...words) => setsMatching(words).map(({ set }) => set);
  expect(found('glp-i')).toEqual(['GLP-I']);
  expect(found('DSA-44', 'bg')).toEqual(['BG-912', 'BG-532', 'ML-DSA-44']);
});

it('writes times with three digits', () => {
  expect([4.391e-6, 9.9996e-4, 12.34].map(duration)).toEqual(['4.39 µs', '1 ms', '12.3 s']);
});
