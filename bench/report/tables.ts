// The tables of a run. One that the run has no figures for is empty.
import { quotedTime } from '../quoted.ts';
import {
  BROWSERS,
  CALLS,
  CRATES,
  counterpart,
  fastestOf,
  type Kernel,
  LONG_MESSAGE_BYTES,
  nativeVector,
  OPERATIONS,
  type Operation,
  PACKAGES,
  type Recorded,
  type SetRecord,
  SUBJECTS,
  type Subject,
  startOf,
  type Timing,
  type Timings,
} from '../record.ts';
import { cell, duration, figure, percent, table } from './format.ts';

const KERNELS: Kernel[] = [
  'hash',
  'transform',
  'sampler',
  'matrix',
  'sparse',
  'rounding',
  'packing',
  'other',
  'JavaScript',
];
const COMPARED: Operation[] = [
  'sign',
  'verify',
  'verifyBatch',
  'signBytes',
  'verifyBytes',
  'verifyBatchBytes',
  'keygenBytes',
];

const titles = (operations: readonly Operation[]) => operations.map((name) => OPERATIONS[name]);
const time = (timing?: Timing) => cell(timing?.seconds, duration);
const withSpread = (timing?: Timing) =>
  time(timing) + cell(timing?.spread, (share) => ` ±${percent(share)}`);
/** How many times as fast `ours` is. */
const gain = (ours?: { seconds: number }, theirs?: { seconds: number }) =>
  ours && theirs ? `${figure(theirs.seconds / ours.seconds)}×` : '';
const rate = (timing?: Timing) =>
  cell(timing, ({ seconds }) => `${figure(LONG_MESSAGE_BYTES / seconds / 1e6)} MB/s`);

const eachSet = (run: Recorded, rows: (record: SetRecord, set: string) => string[][]) =>
  Object.entries(run.sets).flatMap(([set, record]) =>
    rows(record, set).map((row) => [set, ...row]),
  );

export const onlySets = (run: Recorded, keep: (record: SetRecord) => boolean) => ({
  ...run,
  sets: Object.fromEntries(Object.entries(run.sets).filter(([, record]) => keep(record))),
});

/** A row of times for each set and subject. */
function bySubject(run: Recorded, subjects: Subject[], operations: readonly Operation[]): string {
  const rows = eachSet(run, ({ timings }) =>
    subjects.map((subject) => [
      SUBJECTS[subject],
      ...operations.map((operation) => time(timings[subject]?.[operation])),
    ]),
  );
  return table(['Set', 'Code', ...titles(operations)], rows, 2);
}

/** A row for each set, with our wasm's times. */
function ofWasm(run: Recorded, operations: readonly Operation[], show = time): string {
  const rows = eachSet(run, ({ timings }) => [
    operations.map((operation) => show(timings['wasm-simd']?.[operation])),
  ]);
  return table(['Set', ...titles(operations)], rows);
}

export const times = (run: Recorded) => ofWasm(run, CALLS, withSpread);
export const plainTimes = (run: Recorded) => ofWasm(run, CALLS);
export const rawKeys = (run: Recorded) =>
  ofWasm(run, [
    'keygenBytes',
    'signBytes',
    'verifyBytes',
    'verifyPem',
    'verifyBatch',
    'verifyBatchBytes',
  ]);
export const presigning = (run: Recorded) =>
  ofWasm(
    onlySets(run, ({ timings }) => Boolean(timings['wasm-simd']?.signPresigned)),
    ['sign', 'signPresigned', 'signAndRefill'],
  );

/** A row for each operation, and a column for each set and each of `rivals`. */
function againstFastest(run: Recorded, rivals: Record<string, readonly Subject[]>): string {
  const columns = Object.entries(rivals).flatMap(([suffix, subjects]) =>
    Object.entries(run.sets).map(([set, { timings }]) => ({
      title: set + suffix,
      cells: COMPARED.map((name) =>
        gain(timings['wasm-simd']?.[name], fastestOf(timings, subjects, name)),
      ),
    })),
  );
  const rows = titles(COMPARED).map((title, at) => [
    title,
    ...columns.map(({ cells }) => cells[at]),
  ]);
  return table(['Times as fast', ...columns.map(({ title }) => title)], rows);
}

export const nativeGain = (run: Recorded) => againstFastest(run, { '': CRATES });
export const packageGain = (run: Recorded) => againstFastest(run, { '': PACKAGES });
export const bothGains = (run: Recorded) =>
  againstFastest(run, { ', npm': PACKAGES, ', native': CRATES });

export function otherCode(run: Recorded): string {
  const others: Subject[] = [...CRATES, 'node-crypto', ...PACKAGES];
  const compared = onlySets(run, ({ timings }) => others.some((name) => timings[name]));
  const subjects: Subject[] = ['wasm-simd', 'native-avx2', 'native-neon', ...others];
  const rows = eachSet(compared, ({ timings }) =>
    subjects.map((subject) => [
      SUBJECTS[subject],
      ...(['sign', 'verify', 'signBytes', 'verifyBytes'] as const).map((name) =>
        time(timings[subject]?.[name]),
      ),
      time(counterpart(timings[subject], 'keygenBytes')),
    ]),
  );
  const head = titles(['sign', 'verify', 'signBytes', 'verifyBytes', 'keygenBytes']);
  return table(['Set', 'Code', ...head], rows, 2);
}

