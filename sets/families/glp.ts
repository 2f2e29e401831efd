import { boundedForgery, dual, primal } from '../estimate/attacks.ts';
import { attemptsFor, limit, noOthers, powerOfTwo } from '../limits.ts';
import type { Scheme } from '../record.ts';
import { nttConstants } from './ntt.ts';

type Parameters = {
  n: number;
  p: number;
  /** The coefficients of y are uniform on [−k, k]. */
  k: number;
  /** The challenge has one ±1 in each of 32 blocks this long. */
  block: number;
  /** Fig. 1, which hashes all of a·y1 + y2 and sends z2 whole. The default is Fig. 2. */
  basic?: boolean;
};

/** The chance that z₁ and z₂ are both short enough: the paper's footnote 7. */
export const glpAcceptance = (n: number, k: number) => (1 - 64 / (2 * k + 1)) ** (2 * n);

/** Güneysu, Lyubashevsky and Pöppelmann (2012). */
export const glp = (parameters: Parameters): Scheme => ({
  source: 'glp/glp.c',
  traits: { lazyKeys: 'all' },
  parameters,
  derive() {
    const { n, p, k, block, basic = false, ...rest } = parameters;
    noOthers(rest);
    limit(typeof basic === 'boolean', 'basic must be true or false');
    const ring = nttConstants(n, p, 'p');
    // A mask is drawn from 25 bits at most, and a hint tells at most four of eight buckets apart.
    powerOfTwo({ k }, 2 ** 10, Math.min(2 ** 19, 2 ** Math.floor(Math.log2(p / 16))));
    powerOfTwo({ block }, 2, n / 32);
    const acceptance = glpAcceptance(n, k);
    const constants = {
      ...ring,
      LOG_K: Math.log2(k),
      LOG_BLOCK: Math.log2(block),
      COMPRESSED: basic ? 0 : 1,
      MAX_ATTEMPTS: attemptsFor(acceptance, 1280, 'raise k'),
      ATTEMPTS_PER_UNIT: 2,
    };
    const zBits = constants.LOG_K + 1;
    const challengeBits = 32 * (constants.LOG_BLOCK + 1);
    const sizes = {
      publicKey: (n * Math.ceil(Math.log2(p))) / 8,
      signature: (challengeBits + n * (zBits + (basic ? zBits : 2))) / 8,
    };
    return { constants, acceptance, sizes, challengeBits };
  },
  attacks() {
    const { n, p, k, basic } = parameters;
    const key = { n, m: n, q: p, sigma: Math.sqrt(2 / 3) }; // uniform on −1, 0 and 1
    const z1 = { count: n, bound: k - 32 };
    // A hint moves a coefficient by up to k − 32, into a high part that reaches as far again.
    const z2 = { count: n, bound: (basic ? 1 : 2) * (k - 32) };
    return [primal(key), dual(key), boundedForgery(n, p, [z1, z2])];
  },
});
