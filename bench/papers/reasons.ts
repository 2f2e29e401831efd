// Why a size or a rate of ours is not its paper's.
import type { SIZED } from '../quoted.ts';

export type Topic = (typeof SIZED)[number] | 'acceptance' | 'key acceptance';

const REASONS: [sets: RegExp, Topic, why: string][] = [
  [
    /./,
    'private key',
    'Private keys: ours is a seed, from which the secrets that the papers store are derived.',
  ],
  [
    /^GLP-I$/,
    'public key',
    "GLP-I's public key: t takes 23 bits a coefficient, and the 2013 software stores 24.",
  ],
  [
    /^GLP-II$/,
    'public key',
    "GLP-II's public key: the paper's figure is our 24,576 bits, rounded.",
  ],
  [
    /^GLP-/,
    'signature',
    "GLP's signatures: our hints always fit 2 bits, where the papers add room to send a few coefficients of z₂ whole.",
  ],
  [
    /^ring-TESLA-/,
    'signature',
    "ring-TESLA's signatures: our c has 256 bits, and Table 1 counts 80 or 128; Table 2's size is that of 256 bits and 3 bytes a coefficient.",
  ],
  [
    /^GPV-/,
    'public key',
    "GPV's public keys: the paper counts k + 1 blocks, and we send a 32-byte seed in place of Ā.",
  ],
  [
    /^GPV-/,
    'signature',
    "GPV's signatures: the paper counts all n(k + 2) coordinates; we leave out the n that a verifier can compute, and Rice-code the rest.",
  ],
  [
    /^GLP-/,
    'acceptance',
    'GLP: (1 − 64/(2k + 1))^2n is 0.135, or 1 in 7.4, which the paper rounds to 7.',
  ],
  [
    /^BG-532$/,
    'acceptance',
    "BG-532: the paper's parameters give 0.523 for its 0.51, and our added test near ±q/2 keeps 0.993, so 0.326 in all.",
  ],
  [
    /^ring-TESLA-I$/,
    'acceptance',
    "ring-TESLA-I: the paper's own two formulas give 0.785 × 0.451 = 0.354, not its 0.23; our added test near ±q/2, without which some signatures fail, keeps 0.82 of those, so 0.29.",
  ],
  [
    /^ring-TESLA-II$/,
    'acceptance',
    "ring-TESLA-II: the paper's formulas give 0.345, for q/2^d = 4.76 rounding boundaries; there are 4, and our added test near ±q/2 makes 5, so 0.334.",
  ],
  [
    /^ring-TESLA-I$/,
    'key acceptance',
    "ring-TESLA-I: the paper's checkE adds the largest entries with their signs, which passes about half; only their magnitudes bound e·c, so we add those. Our key generation redraws just the row that fails.",
  ],
];

export const reasonFor = (set: string, topic: Topic) =>
  REASONS.find(([sets, about]) => about === topic && sets.test(set))?.[2];
