// The tables of a run. One that the run has no figures for is empty.
import { quotedTime } from '../quoted.ts';
import {
  CALLS,
  FILE_CALLS,
  FROM_FILES,
  type Kernel,
  LONG_MESSAGE_BYTES,
  nativeVector,
  type Operation,
  type Recorded,
  type SetRecord,
  SUBJECTS,
  type Subject,
  startOf,
  type Timing,
  type Timings,
  VERIFY_LONG,
} from '../record.ts';
import { SPEED_TARGETS, type Verdict } from '../targets.ts';
import { cell, duration, figure, percent, table } from './format.ts';

const RAW_CALLS = CALLS.map((call) => `${call}Bytes` as const);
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
const BUILDS: Subject[] = [
  'wasm-simd',
  'wasm-scalar',
  'native-scalar',
  'native-avx2',
  'native-neon',
];
const PEERS: Subject[] = [
  'noble',
  'pqclean',
  'liboqs',
  'node-crypto',
  'chromium-subtle',
  'firefox-subtle',
];
const INTERFACES = (Object.keys(SUBJECTS) as Subject[]).filter(
  (subject) => ![...BUILDS, ...PEERS, 'shake256', 'halves', 'node-start'].includes(subject),
);
const BROWSERS = ['chromium', 'firefox'] as const;
const LENGTHS = { '0 B': 0, '1 kB': 1e3, '1 MB': 1e6, '1 GB': 1e9 };

const time = (timing?: Timing) => cell(timing?.seconds, duration);
const inE = (timing?: Timing) => cell(timing?.e, figure);
const both = (timing?: Timing) => cell(timing, () => `${time(timing)}, ${inE(timing)} E`);
const spread = (timing?: Timing) => cell(timing?.spread, (share) => `±${percent(share)}`);
const ratio = (slow?: Timing, fast?: Timing) => (slow && fast ? `${figure(slow.e / fast.e)}×` : '');
const rate = (seconds: number) => `${figure(LONG_MESSAGE_BYTES / seconds / 1e6)} MB/s`;

const eachSet = (run: Recorded, rows: (record: SetRecord, set: string) => string[][]) =>
  Object.entries(run.sets).flatMap(([set, record]) =>
    rows(record, set).map((row) => [set, ...row]),
  );

const bySubject = (
  run: Recorded,
  subjects: Subject[],
  cells: (timings: Timings, subject: Subject, record: SetRecord) => string[],
) =>
  eachSet(run, (record) =>
    subjects.map((subject) => [
      SUBJECTS[subject],
      ...cells(record.timings[subject] ?? {}, subject, record),
    ]),
  );

export const onlySets = (run: Recorded, keep: (record: SetRecord) => boolean): Recorded => ({
  ...run,
  sets: Object.fromEntries(Object.entries(run.sets).filter(([, record]) => keep(record))),
});

/** A row for each set, and a column for each call. */
const byCall = (
  run: Recorded,
  show: (record: SetRecord, call: (typeof CALLS)[number], set: string) => string,
) =>
  table(
    ['Set', ...CALLS],
    eachSet(run, (record, set) => [CALLS.map((call) => show(record, call, set))]),
  );

export const keyObjects = (run: Recorded) =>
  byCall(run, ({ timings }, call) =>
    cell(
      timings['wasm-simd']?.[call],
      (timing) => `${`${time(timing)} ${spread(timing)}`.trim()}, ${inE(timing)} E`,
    ),
  );

export const quoted = (run: Recorded) =>
  byCall(run, (_, call, set) => quotedTime(set, CALLS.indexOf(call)));

export const nativeGain = (run: Recorded) =>
  byCall(run, (record, call) =>
    ratio(record.timings['wasm-simd']?.[call], nativeVector(record)?.[call]),
  );

/** `keyObjects` and `quoted` side by side, with the targets. */
export function keyObjectsAndTargets(run: Recorded): string {
  const rows = eachSet(run, ({ timings }, set) =>
    CALLS.map((call, i) => {
      const timing = timings['wasm-simd']?.[call];
      const target = cell(SPEED_TARGETS[set]?.[call], figure);
      return [call, time(timing), spread(timing), inE(timing), target, quotedTime(set, i)];
    }),
  );
  const head = ['Set', 'Call', 'Time', 'Spread', 'E', 'Target, E', 'Paper: quoted, other hardware'];
  return table(head, rows, 2);
}

