// Güneysu, Lyubashevsky and Pöppelmann (2012), §3.4.
import { glp, glpAcceptance } from '../../families/glp.ts';
import { isPrime, leastModulus } from '../../families/ntt.ts';
import { least, logGaussianHeuristic } from '../numbers.ts';
import { figure, type Paper, type PaperSet, printedSet } from './paper.ts';

const { ceil, log2, round, sqrt } = Math;

/** "As small as possible while keeping the running time reasonable", which is 7 repetitions. */
const leastK = (n: number) => 2 ** least(6, (e) => round(1 / glpAcceptance(n, 2 ** e)) <= 7);

/** The paper's two moduli are the largest of their lengths that have an NTT. */
const largestPrime = (n: number, bits: number) => least(2 ** bits + 1 - 2 * n, isPrime, -2 * n);

/** The paper calls this standard: δ^2n is the gap between [s₁ | s₂] and a random lattice's vectors. */
function keyLogDelta(n: number, p: number): number {
  const d = 2 * n;
  return (logGaussianHeuristic(d, n * log2(p)) - log2(sqrt((d * 2) / 3))) / d;
}

const NO_FORMULA =
  'There is no formula: the paper places δ between 1.007, for 80 bits, and 1.005, for over 256.';

type Printed = Record<'delta' | 'bits' | 'signature' | 'secretKey' | 'publicKey', number>;

function paperSet(name: string, claim: string, table: Printed): PaperSet {
  const { scheme, printed } = printedSet(name);
  const { n, p } = printed;
  const k = leastK(n);
  const logDelta = keyLogDelta(n, p);
  const zBits = ceil(log2(2 * (k - 32) + 1));
  const signature = n * zBits + 2 * n + zBits * ceil((6 * (k - 32) * n) / p) + 160;
  const rounded = 'Table 1 gives the sizes only approximately.';
  const figures = [
    figure('root Hermite factor δ', table.delta, 2 ** logDelta),
    figure('strength, bits', table.bits, undefined, NO_FORMULA),
    figure('k', printed.k, k),
    figure('p, given its length', p, largestPrime(n, ceil(log2(p)))),
    figure('repetitions', 7, 1 / glpAcceptance(n, k)),
    figure('signature, bits', table.signature, signature, rounded),
    figure('secret key, bits', table.secretKey, 2 * ceil(n * log2(3)), rounded),
    figure('public key, bits', table.publicKey, ceil(n * log2(p)), rounded),
  ];
  return { name, scheme, claim, logDelta, figures };
}

export const GLP: Paper = {
  title: 'GLP: Güneysu, Lyubashevsky and Pöppelmann (2012), Table 1',
  // biome-ignore format: a table
  sets: () => [
    paperSet('GLP-I',  '100',   { delta: 1.0066, bits: 100, signature: 8950,  secretKey: 1620, publicKey: 11800 }),
    paperSet('GLP-II', '> 256', { delta: 1.0035, bits: 256, signature: 18800, secretKey: 3250, publicKey: 25000 }),
  ],
  prefix: 'GLP',
  family: 'glp',
  *candidates(lambda) {
    for (const n of [256, 512, 1024]) {
      // The paper balances √p between the key and the signature. For any p that the kernels take
      // the key is the weaker, so the least p is the best.
      const p = leastModulus(n, 0);
      // A challenge has the paper's 160 bits where n has room for them, and λ if that is more.
      const block = Math.max(Math.min(16, n / 32), 2 ** (ceil(lambda / 32) - 1));
      if (p) yield glp({ n, p, k: leastK(n), block });
    }
  },
};
