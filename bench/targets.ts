// What this package aims at, and how a run stands against that.
import { RECORDS } from '../sets/records.ts';
import {
  CALLS,
  FILE_CALLS,
  FROM_FILES,
  IN_FLIGHT,
  type Operation,
  type Recorded,
  type SetRecord,
  SUBJECTS,
  type Subject,
  startOf,
  VERIFY_LONG,
} from './record.ts';

/** In E, for wasm SIMD128 in Node. */
export const SPEED_TARGETS: Record<string, { [O in Operation]?: number }> = {
  'ML-DSA-65': {
    ...{ keygen: 0.55, sign: 0.8, verifyBatch: 0.1 },
    ...{
      verifyBytes: 0.48,
      verifyDer: 0.55,
      verifyPem: 0.6,
      verifyJwk: 0.6,
      verifyBatchBytes: 0.45,
    },
  },
  'Falcon-512': { keygen: 60, sign: 0.9, verify: 0.06 },
  'Falcon-1024': { keygen: 180, sign: 1.8, verify: 0.115 },
  'GLP-I': { keygen: 0.1, sign: 0.35, verify: 0.031 },
  'ring-TESLA-II': { keygen: 0.6, sign: 0.16, verify: 0.045 },
  'BG-532': { keygen: 300, sign: 1.55, verify: 0.5, verifyBatch: 0.43 },
  'GPV-Ring-1024-27': { keygen: 19, sign: 11, verify: 1 },
  'GPV-Matrix-1024-27': { keygen: 100000, sign: 290, verify: 145 },
};

/** pq-crystals' AVX2 code, in E on an Ice Lake Xeon. It is not timed here. */
const CRYSTALS: typeof SPEED_TARGETS = {
  'ML-DSA-65': { keygenBytes: 0.36, signBytes: 1.05, verifyBytes: 0.36 },
};
const PEAK_MEGABYTES: Record<string, number> = { 'BG-912': 40, 'GPV-Matrix-1024-27': 450 };
/** The speed-up from a full store, by the scheme's C file. */
const PRESIGNING: Record<string, number> = {
  'glp/glp.c': 3,
  'tesla/ring.c': 2,
  'tesla/matrix.c': 8,
  'gpv/ring.c': 4,
  'gpv/matrix.c': 2,
};
const AGAINST_SUBTLE: [Operation, what: string, goal: number][] = [
  ['keygen', 'keygen', 1.5],
  ['keygenPublic', 'keygen and export', 1.5],
  ['sign', 'sign', 3],
  ['verify', 'verify', 4],
  ['verifyBytes', 'import and verify', 1.5],
];
/** How many times as fast as node:crypto's SHAKE256 a set should hash a long message. */
const HASHING: Record<string, number> = {
  'GLP-1024': 1.7,
  'ring-TESLA-1024': 1.7,
  'ML-DSA-44': 0.85,
  'ML-DSA-65': 0.85,
  'ML-DSA-87': 0.85,
};
const QUICK_TO_START = Object.keys(HASHING);
const LIGHT_ON_A_PAGE = [
  ...QUICK_TO_START,
  'Falcon-512',
  'Falcon-1024',
  'Falcon-padded-512',
  'Falcon-padded-1024',
];
/** The set that most programs use. */
const USUAL_SET = 'ML-DSA-65';

export interface Verdict {
  set: string;
  aim: string;
  /** `×` is a speed-up, and must reach the goal. Anything else must not pass it. */
  unit: '×' | '× as long' | '× as many' | 'E' | 'ms' | 'kB' | 'MB';
  goal: number;
  measured: number;
  met: boolean;
}

type Judge = (
  aim: string,
  measured: number | undefined,
  goal: number,
  unit?: Verdict['unit'],
) => void;

/** What was not measured comes out as NaN, and gets no verdict. */
function judging(set: string, aims: (judge: Judge) => void): Verdict[] {
  const verdicts: Verdict[] = [];
  aims((aim, measured, goal, unit = '×') => {
    if (measured === undefined || !Number.isFinite(measured)) return;
    const met = unit === '×' ? measured >= goal : measured <= goal;
    verdicts.push({ set, aim, unit, goal, measured, met });
  });
  return verdicts;
}

const readerOf = (record: Pick<SetRecord, 'timings'>) => (subject: Subject, operation: Operation) =>
  record.timings[subject]?.[operation]?.e ?? NaN;

function presigning(set: string, record: SetRecord, judge: Judge): void {
  const ours = (operation: Operation) => readerOf(record)('wasm-simd', operation);
  const source = RECORDS.find(({ name }) => name === set)?.scheme.source;
  const goal = source && PRESIGNING[source];
  if (!goal) return;
  judge('sign from a full store, against sign', ours('sign') / ours('signPresigned'), goal);
  judge('fill and sign, against sign', ours('signAndRefill') / ours('sign'), 1.2, '× as long');
}