export function bytes(run: Recorded): string {
  const rows = eachSet(run, ({ timings }) => {
    const ours = timings['wasm-simd'] ?? {};
    const hashing = (ours[VERIFY_LONG]?.seconds ?? 0) - (ours.verify?.seconds ?? 0);
    // Where a verification takes as long as the hashing, their difference is mostly noise.
    const clear = hashing > 2 * (ours.verify?.seconds ?? 0);
    const calls = [...RAW_CALLS, 'verifyBatch' as const].map((call) => both(ours[call]));
    return [[...calls, clear ? rate(hashing) : '']];
  });
  const head = ['Make and export', 'Import and sign', 'Import and verify', 'Verify in a batch'];
  return table(['Set', ...head, 'Long message'], rows);
}

export function keyFiles(run: Recorded): string {
  const rows = eachSet(run, ({ timings }) => [
    FILE_CALLS.map((call) => both(timings['wasm-simd']?.[call])),
  ]);
  return table(['Set', ...Object.values(FROM_FILES)], rows);
}

export function presigning(run: Recorded): string {
  const rows = eachSet(run, ({ timings }) => {
    const { sign, signPresigned, signAndRefill } = timings['wasm-simd'] ?? {};
    return [
      [
        both(signPresigned),
        ratio(sign, signPresigned),
        both(signAndRefill),
        ratio(signAndRefill, sign),
      ],
    ];
  });
  return table(
    ['Set', 'From a full store', 'As fast as sign', 'Fill and sign', 'As long as sign'],
    rows,
  );
}

export function composites(run: Recorded): string {
  const rows = Object.entries(run.composites ?? {}).map(([set, timings]) => {
    const { 'wasm-simd': ours = {}, halves = {}, stream = {} } = timings;
    const hashing = ({ [VERIFY_LONG]: long }: Timings) =>
      cell(long, ({ seconds }) => rate(seconds - (ours.verify?.seconds ?? 0)));
    return [
      set,
      ...CALLS.map((call) => both(ours[call])),
      ...CALLS.slice(1).map((call) => ratio(ours[call], halves[call])),
      ...[ours, stream].map(hashing),
    ];
  });
  const head = ['sign, over halves', 'verify, over halves', 'Long message', 'Stream'];
  return table(['Set', ...CALLS, ...head], rows);
}

export function browserKeys(run: Recorded): string {
  const rows = bySubject(run, [...BROWSERS], ({ keygenPublic }, browser, { timings }) => {
    const theirs = timings[`${browser}-subtle` as Subject]?.keygenPublic;
    return [time(keygenPublic), time(theirs), ratio(theirs, keygenPublic)];
  });
  return table(['Set', 'In', 'This package', 'crypto.subtle', 'Its time over ours'], rows, 2);
}

export function underLoad(run: Recorded): string {
  const rows = eachSet(run, ({ timings: { pool = {}, 'wasm-simd': alone = {} } }) => {
    const pooled = (timing?: Timing, single?: Timing) =>
      cell(timing, () => `${time(timing)}, ${ratio(single, timing)}`);
    return [
      [
        pooled(pool.signInFlight, alone.sign),
        pooled(pool.verifyInFlight, alone.verify),
        both(alone.verifyBatchBytes),
        pooled(pool.verifyBatchBytes, alone.verifyBatchBytes),
        time(alone.verifyBulk),
        pooled(pool.verifyBulk, alone.verifyBulk),
      ],
    ];
  });
  const head = ['pool.sign', 'pool.verify', 'Raw keys, one thread', 'Raw keys, pool'];
  return table(['Set', ...head, 'Bulk, one thread', 'Bulk, pool'], rows);
}

export function counts(run: Pick<Recorded, 'counts'>): string {
  const rows = Object.entries(run.counts ?? {}).flatMap(([set, calls]) =>
    Object.entries(calls).map(([call, { neon, avx2 }]) => [
      ...[set, call, figure(neon), figure(avx2)],
      `${figure(neon / avx2)}×`,
    ]),
  );
  return table(['Set', 'Call', 'NEON, instructions', 'AVX2, instructions', 'As many'], rows, 2);
}

export function builds(run: Recorded): string {
  const others = BUILDS.slice(1);
  const rows = eachSet(run, (record) =>
    CALLS.map((call) => [
      call,
      ...others.map((subject) => both(record.timings[subject]?.[call])),
      cell(nativeVector(record)?.[call]?.cycles, figure),
    ]),
  );
  return table(['Set', 'Call', ...others.map((name) => SUBJECTS[name]), 'Its cycles'], rows, 2);
}

