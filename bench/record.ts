// The shape of a run: what `npm run bench -- --json` prints, and what bench/recorded.json holds.

/** What is timed: a build of this package, an interface to it, or another implementation. */
export const SUBJECTS = {
  'wasm-simd': 'wasm SIMD128',
  'wasm-scalar': 'wasm scalar',
  'native-scalar': 'native scalar',
  'native-avx2': 'native AVX2',
  'native-neon': 'native NEON',
  chromium: 'Chromium',
  firefox: 'Firefox',
  webkit: 'WebKit',
  stream: 'streams',
  webcrypto: '/webcrypto',
  sync: '/sync',
  pool: 'pool',
  'one-thread': 'one thread',
  cli: 'lattice-sign',
  'aws-lc-rs': 'aws-lc-rs',
  'libcrux-ml-dsa': 'libcrux-ml-dsa',
  'fn-dsa': 'fn-dsa',
  'pqcrypto-falcon': 'pqcrypto-falcon',
  noble: '@noble/post-quantum',
  pqclean: 'pqclean (wasm)',
  liboqs: '@oqs/liboqs-js',
  'node-crypto': 'node:crypto',
  'chromium-subtle': "Chromium's crypto.subtle",
  'firefox-subtle': "Firefox's crypto.subtle",
  'webkit-subtle': "WebKit's crypto.subtle",
  halves: 'the two halves in turn',
  'node-start': 'node -e 0',
  sha256sum: 'sha256sum',
  openssl: 'openssl dgst -shake256',
} as const;
export type Subject = keyof typeof SUBJECTS;

export const CRATES = ['aws-lc-rs', 'libcrux-ml-dsa', 'fn-dsa', 'pqcrypto-falcon'] as const;
export type Crate = (typeof CRATES)[number];
export const PACKAGES = ['noble', 'pqclean', 'liboqs'] as const;
export const BROWSERS = ['chromium', 'firefox', 'webkit'] as const;
export type BrowserName = (typeof BROWSERS)[number];

export const CALLS = ['keygen', 'sign', 'verify'] as const;
type Single = (typeof CALLS)[number];

/** Instructions executed, without the C library's. They are not times. */
export type Counts = { [C in Single]?: { neon: number; avx2: number } };

export const MESSAGE_BYTES = 59;
export const LONG_MESSAGE_BYTES = 8e6;
export const IN_FLIGHT = 256;
export const SMALL_FILES = { count: 5000, bytes: 4096 };
export const LARGE_FILES = { count: 4, bytes: 200e6 };

/** All that can be timed. Unless it says otherwise, a call has a key object and a short message. */
export const OPERATIONS = {
  keygen: 'Make a key',
  sign: 'Sign',
  verify: 'Verify',
  verifyBatch: 'Verify in a batch',
  verifyLong: 'Verify 8 MB',
  keygenBytes: 'Make and export a key',
  keygenPublic: 'Make a key, export its public half',
  signBytes: 'Import and sign',
  verifyBytes: 'Import and verify',
  verifyPem: 'Import PEM and verify',
  verifyBatchBytes: 'Verify a batch of raw keys',
  signPresigned: 'Sign from a full store',
  signAndRefill: 'Fill the store and sign',
  signInFlight: 'Sign, 256 calls at once',
  verifyInFlight: 'Verify, 256 calls at once',
  signFiles: 'Sign 5,000 files of 4 kB',
  verifyFiles: 'Verify 5,000 files of 4 kB',
  verifyLargeFiles: 'Verify 4 files of 200 MB',
} as const;
export type Operation = keyof typeof OPERATIONS;

/** What other code does in place of an operation that it lacks, in order of preference. */
export const STAND_INS: { [O in Operation]?: Operation[] } = {
  keygen: ['keygenBytes'],
  keygenBytes: ['keygen'],
  sign: ['signBytes'],
  verify: ['verifyBytes'],
  verifyBatch: ['verify', 'verifyBytes'],
  verifyBatchBytes: ['verifyBytes'],
  signInFlight: ['sign'],
  verifyInFlight: ['verify'],
  signFiles: ['verifyFiles'],
};

export const withStandIns = (operation: Operation) => [operation, ...(STAND_INS[operation] ?? [])];

/** The median of the rounds: for one call, one item of a batch, or one whole command. */
export interface Timing {
  seconds: number;
  /** Half the rounds' interquartile range, over their median. Absent under four rounds. */
  spread?: number;
  /** Our native builds only, by `Machine.cycleCounter`. */
  cycles?: number;
}
export type Timings = { [O in Operation]?: Timing };
export type BySubject = { [S in Subject]?: Timings };

/** Other code's time for an operation of ours. */
export const counterpart = (theirs: Timings | undefined, operation: Operation) =>
  withStandIns(operation)
    .map((name) => theirs?.[name])
    .find(Boolean);

export const fastestOf = (timings: BySubject, subjects: readonly Subject[], operation: Operation) =>
  subjects
    .flatMap((subject) => counterpart(timings[subject], operation) ?? [])
    .sort((a, b) => a.seconds - b.seconds)
    .at(0);

export type Kernel =
  | 'hash'
  | 'transform'
  | 'sampler'
  | 'matrix'
  | 'sparse'
  | 'rounding'
  | 'packing'
  | 'other'
  | 'JavaScript';
/** Each kernel's share of the time, from 0 to 1. */
export type Profile = { [K in Kernel]?: number };

/** A new process or worker, from the import to the first signature. */
export interface Start {
  host: 'node' | 'chromium';
  /** The start is that of another package. */
  peer?: 'noble';
  seconds: number;
  /** For a set with a large constant: where it came from, and the time until it was ready. */
  source?: 'package' | 'fetched' | 'cached' | 'derived';
  constantSeconds?: number;
  /** Node only: how far the peak of resident memory rose. */
  peakBytes?: number;
}

export interface SetRecord {
  /** It is one of `schemes`. */
  main: boolean;
  timings: BySubject;
  /** Of wasm SIMD128 in Node. */
  profiles: { [O in Operation]?: Profile };
  starts: Start[];
  /** What a page loads to sign with the set: minified, gzipped, with the wasm, without constants. */
  bundleBytes?: number;
}

export const nativeVector = ({ timings }: Pick<SetRecord, 'timings'>) =>
  timings['native-avx2'] ?? timings['native-neon'];

export const startOf = ({ starts }: SetRecord, host: Start['host'], peer?: Start['peer']) =>
  starts.find((start) => start.host === host && start.peer === peer);

export interface Machine {
  cpu: string;
  cores: number;
  os: string;
  /** Of Node, the compilers, the browsers and the other code, as far as they ran. */
  versions: Record<string, string>;
  /** `perf` counts the core's cycles, and `rdtsc` counts at the processor's nominal rate. */
  cycleCounter?: string;
}

export interface Recorded {
  command: string;
  date: string;
  machine: Machine;
  /** What was left out, and why. */
  notes: string[];
  /** Ed25519, ECDSA P-256 and RSA-2048 by node:crypto. */
  classical: Record<string, Timings>;
  sets: Record<string, SetRecord>;
  /** In Node, by the wall clock. */
  composites: Record<string, BySubject>;
}
