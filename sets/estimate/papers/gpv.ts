// El Bansarkhani and Buchmann (2013): Table 1, and the rules of Appendix A.1.
import { gpv } from '../../families/gpv.ts';
import { least, range } from '../numbers.ts';
import { figure, type Paper, type PaperSet } from './paper.ts';

const { floor, log, log2, PI, sqrt } = Math;

// biome-ignore format: a table
const TABLE_1: [n: number, k: number, m: number, d: number, nu: number, delta: number, lambda: string][] = [
  [128,  24, 3328,  324,  4.8e5, 1.0203, '< 75'],
  [128,  27, 3712,  346,  5.4e5, 1.0183, '< 75'],
  [256,  24, 6656,  586,  1.3e6, 1.0117, '75'],
  [256,  27, 7424,  659,  1.5e6, 1.0106, '78'],
  [284,  24, 7384,  650,  1.6e6, 1.0108, '78'],
  [284,  28, 8520,  758,  1.8e6, 1.0095, '82'],
  [384,  24, 9984,  838,  2.5e6, 1.0085, '86'],
  [384,  29, 11136, 1013, 3.0e6, 1.0072, '94'],
  [484,  24, 12584, 1057, 3.5e6, 1.0070, '95'],
  [484,  29, 15004, 1221, 4.3e6, 1.0060, '103'],
  [512,  24, 13312, 1118, 3.9e6, 1.0067, '97'],
  [512,  30, 16384, 1336, 4.8e6, 1.0055, '108'],
  [1024, 27, 29696, 2305, 1.2e7, 1.0034, '148'],
  [1024, 30, 32768, 2561, 1.3e7, 1.0031, '158'],
];

/** §4.2 and §4.3, with αq = √n. The paper gives no ε, and we take its level of 2^-100. */
function gaussianParameter(n: number, k: number): number {
  const a = sqrt(log(2 * n * (1 + 2 ** 100)) / PI);
  const s1 = ((sqrt(2 * n) + sqrt(n * k) + 4.7) * sqrt(n)) / sqrt(2 * PI);
  return sqrt(s1 ** 2 + 1) * sqrt(6) * a;
}

const NU = 'The paper does not define ν. This is twice the norm bound s·√m, with ε = 2^-100.';
const D = 'The table rounds the exponent 2n·k/d down, as the next row does.';
const LAMBDA = "The paper looks λ up in Rückert and Schneider's tables, and gives no formula.";

function column([n, k, m, d, nu, delta, claim]: (typeof TABLE_1)[number]): PaperSet {
  const columns = n * (k + 2);
  const dimension = least(1, (x) => (2 * n * k) / x <= log2(nu));
  const rounded = least(1, (x) => floor((2 * n * k) / x) <= log2(nu));
  const logDelta = (n * k) / dimension ** 2;
  const figures = [
    figure('m', m, columns, m === n * k ? 'The table has n·k here, for n·(k + 2).' : undefined),
    ...(n === 284 && k === 28
      ? [figure('log₂q', 29, k, "The column's m and d are those of 28.")]
      : []),
    figure('ν', nu, 2 * gaussianParameter(n, k) * sqrt(columns), NU),
    figure('d, given ν', d, dimension, D),
    figure('d, exponent rounded', d, rounded),
    figure('δ', delta, 2 ** logDelta),
    ...(claim.startsWith('<') ? [] : [figure('λ, bits', Number(claim), undefined, LAMBDA)]),
  ];
  const scheme = gpv({ form: 'matrix', n, k });
  return { name: `GPV-Matrix-${n}-${k}`, scheme, claim, logDelta, figures };
}

export const GPV: Paper = {
  title: 'GPV: El Bansarkhani and Buchmann (2013), Table 1',
  sets: () => TABLE_1.map(column),
  prefix: 'GPV',
  family: 'gpv',
  // A.1: q is at least 2^19, and n at least 512 in a ring and 384 in a matrix. The family has the rest.
  candidates() {
    const sets = (form: 'ring' | 'matrix', sizes: number[]) =>
      sizes
        .flatMap((n) => range(19, 30).map((k) => ({ form, n, k })))
        .sort((x, y) =>
          form === 'ring' ? x.n * x.k ** 2 - y.n * y.k ** 2 : x.n * x.k - y.n * y.k,
        );
    return [...sets('ring', [512, 1024]), ...sets('matrix', range(384, 1024, 32))].map(gpv);
  },
};