/** Each peer's time over ours in the same runtime. */
export function peerGain(run: Recorded): string {
  const rows = bySubject(run, PEERS, (theirs, peer, { timings }) => {
    const ours = timings[BROWSERS.find((name) => peer === `${name}-subtle`) ?? 'wasm-simd'] ?? {};
    return [
      // A package without key objects has only its calls on bytes to offer.
      ...CALLS.map((call) => ratio(theirs[call] ?? theirs[`${call}Bytes`], ours[call])),
      ...RAW_CALLS.slice(1).map((call) => ratio(theirs[call], ours[call])),
    ];
  });
  return table(['Set', 'Code', ...CALLS, 'sign, bytes', 'verify, bytes'], rows, 2);
}

export function peers(run: Recorded): string {
  const compared = onlySets(run, ({ timings }) => PEERS.some((peer) => timings[peer]));
  const subjects: Subject[] = [...PEERS, ...BROWSERS, 'native-avx2', 'native-neon'];
  const rows = bySubject(compared, subjects, (timings, subject) => [
    // Our own times with key objects are in `builds` and `interfaces`.
    ...CALLS.map((call) => (PEERS.includes(subject) ? inE(timings[call]) : '')),
    ...RAW_CALLS.map((call) => inE(timings[call])),
  ]);
  return table(['Set', 'Code', ...CALLS, ...CALLS.map((call) => `${call}, bytes`)], rows, 2);
}

export function classical(run: Recorded): string {
  const rows = Object.entries(run.classical).map(([name, timings]) => [
    name,
    ...CALLS.map((call) => both(timings[call])),
    '',
  ]);
  rows.push(['SHAKE256', '', '', '', rate(run.shake256.seconds)]);
  return table(['node:crypto', ...CALLS, 'Long message'], rows);
}

export function kernels(run: Recorded): string {
  const rows = eachSet(run, ({ profiles }) =>
    CALLS.map((call) => [
      call,
      ...KERNELS.map((kernel) => profiles[call]?.[kernel] ?? 0).map((share) =>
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
        cell(node?.seconds, duration),
        cell(startOf(record, 'node', 'noble')?.seconds, duration),
        cell(startOf(record, 'chromium')?.seconds, duration),
        cell(node?.peakBytes, (peak) => `${figure(peak / 1e6)} MB`),
        cell(record.bundleBytes, (size) => `${figure(size / 1e3)} kB`),
      ],
    ];
  });
  return table(['Set', 'Node', 'noble, in Node', 'Chromium', 'Peak memory', 'Page weight'], rows);
}

export function constants(run: Recorded): string {
  const rows = eachSet(run, ({ starts }) =>
    starts.flatMap(({ host, source, constantSeconds = 0, seconds }) =>
      source
        ? [
            [
              host === 'node' ? 'Node' : 'Chromium',
              source,
              ...[constantSeconds, seconds].map(duration),
            ],
          ]
        : [],
    ),
  );
  return table(['Set', 'In', 'Source', 'Constant ready', 'First signature'], rows, 3);
}

export function interfaces(run: Recorded): string {
  const calls: Operation[] = [...CALLS, 'signBatch', 'verifyBatch'];
  const rows = bySubject(run, [...INTERFACES, 'node-start'], (timings) =>
    calls.map((call) => time(timings[call])),
  );
  return table(['Set', 'Through', ...calls], rows, 2);
}

export function lengths(run: Recorded): string {
  const rows = bySubject(run, ['wasm-simd', ...INTERFACES], (timings) =>
    Object.values(LENGTHS).map((length) => time(timings[`sign@${length}`])),
  );
  return table(['Set', 'Through', ...Object.keys(LENGTHS)], rows, 2);
}

export function targets(all: Verdict[]): string {
  const amount = (value: number, unit: Verdict['unit']) =>
    `${figure(value)}${unit.startsWith('×') ? unit : ` ${unit}`}`;
  const rows = all.map(({ set, aim, goal, measured, unit, met }) => [
    set,
    aim,
    amount(goal, unit),
    amount(measured, unit),
    met ? 'met' : 'MISSED',
  ]);
  return table(['Set', 'Aim', 'Target', 'Measured', 'Verdict'], rows, 2);
}
