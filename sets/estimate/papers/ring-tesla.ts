// Akleylek et al. (2016): the rules of §4.1, and the estimates of §4.2.
import { isPrime, leastModulus } from '../../families/ntt.ts';
import { largestSums, ringTesla } from '../../families/tesla.ts';
import { least, range } from '../numbers.ts';
import {
  leastWeight,
  logLeastModulus,
  maskBounds,
  wAcceptance,
  zAcceptance,
} from './bai-galbraith.ts';
import { bitsFor, decoding, orthogonalEmbedding } from './lwe-2014.ts';
import { figure, type Paper, type PaperSet, printedSet } from './paper.ts';

const { ceil, floor, log2, max } = Math;

/** L/σ such that checkE rejects "only very few" keys: 1 in 100, so 1 in 200 of each of e₁ and e₂. */
function leastRatio(n: number, omega: number): number {
  const sigma = 1000; // so large that rounding to integers does not matter
  const sums = largestSums(n, sigma, omega);
  return sums[floor(0.995 * sums.length)] / sigma;
}

/** The least d, and the bound on q. */
function derive(n: number, L: number, B: number, lambda: number) {
  const m = 2 * n;
  const d = least(floor(log2(B)) + 1, (bits) => wAcceptance(m, L, bits) >= 0.4);
  return { d, leastQ: max(2 ** logLeastModulus({ n, m, d, B, lambda }), 4 * B) };
}

const BORROWED =
  '§4.2 gives no formulas. These are those of Dagdelen et al., whose scheme it adapts.';
const TWICE =
  'The rule is a lower bound. The paper takes twice as much, which lowers the bound on q.';
const NO_RULE = 'The rule is only that very few keys fail. We take 1 in 100, in seeded trials.';

interface Printed extends Record<'acceptance' | 'publicKey' | 'secretKey' | 'signature', number> {
  /** §4.2's estimates, which it gives for one set. */
  embedding?: number;
  decoding?: number;
  why: Partial<Record<'U' | 'q' | 'acceptance', string>>;
}

function paperSet(name: string, lambda: number, table: Printed): PaperSet {
  const { scheme, printed } = printedSet(name);
  const { n, sigma, omega, L, U, B, d, q } = printed;
  const lwe = { n, m: 2 * n, q, sigma };
  const logDelta = orthogonalEmbedding(lwe);
  const mask = maskBounds(n, sigma, omega);
  const derived = derive(n, L, B, lambda);
  const prime = least(2 * n * ceil(derived.leastQ / (2 * n)) + 1, isPrime, 2 * n);
  const acceptance = zAcceptance(n, B, U) * wAcceptance(2 * n, L, d);
  const figures = [
    ...(table.embedding
      ? [figure('embedding, bits', table.embedding, bitsFor(logDelta), BORROWED)]
      : []),
    ...(table.decoding ? [figure('decoding, bits', table.decoding, decoding(lwe), BORROWED)] : []),
    figure('ω', omega, leastWeight(n, lambda)),
    figure('U', U, mask.U, table.why.U),
    figure('B', B, mask.B, TWICE),
    figure('L', L, ceil(leastRatio(n, omega) * sigma), NO_RULE),
    figure('d, given B and L', d, derived.d),
    figure('q, given B and L', q, prime, table.why.q),
    figure('acceptance', table.acceptance, acceptance, table.why.acceptance),
    figure('public key, bytes', table.publicKey, (2 * n * ceil(log2(q))) / 8),
    figure('secret key, bytes', table.secretKey, (3 * n * ceil(log2(14 * sigma))) / 8),
    figure('signature, bytes', table.signature, (n * ceil(log2(2 * B - 2 * U)) + lambda) / 8),
  ];
  return { name, scheme, claim: `${lambda}`, logDelta, figures };
}

export const RING_TESLA: Paper = {
  title: 'ring-TESLA: Akleylek et al. (2016), Table 1 and §4.2',
  sets: () => [
    paperSet('ring-TESLA-I', 80, {
      ...{ acceptance: 0.23, publicKey: 3072, secretKey: 1728, signature: 1418 },
      why: {
        U: 'The printed U breaks the rule U = 14·√ω·σ.',
        acceptance: "The paper's two formulas do not give it, with either U.",
      },
    }),
    paperSet('ring-TESLA-II', 128, {
      ...{ acceptance: 0.34, publicKey: 3328, secretKey: 1920, signature: 1488 },
      ...{ embedding: 166, decoding: 139 },
      why: { q: 'The rule is a lower bound, and the paper takes a later prime than the first.' },
    }),
  ],
  prefix: 'ring-TESLA',
  family: 'ringTesla',
  *candidates(lambda) {
    for (const n of [256, 512, 1024]) {
      const omega = leastWeight(n, lambda);
      if (!omega) continue;
      const ratio = leastRatio(n, omega);
      const moduli = new Map<number, number | undefined>(); // few bounds occur, and a search is slow
      const choices = range(4, 62).flatMap((sigma) => {
        const { U, B: leastB } = maskBounds(n, sigma, omega);
        const L = ceil(ratio * sigma);
        // A larger B can allow a smaller q, as in the paper's own sets.
        return [leastB, 2 * leastB + 1].flatMap((B) => {
          const { d, leastQ } = derive(n, L, B, lambda);
          if (!moduli.has(leastQ)) moduli.set(leastQ, leastModulus(n, leastQ));
          const q = moduli.get(leastQ);
          return q ? { n, sigma, omega, L, U: floor(U), B, d, q } : [];
        });
      });
      const bits = (q: number) => ceil(log2(q));
      choices.sort((x, y) => bits(x.q) - bits(y.q) || x.B - y.B || y.sigma - x.sigma);
      yield* choices.map(ringTesla);
    }
  },
};
