// The speed charts' data, whether it was measured in the page or recorded.
import { CRATES } from '../bench/record.ts';

export const OPERATIONS = { keygen: 'Make a key', sign: 'Sign', verify: 'Verify' };
export type Operation = keyof typeof OPERATIONS;
export const operations = Object.keys(OPERATIONS) as Operation[];

export const BUILDS = [
  'wasm-simd',
  'wasm-scalar',
  'native-avx2',
  'native-neon',
  'native-scalar',
  ...CRATES,
] as const;
export type Build = (typeof BUILDS)[number];

export const ED25519 = 'Ed25519';

export interface Timing {
  /** The name of a set, or ED25519, which has no build. */
  set: string;
  build?: Build;
  operation: Operation;
  milliseconds: number;
}

/** The class of a build's points. Other people's native code shares one. */
export const seriesOf = (build: Build) => (CRATES.some((name) => name === build) ? 'peer' : build);

export const seriesIn = (timings: Timing[]) => [
  ...new Set(
    BUILDS.filter((build) => timings.some((timing) => timing.build === build)).map(seriesOf),
  ),
];
