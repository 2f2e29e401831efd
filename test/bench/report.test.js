import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { catalog, setsMatching } from '../../bench/catalog.ts';
import { QUOTED, QUOTED_RATES, QUOTED_SIZES } from '../../bench/quoted.ts';
import { PAGES, page, readRecord } from '../../bench/report/files.ts';
import { duration } from '../../bench/report/format.ts';
import { terminalReport } from '../../bench/report/text.ts';
import { SPEED_TARGETS, verdicts } from '../../bench/targets.ts';

const written = (name) =>
  readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');

it.each(PAGES)('docs/%s is what the recorded run gives', (name) => {
  expect(written(name)).toBe(page(name, readRecord()));
});

it('keeps docs/performance.md to 150 lines', () => {
  expect(written('performance.md').trimEnd().split('\n').length).toBeLessThanOrEqual(150);
});

it('gives targets and verdicts in the terminal alone', () => {
  for (const name of PAGES) expect(written(name)).not.toMatch(/target|verdict|missed/i);
  expect(terminalReport(readRecord())).toMatch(/Target, E.*Verdict.*meets \d+ of/s);
});

it.each(['ML-DSA-65', 'GLP-I'])('shows no timing of %s twice in the pages', (set) => {
  const run = readRecord();
  run.sets = { [set]: run.sets[set] };
  for (const [subject, timings] of Object.entries(run.sets[set].timings)) {
    for (const [call, timing] of Object.entries(timings)) {
      timings[call] = { seconds: 987e6, e: 987e6 };
      const cells = PAGES.flatMap((name) => page(name, run).split('|'));
      const shown = cells.filter((cell) => /987,000,000(?!×)/.test(cell));
      expect(shown.length, `${subject} ${call}`).toBeLessThanOrEqual(1);
      timings[call] = timing;
    }
  }
});

it('compares each peer with our build in the same runtime', () => {
  const timings = {
    'wasm-simd': { sign: { e: 1 }, signBytes: { e: 2 } },
    chromium: { sign: { e: 4 } },
    noble: { signBytes: { e: 6 } },
    'chromium-subtle': { sign: { e: 20 } },
  };
  const sets = { 'ML-DSA-44': { timings, profiles: {}, starts: [] } };
  expect(page('performance.md', { ...readRecord(), sets })).toMatch(
    /noble.*\| +6× \| +3× \|\n.*subtle.*\| +5× \| +\|/,
  );
});

it('has targets and quotes only for sets that exist', () => {
  const names = catalog.map(({ scheme }) => scheme.name);
  expect(names).toEqual(
    expect.arrayContaining(
      Object.keys({ ...SPEED_TARGETS, ...QUOTED, ...QUOTED_SIZES, ...QUOTED_RATES }),
    ),
  );
});

it('finds sets by a whole name or by a part, in any case', () => {
  const found = (...words) => setsMatching(words).map(({ set }) => set);
  expect(found('glp-i')).toEqual(['GLP-I']);
  expect(found('DSA-44', 'bg')).toEqual(['BG-912', 'BG-532', 'ML-DSA-44']);
});

it('judges times from above and speed-ups from below, against the fastest peer', () => {
  const record = (timings) => ({ timings, starts: [] });
  const peers = (...times) =>
    Object.fromEntries(
      ['noble', 'pqclean', 'liboqs'].map((peer, i) => [peer, { signBytes: { e: times[i] } }]),
    );
  const sets = {
    'GLP-I': record({ 'wasm-simd': { sign: { e: 0.35 }, verify: { e: 0.032 } } }),
    'ML-DSA-44': record({
      'wasm-simd': { sign: { e: 1 }, signBytes: { e: 1.5 } },
      ...peers(9, 3, 5),
    }),
  };
  expect(verdicts({ sets }).map(({ measured, met }) => [measured, met])).toEqual([
    [0.35, true],
    [0.032, false],
    [2, true],
    [3, false],
  ]);
});

it('judges presigning, browsers, the interfaces and the counts', () => {
  const inE = (calls) =>
    Object.fromEntries(Object.entries(calls).map(([call, e]) => [call, { e }]));
  const sets = {
    'GPV-Ring-512-24': {
      timings: { 'wasm-simd': inE({ sign: 8, signPresigned: 2, signAndRefill: 10 }) },
      starts: [],
    },
    'ML-DSA-65': {
      timings: {
        'wasm-simd': inE({ sign: 0.75, verifyBytes: 0.25, verifyPem: 0.5, verifyBatchBytes: 0.25 }),
        pool: inE({ signInFlight: 0.5, verifyBatchBytes: 0.125 }),
        firefox: inE({ keygenPublic: 2 }),
        'firefox-subtle': inE({ keygenPublic: 3 }),
        cli: inE({ verify: 8 }),
        'node-start': inE({ verify: 5 }),
      },
      starts: [
        { host: 'node', peer: 'noble', seconds: 0.5 },
        { host: 'node', seconds: 0.25 },
      ],
    },
  };
  const counts = { 'BG-912': { sign: { neon: 20, avx2: 10 }, verify: { neon: 21, avx2: 10 } } };
  const ratios = verdicts({ sets, counts }).filter(({ unit }) => unit.startsWith('×'));
  expect(ratios.map(({ aim, measured, met }) => [aim.split(',')[0], measured, met])).toEqual([
    ['sign from a full store', 4, true],
    ['fill and sign', 1.25, false],
    ['keygen and export in Firefox', 1.5, true],
    ['import and verify from PEM', 2, false],
    ['256 pool.sign calls in flight', 1.5, false],
    ['a batch of raw keys on two workers', 2, true],
    ['lattice-sign verify', 1.6, false],
    ['import to first signature', 2, true],
    ['instructions to sign on NEON', 2, true],
    ['instructions to verify on NEON', 2.1, false],
  ]);
});

it('judges a composite set against its halves, and shows it', () => {
  const at = (e) => ({ e, seconds: e / 1e4 });
  const timings = {
    'wasm-simd': { sign: at(3), verify: at(2.5) },
    halves: { sign: at(4), verify: at(2) },
  };
  const run = { ...readRecord(), sets: {}, counts: {}, composites: { MLDSA65: timings } };
  expect(verdicts(run).map(({ measured, met }) => [measured, met])).toEqual([
    [0.75, true],
    [1.25, false],
  ]);
  expect(page('performance.tables.md', run)).toMatch(/MLDSA65 .*300 µs.*0\.75× \| +1\.25×/);
});

it('writes times with three digits', () => {
  expect([4.391e-6, 9.9996e-4, 12.34].map(duration)).toEqual(['4.39 µs', '1 ms', '12.3 s']);
});