/** Each other build's time, and how many times as fast as wasm SIMD128 it is. */
export function builds(run: Recorded): string {
  const subjects: Subject[] = ['native-avx2', 'native-neon', 'wasm-scalar', 'native-scalar'];
  const rows = eachSet(run, ({ timings }) =>
    subjects.map((subject) => [
      SUBJECTS[subject],
      ...CALLS.map((call) =>
        cell(
          timings[subject]?.[call],
          (own) => `${time(own)}, ${gain(own, timings['wasm-simd']?.[call])}`,
        ),
      ),
    ]),
  );
  return table(['Set', 'Build', ...titles(CALLS)], rows, 2);
}

export function paperSets(run: Recorded): string {
  const rows = eachSet(run, (record, set) => [
    [
      ...CALLS.map((call) => time(record.timings['wasm-simd']?.[call])),
      ...(['sign', 'verify'] as const).map((call) =>
        cell(nativeVector(record)?.[call]?.cycles, figure),
      ),
      ...(['sign', 'verify'] as const).map((call) => quotedTime(set, CALLS.indexOf(call))),
    ],
  ]);
  const head = ['Sign, native cycles', 'Verify, native cycles', 'Sign, quoted', 'Verify, quoted'];
  return table(['Set', ...titles(CALLS), ...head], rows);
}

export const browsers = (run: Recorded) =>
  bySubject(run, [...BROWSERS], [...CALLS, 'verifyBytes', 'verifyBatch', 'verifyBatchBytes']);

export function subtleGain(run: Recorded): string {
  const operations: Operation[] = ['keygenPublic', 'verifyBytes', 'sign', 'verify'];
  const rows = eachSet(run, ({ timings }) =>
    BROWSERS.map((name) => [
      SUBJECTS[name],
      ...operations.map((call) => gain(timings[name]?.[call], timings[`${name}-subtle`]?.[call])),
    ]),
  );
  return table(['Set', 'In', ...titles(operations)], rows, 2);
}

/** Each operation of `subject`, beside the first of `rivals` that has a counterpart. */
function beside(run: Recorded, subject: Subject, rivals: Subject[]): string {
  const rows = eachSet(run, ({ timings }) =>
    (Object.entries(timings[subject] ?? {}) as [Operation, Timing][]).map(([name, ours]) => {
      const rival = rivals.find((other) => counterpart(timings[other], name));
      const theirs = rival && counterpart(timings[rival], name);
      const against = cell(rival, (other) => SUBJECTS[other]);
      return [OPERATIONS[name], against, withSpread(ours), time(theirs), gain(ours, theirs)];
    }),
  );
  return table(['Set', 'Work', 'Against', 'Our time', 'Its time', 'Times as fast'], rows, 3);
}

export const sync = (run: Recorded) => beside(run, 'sync', ['noble']);
export const pool = (run: Recorded) => beside(run, 'pool', ['one-thread']);
export const command = (run: Recorded) =>
  beside(run, 'cli', ['node-start', 'sha256sum', 'openssl']);

export function streams(run: Recorded): string {
  const rows = eachSet(run, ({ timings: { 'wasm-simd': whole, stream, webcrypto } }) => [
    [
      ...[whole, stream].map((timings) => rate(timings?.verifyLong)),
      ...[stream, webcrypto].flatMap((timings) => [time(timings?.sign), time(timings?.verify)]),
    ],
  ]);
  const short = ['signStream', 'verifyStream', '/webcrypto, sign', '/webcrypto, verify'];
  return table(['Set', '8 MB at once', '8 MB as a stream', ...short], rows);
}

const callsOf = (timings?: Timings) => CALLS.map((call) => time(timings?.[call]));

export function composites(run: Recorded): string {
  const rows = Object.entries(run.composites).map(([set, { 'wasm-simd': ours, halves }]) => [
    ...[set, ...callsOf(ours)],
    ...[time(halves?.sign), time(halves?.verify)],
  ]);
  return table(['Set', ...titles(CALLS), 'Halves, sign', 'Halves, verify'], rows);
}

export function classical(run: Recorded): string {
  const rows = Object.entries(run.classical).map(([name, timings]) => [name, ...callsOf(timings)]);
  return table(['node:crypto', ...titles(CALLS)], rows);
}

export function kernels(run: Recorded): string {
  const rows = eachSet(run, ({ profiles }) =>
    Object.entries(profiles).map(([operation, shares]) => [
      OPERATIONS[operation as Operation],
      ...KERNELS.map((kernel) => shares[kernel] ?? 0).map((share) =>
        share < 0.005 ? '' : percent(share),
      ),
    ]),
  );
  return table(['Set', 'Call', ...KERNELS], rows, 2);
}

export function starts(run: Recorded): string {
  const rows = eachSet(run, (record) => {
    const node = startOf(record, 'node');
    return [
      [
        time(node),
        gain(node, startOf(record, 'node', 'noble')),
        time(startOf(record, 'chromium')),
        cell(node?.peakBytes, (peak) => `${figure(peak / 1e6)} MB`),
        cell(record.bundleBytes, (size) => `${figure(size / 1e3)} kB`),
      ],
    ];
  });
  return table(['Set', 'Node', 'As fast as noble', 'Chromium', 'Peak memory', 'Page weight'], rows);
}

export function constants(run: Recorded): string {
  const rows = eachSet(run, ({ starts }) =>
    starts.map(({ host, source = '', constantSeconds = 0, seconds }) => [
      ...[host === 'node' ? 'Node' : 'Chromium', source],
      ...[constantSeconds, seconds].map((value) => source && duration(value)),
    ]),
  );
  return table(['Set', 'In', 'Source', 'Constant ready', 'First signature'], rows, 3);
}
