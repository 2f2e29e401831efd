import { boundedForgery, dual, primal } from '../estimate/attacks.ts';
import { limit, noOthers, oneOf, within } from '../limits.ts';
import type { Scheme } from '../record.ts';
import { nttConstants } from './ntt.ts';

/** FIPS 204, Table 1. */
type Parameters = Record<
  'k' | 'l' | 'eta' | 'tau' | 'omega' | 'lambda' | 'gamma1' | 'gamma2',
  number
>;

const Q = 8380417;
const bitLength = (largest: number) => 32 - Math.clz32(largest);

/** Of an attempt's hints, taken as a Poisson count: the chance that there are at most ω. */
function hintsFit({ k, tau, omega, gamma2 }: Parameters): number {
  // An entry of c·t0 is about normal, and crosses a boundary in proportion to its size.
  const mean = (256 * k * Math.sqrt(((2 / Math.PI) * tau) / 12) * 2 ** 13) / (2 * gamma2);
  let [term, sum] = [Math.exp(-mean), 0];
  for (let count = 1; count <= omega + 1; term *= mean / count++) sum += term;
  return sum;
}

export const mlDsa = (parameters: Parameters): Scheme => ({
  source: 'ml-dsa/ml_dsa.c',
  module: 'ml-dsa',
  traits: { lazyKeys: 'all', refusesNoKey: true, prehashes: true },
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
    const short = Math.exp(-256 * tau * eta * (l / gamma1 + k / gamma2));
    const acceptance = short * hintsFit(parameters);
    // The C makes 1,024 attempts, which then run out with probability under 2^-256.
    limit(
      acceptance >= 0.16,
      `an attempt at signing must succeed 16 times in 100, not ${(100 * acceptance).toPrecision(2)}: ${short < 0.2 ? 'lower tau·eta, or raise gamma1 or gamma2' : 'raise omega'}`,
    );
    const row = {
      ...{ k, l, eta, tau, omega, gamma1, gamma2 },
      c_bytes: lambda / 4,
      eta_bits: bitLength(2 * eta),
      z_bits: bitLength(2 * gamma1 - 1),
      w1_bits: bitLength((Q - 1) / (2 * gamma2) - 1),
    };
    return { constants: nttConstants(256, Q), row, acceptance };
  },
  attacks() {
    const { k, l, eta, tau, gamma1, gamma2 } = parameters;
    const key = { n: 256 * l, m: 256 * k, q: Q, sigma: Math.sqrt((eta * (eta + 1)) / 3) };
    // Dilithium's ζ, for a new message. c·t₀ adds up to τ·2^12, and c is among the unknowns.
    const bound = Math.max(gamma1, 2 * gamma2 + 1 + tau * 2 ** 12);
    const forgery = boundedForgery(256 * k, Q, [
      { count: 256 * (l + 1), bound },
      { count: 256 * k, bound },
    ]);
    return [primal(key), { ...dual(key), uncounted: true }, forgery];
  },
});
