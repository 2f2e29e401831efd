import { cbmc } from '../../scripts/prove/cbmc.ts';
import { eva } from '../../scripts/prove/eva.ts';
import { proof, proofsOf } from '../../scripts/prove/named.ts';
import { distinct, FALCON, ML_DSA, type ProvedSet, WITH_NTT } from '../sets.ts';
import { FAULTS } from './faults.ts';

const TRANSFORM = ['ntt', 'ntt_inverse', 'ntt_prepare', 'ntt_of_values', 'ntt_dot'];
const PRODUCTS = [
  'matrix_factors',
  'matrix_multiply',
  'prepare_private',
  'sparse_add_cs1',
  'sparse_subtract_cs2',
  'sparse_ct0',
];

/** Eva would keep the state at each of their steps, which nothing reads. */
const FORGET = ['outer_layer', 'inner_layer', 'any_factors', ...TRANSFORM].join(',');

const callsOf = (functions: string[]) =>
  `CALLS='${functions.map((name) => `call_${name}()`).join(';')}'`;

const transform = (module: string, terms: number, functions: string[]) =>
  eva({
    file: 'arithmetic/transform.c',
    entry: 'prove',
    module,
    defines: [`TERMS=${terms}`, callsOf(functions)],
    byContract: ['reduce_roughly', 'factor_of'], // see exhaustive/modulus.c
    flags: ['-eva-no-results-function', FORGET],
  });

const products = ({ module, index }: ProvedSet, name: string) =>
  eva({
    file: 'arithmetic/ml_dsa.c',
    entry: 'prove',
    module,
    defines: [`INDEX=${index}`, callsOf([name])],
    byContract: ['ntt', 'ntt_inverse', 'ntt_prepare', 'ntt_dot'],
    flags: ['-eva-slevel-function', 'matrix_factors:200'], // keeps its branches apart
  });

const LONGEST_ROW = Math.max(...ML_DSA.map(({ parameters }) => parameters.l + 1));
const MOST_NORM_BOUND = Math.max(...FALCON.map(({ parameters }) => parameters.norm_bound));

export const ARITHMETIC = proofsOf('arithmetic', FAULTS, [
  ...TRANSFORM.map((name) => proof(`ml-dsa/${name}`, transform('ml-dsa', LONGEST_ROW, [name]))),
  ...ML_DSA.flatMap((set) =>
    PRODUCTS.map((name) => proof(`${set.name}/${name}`, products(set, name))),
  ),
  ...distinct(WITH_NTT, 'N', 'Q', 'ALPHA')
    .filter(({ module }) => module !== 'ml-dsa')
    .map(({ module }) => proof(`${module}/transform`, transform(module, 2, TRANSFORM))),
  proof(
    'falcon/norm',
    cbmc({
      file: 'arithmetic/norm.c',
      entry: 'prove_norm',
      defines: [`MOST_NORM_BOUND=${MOST_NORM_BOUND}`],
      flags: ['--object-bits', '12'],
    }),
  ),
]);
