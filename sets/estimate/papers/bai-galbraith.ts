// Dagdelen et al. (2014): the rules of Table 1 and §4.3, and the estimates of Table 2.
import { isPrime } from '../../families/ntt.ts';
import { baiGalbraith, logChallenges } from '../../families/tesla.ts';
import { least, range } from '../numbers.ts';
import { bitsFor, decoding, orthogonalEmbedding, standardEmbedding } from './lwe-2014.ts';
import { figure, type Paper, type PaperSet, printedSet } from './paper.ts';

const { ceil, floor, log2, max, sqrt } = Math;

/** The least weight with 2^ω·C(n, ω) ≥ 2^λ challenges, if there is one. */
export const leastWeight = (n: number, lambda: number) =>
  range(1, n / 2).find((omega) => logChallenges(n, omega) >= lambda);

/** U, and the least B: a real number, and then one less than a power of two. */
export function maskBounds(n: number, sigma: number, omega: number) {
  const U = 14 * sigma * sqrt(omega);
  const leastB = U * (n - 1);
  return { U, leastB, B: 2 ** ceil(log2(leastB + 1)) - 1 };
}

/** log₂ of the least q that the security proof allows. We take κ, which is not given, to be λ. */
export const logLeastModulus = (given: Record<'n' | 'm' | 'd' | 'B' | 'lambda', number>) =>
  ((given.d + 1) * given.m + given.lambda - given.n * log2(2 * given.B)) / (given.m - given.n);

export const zAcceptance = (n: number, B: number, U: number) =>
  ((2 * (B - U) + 1) / (2 * B + 1)) ** n;

export const wAcceptance = (m: number, L: number, d: number) => max(0, 1 - (2 * L) / 2 ** d) ** m;

/** The paper fixes the size of q, and takes the least m that allows it, as in its Fig. 2. */
const Q = least(2 ** 29, isPrime, -1);

/** The other parameters, if some multiple of `step` will do for m. */
function derive(n: number, sigma: number, omega: number, lambda: number, step: number) {
  const { U, leastB, B } = maskBounds(n, sigma, omega);
  let d = 1;
  for (let m = step * (floor(n / step) + 1); m <= 4 * n; m += step) {
    d = least(d, (bits) => wAcceptance(m, 7 * omega * sigma, bits) >= 1 / 3);
    if (logLeastModulus({ n, m, d, B: leastB, lambda }) <= log2(Q)) {
      return { n, m, sigma, omega, L: 3 * omega * sigma, U: floor(U), B, d, q: Q };
    }
  }
}

/** (3), where D bounds each entry of the forger's vector. `stretch` multiplies D. */
function sisLogDelta({ n, m, q, B, d, omega }: Record<string, number>, stretch: number): number {
  const E = 2 ** ((m * log2(q) + 132) / (m + n)) / 2;
  const D = max(2 * B, 2 ** (d - 1)) + 2 * E * omega;
  return (log2(D * stretch) - (m / (m + n)) * log2(q)) / (n + m + 1);
}

const GAP = 'The printed figure needs a gap 2.5 times that of the formula, as if τ counted twice.';
const NORM = '(3) takes D, which bounds one entry, for a length. The next row mends that.';
const DECODING =
  'Appendix A gives the method, but not the δ or the numbers of planes. These are our own best.';

function paperSet(): PaperSet {
  const { scheme, printed } = printedSet('BG-532');
  const { n, m, q, sigma, omega, B, U, L, d } = printed;
  const lwe = { n, m, q, sigma };
  const [standard, orthogonal] = [standardEmbedding(lwe), orthogonalEmbedding(lwe)];
  const derived = derive(n, sigma, omega, 128, 4);
  const MiB = 2 ** 23;
  const figures = [
    figure('decoding, bits', 271, decoding(lwe), DECODING),
    figure('embedding [2], δ', 1.0048, 2 ** standard, GAP),
    figure('embedding [2], bits', 192, bitsFor(standard), GAP),
    figure('embedding [6], δ', 1.0059, 2 ** orthogonal),
    figure('embedding [6], bits', 130, bitsFor(orthogonal)),
    figure('SIS, bits', 159, bitsFor(sisLogDelta(printed, 1)), NORM),
    figure('SIS with D·√(m + n), bits', 159, bitsFor(sisLogDelta(printed, sqrt(m + n)))),
    figure('ω', omega, leastWeight(n, 128)),
    ...(['m', 'd', 'B', 'U', 'L'] as const).map((x) => figure(x, printed[x], derived?.[x])),
    figure('q, given its length', q, Q),
    figure(
      'acceptance of z',
      0.51,
      zAcceptance(n, B, U),
      'This has the exponent n, as z has n entries. §4.3 has m, which gives 0.36.',
    ),
    figure('acceptance of w', 0.628, wAcceptance(m, L, d)),
    figure('acceptance of w, L = 7ωσ', 0.337, wAcceptance(m, 7 * omega * sigma, d)),
    figure('public key, MiB', 1.54, (m * n * ceil(log2(q))) / MiB),
    figure('secret key, MiB', 0.87, ((n + m) * n * ceil(log2(14 * sigma))) / MiB),
    figure('signature, bits', 11960, n * ceil(log2(2 * B)) + 256),
  ];
  return { name: 'BG-532', scheme, claim: '128', logDelta: orthogonal, figures };
}

export const BAI_GALBRAITH: Paper = {
  title: 'Bai–Galbraith: Dagdelen et al. (2014), Tables 1 and 2',
  sets: () => [paperSet()],
  prefix: 'BG',
  family: 'baiGalbraith',
  candidates: (lambda) =>
    range(128, 1024, 4)
      .flatMap((n) => {
        const omega = leastWeight(n, lambda);
        // The paper's m is a multiple of 4, and our kernels' of 8.
        return omega
          ? range(4, 62).flatMap((sigma) => derive(n, sigma, omega, lambda, 8) ?? [])
          : [];
      })
      .sort((x, y) => x.m * x.n - y.m * y.n || x.B - y.B || y.sigma - x.sigma)
      .map(baiGalbraith),
};
