// The second moments of many signatures, from a native build, which may have a planted fault.
import { seedOf } from '../support/sets.js';
import { buildAltered } from './altered.js';
import { findTrapdoor, range } from './model.js';
import { failing, scores } from './statistics.js';

// Each fault is a list of edits to a copy of the source.
const FAULTS = {
  none: [],
  // The paper's parameters squared are 2π times our variances.
  'as-printed': [
    ['trapdoor/perturbation.h', '-GADGET_VARIANCE / t2;', '1 / (6.2831853 * t2);'],
    ['trapdoor/perturbation.h', 's2 / t2 / t2;', '1 / t2 + 1 / (39.478418 * t2 * t2);'],
  ],
  'no-perturbation': [
    [
      'trapdoor/preimage.h',
      'if (!perturbation_sample(work.p, r_p2, source)) return false;',
      'memset(work.minus_syndrome, 0, 4 * offline_words()), memset(r_p2, 0, sizeof r_p2);',
    ],
  ],
};

/** The result gives the moments of `count` signatures by the key whose seed is all `byte`. */
export async function momentsProgram(set, fault) {
  const row = [set.n, set.k, set.w, set.units, set.singular, set.bound, set.b, set.size];
  const probe = await buildAltered(set, `${set.name}-${fault}`, 'moments.c', [
    ...FAULTS[fault],
    ['schemes/gpv/params.h', '{SET_TABLE}', `{{"${set.name}", ${set.name.length}, ${row}}}`],
  ]);
  return async (byte, count, ...way) => {
    const output = await probe(byte, count, ...way);
    const keyBytes = output.byteLength - 8 * (set.w * set.n * set.m + 1);
    const sums = new Float64Array(output, keyBytes);
    const products = range(set.w * set.n, (i) => sums.subarray(i * set.m, (i + 1) * set.m));
    return { count, products, lower: sums.at(-1), raw: new Uint8Array(output, 0, keyBytes) };
  };
}

/** The statistics that `count` signatures fail. `way` is 'presigned', or nothing. */
export async function leaks(set, fault, count, ...way) {
  const moments = await (await momentsProgram(set, fault))(1, count, ...way);
  return failing(scores(set, findTrapdoor(set, seedOf(1)), moments));
}
