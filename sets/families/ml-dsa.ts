import { noOthers, oneOf, within } from '../limits.ts';
import type { Scheme } from '../record.ts';
import { nttConstants } from './ntt.ts';

/** FIPS 204, Table 1. */
type Parameters = Record<
  'k' | 'l' | 'eta' | 'tau' | 'omega' | 'lambda' | 'gamma1' | 'gamma2',
  number
>;

const Q = 8380417;
const bitLength = (largest: number) => 32 - Math.clz32(largest);

export const mlDsa = (parameters: Parameters): Scheme => ({
  source: 'ml-dsa/ml_dsa.c',
  module: 'ml-dsa',
  traits: { prehashes: true },
  parameters,
  derive() {
    const { k, l, eta, tau, omega, lambda, gamma1, gamma2, ...rest } = parameters;
    noOthers(rest);
    within({ k }, 2, 8, 2); // rows are multiplied in pairs
    within({ l }, 1, Math.min(k, 7));
    oneOf({ eta }, 2, 4);
    within({ tau }, 1, 64);
    within({ omega }, 1, 255);
    within({ lambda }, 128, 256, 16);
    oneOf({ gamma1 }, 2 ** 17, 2 ** 19);
    oneOf({ gamma2 }, (Q - 1) / 88, (Q - 1) / 32);
    const row = {
      ...{ k, l, eta, tau, omega, gamma1, gamma2 },
      c_bytes: lambda / 4,
      eta_bits: bitLength(2 * eta),
      z_bits: bitLength(2 * gamma1 - 1),
      w1_bits: bitLength((Q - 1) / (2 * gamma2) - 1),
    };
    return { constants: nttConstants(256, Q), row };
  },
});
