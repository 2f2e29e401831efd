// What holds each time round the long loops. CBMC unrolls every loop that is not listed here.

interface Invariant {
  /** The function, and which of its loops, counted from 1. */
  within: string;
  loop: number;
  /** A part of the module's path, where several schemes have a function of that name. */
  only?: string;
  /** All that the loop may write. */
  changes: string;
  /** C without macros, and with CBMC's built-ins less their prefix. */
  holds: string[];
  /** A pointer that the loop moves and uses, and a fixed one into the same object. */
  follows?: [string, string];
}

/** For a power of two. A mask costs the solver much less than a remainder does. */
const multipleOf = (step: string, value: string) => `((${value}) & ((${step}) - 1)) == 0`;

/** That `pointer` is so many bytes on from where it started. */
const past = (pointer: string, bytes: string) => [
  `same_object(${pointer}, loop_entry(${pointer}))`,
  `offset_of(${pointer}) == offset_of(loop_entry(${pointer})) + ${bytes}`,
];

/** That `pointer` has gone from `start` towards `end`, in steps of so many bytes. */
const between = (start: string, pointer: string, end: string, step: string) => [
  `same_object(${pointer}, ${start})`,
  `offset_of(${start}) <= offset_of(${pointer}) && offset_of(${pointer}) <= offset_of(${end})`,
  multipleOf(step, `offset_of(${pointer}) - offset_of(${start})`),
];

const forAll = (i: string, count: string, condition: string) =>
  `forall { size_t ${i}; (${i} < ${count}) ==> (${condition}) }`;

const positionsBelow = (n: string) => `any_term >= c->weight || c->position[any_term] < ${n}`;

/** For an EACH_VEC(i, …). */
const eachVec = (within: string, loop: number, changes: string, only?: string): Invariant => ({
  within,
  loop,
  only,
  changes: `i, ${changes}`,
  holds: [multipleOf('LANES32', 'i')],
});

