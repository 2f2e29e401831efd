import { onceIf } from '../estimate/attacks.ts';
import { limit, noOthers, oneOf } from '../limits.ts';
import type { Scheme } from '../record.ts';

/** Table 3.3 of Falcon's specification. */
type Parameters = Record<'n' | 'sigma' | 'sigmaMin' | 'normBound', number> & {
  /** Every signature has the table's sbytelen. */
  padded?: true;
};

const Q = 12289;

export const falcon = (parameters: Parameters): Scheme => ({
  source: 'falcon/falcon.c',
  module: 'falcon',
  generatesApart: true,
  encoding: 'falcon',
  lacks: ['context', 'seed', 'deterministic'],
  traits: {
    lazyKeys: 'public',
    ...(!parameters.padded && { shortestSignature: 41 + (9 * parameters.n) / 8 }),
  },
  parameters,
  derive() {
    const { n, sigma, sigmaMin, normBound, padded, ...rest } = parameters;
    noOthers(rest);
    oneOf({ n }, 512, 1024);
    const near = (a: number, b: number) => Math.abs(a / b - 1) < 1e-7;
    limit(sigmaMin >= 1.27 && sigmaMin <= 1.32, 'sigmaMin must be from 1.27 to 1.32');
    limit(near(sigma, sigmaMin * 1.17 * Math.sqrt(Q)), 'sigma must be 1.17·√q·sigmaMin');
    limit(near(normBound, 2 * n * (1.1 * sigma) ** 2), 'normBound must be 2n·(1.1·sigma)²');
    const [sbytelen, longest] = n === 512 ? [666, 752] : [1280, 1462];
    const row = {
      ...{ n, sigma, sigma_min: sigmaMin, norm_bound: normBound, sbytelen },
      signature_bytes: padded ? sbytelen : longest,
      fg_bits: n === 512 ? 6 : 5,
    };
    return { constants: { Q }, row, acceptance: 1 };
  },
  /** The specification's (2.3) and (2.4). */
  attacks() {
    const { n, normBound } = parameters;
    const { E, PI, sqrt } = Math;
    const sigmaFg = 1.17 * sqrt(Q / (2 * n));
    const length = (b: number, exponent: number) => (b / (2 * PI * E)) ** exponent * sqrt(Q);
    return [
      { name: 'primal', logRuns: (b) => onceIf(sqrt(0.75 * b) * sigmaFg <= length(b, 1 - n / b)) },
      { name: 'forgery', logRuns: (b) => onceIf(length(b, n / b) <= sqrt(normBound)) },
    ];
  },
});
