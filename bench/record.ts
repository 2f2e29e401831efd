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
  'many-keys': '16 keys in turn',
  stream: 'streams',
  pool: 'pool',
  'chromium-pool': 'pool in Chromium',
  'firefox-pool': 'pool in Firefox',
  webcrypto: '/webcrypto',
  'firefox-webcrypto': '/webcrypto in Firefox',
  cli: 'lattice-sign',
  noble: '@noble/post-quantum',
  pqclean: 'pqclean (wasm)',
  liboqs: '@oqs/liboqs-js',
  'node-crypto': 'node:crypto',
  'chromium-subtle': "Chromium's crypto.subtle",
  'firefox-subtle': "Firefox's crypto.subtle",
  halves: 'the two halves in turn',
  'node-start': 'node -e 0',
  shake256: "node:crypto's SHAKE256",
} as const;
export type Subject = keyof typeof SUBJECTS;

export const CALLS = ['keygen', 'sign', 'verify'] as const;
type Single = (typeof CALLS)[number];

/** Instructions executed, without the C library's. They are not times. */
export type Counts = { [C in Single]?: { neon: number; avx2: number } };

/** Each imports a public key from such a file, and verifies. */
export const FROM_FILES = { verifyDer: 'DER', verifyPem: 'PEM', verifyJwk: 'JWK' } as const;
export type FromFile = keyof typeof FROM_FILES;
export const FILE_CALLS = Object.keys(FROM_FILES) as FromFile[];

export const IN_FLIGHT = 256;
export const BULK = { keys: 5000, signatures: 20 };

export type Call =
  // With a key object.
  | Single
  | `${'sign' | 'verify'}Batch`
  // These import the raw key on every call, or export a new one.
  | `${Single}Bytes`
  | FromFile
  // Makes a key and exports its public half, so that no work can be put off.
  | 'keygenPublic'
  // A batch with another raw key for each item.
  | 'verifyBatchBytes'
  // One batch of BULK's size, in which each item has its own copy of its raw key.
  | 'verifyBulk'
  // IN_FLIGHT callers, each of which awaits one call at a time.
  | `${'sign' | 'verify'}InFlight`
  // From a full store; and the same, with the time to fill it again.
  | 'signPresigned'
  | 'signAndRefill';
/** `sign@1000` signs 1,000 bytes. Without a length, messages have 59. */
export type Operation = Call | `${Call}@${number}`;

export const MESSAGE_BYTES = 59;
export const LONG_MESSAGE_BYTES = 8000000;
export const VERIFY_LONG = `verify@${LONG_MESSAGE_BYTES}` as const;

/** For one call, or one item of a batch. */
export interface Timing {
  seconds: number;
  /** In Ed25519 verifications by node:crypto, timed in the same rounds. */
  e: number;
  /** Half the rounds' interquartile range, over their median. Absent under four rounds. */
  spread?: number;
  /** Native builds only, by `Machine.cycleCounter`. */
  cycles?: number;
}
export type Timings = { [O in Operation]?: Timing };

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
  timings: { [S in Subject]?: Timings };
  /** Of wasm SIMD128 in Node. */
  profiles: { keygen?: Profile; sign?: Profile; verify?: Profile };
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
  /** Of Node, the C compiler, the browsers and the other packages, as far as they ran. */
  versions: Record<string, string>;
  /** `perf` counts the core's cycles, and `rdtsc` counts at the processor's nominal rate. */
  cycleCounter?: string;
}

export interface Recorded {
  command: string;
  date: string;
  machine: Machine;
  /** The median of E over the run. */
  unitSeconds: number;
  /** What was left out, and why. */
  notes: string[];
  /** Ed25519, ECDSA P-256 and RSA-2048 by node:crypto. */
  classical: Record<string, Timings>;
  /** SHAKE256 by node:crypto, of LONG_MESSAGE_BYTES. */
  shake256: Timing;
  sets: Record<string, SetRecord>;
  /** In Node, by the wall clock. */
  composites?: Record<string, SetRecord['timings']>;
  counts?: Record<string, Counts>;
}