function browsers(record: SetRecord, judge: Judge): void {
  const e = readerOf(record);
  for (const browser of ['chromium', 'firefox'] as const) {
    for (const [operation, what, goal] of AGAINST_SUBTLE) {
      const gain = e(`${browser}-subtle`, operation) / e(browser, operation);
      judge(`${what} in ${SUBJECTS[browser]}, against crypto.subtle`, gain, goal);
    }
  }
}

/** The calls that real programs make. */
function interfaces(record: SetRecord, judge: Judge): void {
  const e = readerOf(record);
  const ours = (operation: Operation) => e('wasm-simd', operation);
  for (const call of FILE_CALLS) {
    const aim = `import and verify from ${FROM_FILES[call]}, against raw bytes`;
    judge(aim, ours(call) / ours('verifyBytes'), 1.25, '× as long');
  }
  for (const [call, goal] of [
    ['sign', 1.6],
    ['verify', 1.2],
  ] as const) {
    const aim = `${IN_FLIGHT} pool.${call} calls in flight, against one thread`;
    judge(aim, ours(call) / e('pool', `${call}InFlight`), goal);
  }
  const manyKeys = ours('verifyBatchBytes') / e('pool', 'verifyBatchBytes');
  judge('a batch of raw keys on two workers, against one thread', manyKeys, 1.7);
  const command = e('cli', 'verify') / e('node-start', 'verify');
  judge('lattice-sign verify, against node -e 0', command, 1.5, '× as long');
  const start = (peer?: 'noble') => startOf(record, 'node', peer)?.seconds ?? NaN;
  judge('import to first signature, against noble', start('noble') / start(), 2);
}

function kernels(set: string, record: SetRecord, judge: Judge): void {
  const e = readerOf(record);
  const ours = (operation: Operation) => e('wasm-simd', operation);
  for (const [operation, goal] of Object.entries(SPEED_TARGETS[set] ?? {})) {
    judge(operation, ours(operation as Operation), goal as number, 'E');
  }
  for (const call of CALLS) {
    const bytes = `${call}Bytes` as const;
    const peers = (['noble', 'pqclean', 'liboqs'] as const).map((peer) => e(peer, bytes));
    judge(
      `${call} from bytes, against the fastest npm package`,
      Math.min(...peers) / ours(bytes),
      2,
    );
    const crystals = CRYSTALS[set]?.[bytes];
    if (crystals) {
      judge(
        `native AVX2 ${call} from bytes, level with pq-crystals`,
        e('native-avx2', bytes),
        crystals,
        'E',
      );
    }
    if (call === 'keygen') continue;
    judge(
      `${call}, against the fastest npm package`,
      Math.min(...peers) / ours(call),
      call === 'sign' ? 4 : 7,
    );
  }

  const start = startOf(record, 'node');
  if (set in PEAK_MEGABYTES)
    judge('peak memory', (start?.peakBytes ?? NaN) / 1e6, PEAK_MEGABYTES[set], 'MB');
  if (QUICK_TO_START.includes(set)) {
    judge('import to first signature', (start?.seconds ?? NaN) * 1000, 15, 'ms');
  }
  if (set in HASHING) {
    const hashing = ours(VERIFY_LONG) - ours('verify');
    judge(
      "long messages, against node:crypto's SHAKE256",
      e('shake256', VERIFY_LONG) / hashing,
      HASHING[set],
    );
  }
  if (LIGHT_ON_A_PAGE.includes(set)) {
    judge('page weight', (record.bundleBytes ?? NaN) / 1000, 25, 'kB');
  }
  if (!record.main) return;

  for (const call of ['sign', 'verify'] as const) {
    judge(`native AVX2 ${call}, against wasm`, ours(call) / e('native-avx2', call), 1.5);
  }
  judge('signBatch on two workers, against one thread', ours('sign') / e('pool', 'signBatch'), 1.7);
  judge(
    'verifyBatch on two workers, against one thread',
    ours('verifyBatch') / e('pool', 'verifyBatch'),
    1.7,
  );
}

export const countVerdicts = (counts: Recorded['counts'] = {}): Verdict[] =>
  Object.entries(counts).flatMap(([set, calls]) =>
    judging(set, (judge) => {
      for (const [call, { neon, avx2 }] of Object.entries(calls)) {
        judge(`instructions to ${call} on NEON, against AVX2`, neon / avx2, 2, '× as many');
      }
    }),
  );

const compositeVerdicts = (composites: Recorded['composites'] = {}): Verdict[] =>
  Object.entries(composites).flatMap(([set, timings]) =>
    judging(set, (judge) => {
      const e = readerOf({ timings });
      for (const call of ['sign', 'verify'] as const) {
        const cost = e('wasm-simd', call) / e('halves', call);
        judge(`${call}, against its two halves in turn`, cost, 1.2, '× as long');
      }
    }),
  );

export const verdicts = (run: Recorded): Verdict[] => [
  ...Object.entries(run.sets).flatMap(([set, record]) =>
    judging(set, (judge) => {
      kernels(set, record, judge);
      presigning(set, record, judge);
      browsers(record, judge);
      if (set === USUAL_SET) interfaces(record, judge);
    }),
  ),
  ...compositeVerdicts(run.composites),
  ...countVerdicts(run.counts),
];