export const INVARIANTS: Invariant[] = [
  {
    within: 'unpack_fields',
    loop: 1,
    changes: 'i, bytes, object_whole(out)',
    holds: [
      multipleOf('GROUP', 'i'),
      'i <= gathered',
      ...past('bytes', '(uint32_t)(i >> 3 & 1023) * (width & 31)'),
    ],
  },
  {
    within: 'unpack_fields',
    loop: 3,
    changes: 'i, bit, object_whole(out)',
    holds: [
      'gathered <= i && i <= count',
      'bit == (uint32_t)((i - gathered) & 8191) * (width & 31)',
    ],
  },
  {
    within: 'vector_within',
    loop: 2,
    changes: 'values, object_whole(least), object_whole(most)',
    holds: between('loop_entry(values)', 'values', 'end', '8 * sizeof *values'),
  },
  { within: 'equal', loop: 1, changes: 'i, bits', holds: [multipleOf('4', 'i')] },
  { within: 'challenge_coefficients', loop: 1, changes: 't, object_whole(out)', holds: ['1'] },

  // ML-DSA
  { within: 'hints_decode', loop: 2, changes: 'index', holds: ['first <= index && index <= end'] },
  { within: 'hints_decode', loop: 3, changes: 'index', holds: ['1'] },
  {
    within: 'round_use_hints',
    only: 'ml-dsa',
    loop: 2,
    changes: 'index, object_whole(high)',
    holds: ['1'],
  },
  {
    within: 'sample_in_ball',
    loop: 1,
    follows: ['block', 's.state'],
    changes: 'i, next, block, signs, s, *c, object_whole(term_at)',
    holds: [
      'N - set.tau <= i && i <= N && c->weight == i - (N - set.tau)',
      'next <= RATE_256 && block == (const uint8_t *)s.state',
      forAll('k', 'N', 'term_at[k] <= MAX_WEIGHT'),
      positionsBelow('N'),
    ],
  },
  {
    within: 'keep_candidates',
    loop: 1,
    changes:
      'missing, object_whole(blocks), object_whole(kept), object_whole(polys), object_whole(all)',
    holds: ['1'],
  },
  {
    within: 'keep_candidates',
    loop: 2,
    changes: 'j, missing, object_whole(kept), object_whole(polys)',
    holds: ['1'],
  },

  // Falcon
  { within: 'reverse_bytes', loop: 1, changes: 'i, object_whole(out)', holds: ['1'] },
  { within: 'read_fields', loop: 1, changes: 'j, object_whole(out)', holds: ['1'] },
  {
    within: 'decompress',
    loop: 1,
    follows: ['next', 'parts'],
    changes: 'next, left, object_whole(parts)',
    holds: [
      ...between('parts', 'next', 'end', '2'),
      '0 <= left && left <= 8 * size - (next != parts)',
    ],
  },
  { within: 'decompress', loop: 3, changes: 'i, rest', holds: ['i <= left >> 3'] },
  eachVec('decompress', 4, 'faults, object_whole(s)'),
  {
    within: 'hash_to_points',
    loop: 3,
    changes: 'missing, object_whole(kept), object_whole(s), object_whole(c)',
    holds: ['1'],
  },
  {
    within: 'hash_to_points',
    loop: 4,
    changes: 'j, missing, object_whole(kept), object_whole(c)',
    holds: ['missing < 1 << MAX_BATCH'],
  },

  // GLP
  eachVec('round_use_hints', 1, 'least_room, object_whole(high)', 'glp'),

  // ring-TESLA and Bai–Galbraith
  {
    within: 'sample_challenge',
    loop: 1,
    changes: 'i, source, *c, object_whole(words), object_whole(taken)',
    holds: ['c->weight <= weight', positionsBelow('n')],
  },
  {
    within: 'scheme_verify',
    only: 'tesla',
    loop: 1,
    changes: 'slot, decoded, object_whole(slots), object_whole(z), object_whole(c)',
    holds: [
      'decoded <= slot && slot <= BATCH',
      forAll('k', 'BATCH', 'k >= decoded || slots[k] < BATCH && c[k].weight == OMEGA'),
      forAll('j', 'BATCH', 'j >= decoded || any_term >= OMEGA || c[j].position[any_term] < N'),
    ],
  },
  eachVec('round_high_parts', 1, 'object_whole(high)', 'tesla'),
  {
    within: 'add_columns',
    loop: 2,
    changes: 't, terms, object_whole(starts), object_whole(matrix)',
    holds: [
      'terms <= t && t <= OMEGA',
      forAll('k', 'OMEGA', 'k >= terms || starts[k] <= (N - 1) * M'),
    ],
  },
  {
    within: 'add_columns',
    loop: 3,
    changes: 't, addend, object_whole(sum)',
    holds: ['addend == sum'],
  },
  {
    within: 'sparse_sum',
    loop: 1,
    changes: 'i, object_whole(out)',
    holds: [multipleOf('SPARSE_VECS * LANES32', 'i')],
  },
  {
    within: 'import_public',
    only: 'tesla/matrix',
    loop: 1,
    changes: 'column, object_whole(public_key.t), object_whole(abi.input)',
    holds: ['1'],
  },

  // GPV
  eachVec('expand_residues', 1, 'object_whole(out)'),
  {
    within: 'scheme_verify',
    only: 'gpv',
    loop: 1,
    changes: 'slot, kept, object_whole(slots), object_whole(norms), object_whole(gpv.vectors)',
    holds: ['kept <= slot && slot <= count', forAll('k', 'BATCH', 'k >= kept || slots[k] < BATCH')],
  },
  {
    within: 'scheme_verify',
    only: 'gpv',
    loop: 2,
    changes: 'j, valid, object_whole(first)',
    holds: ['1'],
  },
  eachVec('scheme_verify', 3, 'object_whole(first)', 'gpv'),
  {
    within: 'run_stages',
    loop: 2,
    changes: 'progress',
    holds: ['progress.stage >= count || progress.unit < stages[progress.stage].units'],
  },
  {
    within: 'rice_places',
    loop: 1,
    follows: ['places', 'end'],
    changes: 'at, places, here, object_whole(places)',
    holds: [
      ...between('loop_entry(places)', 'places', 'end', 'sizeof *places'),
      multipleOf('4', 'at'),
    ],
  },
  {
    within: 'rice_places',
    loop: 2,
    follows: ['places', 'end'],
    changes: 'bit, places, here, object_whole(end)',
    holds: [
      multipleOf('LANES32', 'bit'),
      'bit <= 32',
      ...between('loop_entry(places)', 'places', 'end', 'sizeof *places'),
      '__builtin_popcount(word & ~(uint64_t)0 << bit) <= (offset_of(end) - offset_of(places)) >> 2',
    ],
  },
  {
    within: 'import_row',
    loop: 1,
    changes:
      'block, object_whole(entries), object_whole(gpv.public_key->hash), object_whole(form_part)',
    holds: ['1'],
  },
  {
    within: 'rice_decode',
    loop: 1,
    changes: 'done, highest, object_whole(low_parts), object_whole(values)',
    holds: [multipleOf('RICE_PIECE', 'done')],
  },
  eachVec('rice_decode', 2, 'highest, object_whole(values)'),
];

/**
 * A short loop within one of those must be unrolled first. CBMC numbers a function's loops from 0,
 * in the order in which they end, and checks that each is over after so many tests.
 */
export const UNROLLED = [
  'unpack_fields.0:5',
  'vector_within.1:5',
  'sponges_squeeze_blocks.0:2',
  'decompress.0:6',
  'hash_to_points.0:26',
  'hash_to_points.1:9',
  'is_code.0:17',
  'sparse_sum.0:9',
  'sparse_sum.1:9',
  'sparse_sum.2:6',
  'sparse_sum.3:9',
  'add_widened.0:2',
];
