// Which proofs harness.c has, and how CBMC is run on it.
import type { Place } from '../../scripts/modules.ts';
import type { Harness } from '../../scripts/prove/cbmc.ts';
import { annotate } from './annotate.ts';
import { UNROLLED } from './invariants.ts';

/** The package's two builds, and the bytes of a vector in each. */
export const BUILDS = { simd: 16, scalar: 8 };

interface Entry {
  /** The sets to prove it for. One is enough if the contract is the same for all that use it. */
  sets: RegExp;
  /** Its C is the same in both builds. */
  noVectors?: boolean;
  /** Other functions that keep their bodies, though they have stubs. */
  real?: string[];
  pass?: string[];
  flags?: string[];
}

/** The first two start at the exports. Each of the others is a kernel that has a contract. */
export const ENTRIES: Record<string, Entry> = {
  calls: { sets: /./ },
  finish_deferred: { sets: /ML-DSA-87|Falcon-1024/, noVectors: true },

  unpack_fields: { sets: /ML-DSA-44/, real: ['pack_setup'] },
  vector_within: { sets: /ML-DSA-44/ },
  equal: { sets: /ML-DSA-44/, noVectors: true },
  uniform_accept: { sets: /ML-DSA-44|Falcon-512/, real: ['pack_setup'] },
  challenge_coefficients: { sets: /ML-DSA-44/, noVectors: true },

  hints_decode: { sets: /ML-DSA/, noVectors: true },
  // It adds to values that these proofs leave arbitrary. The sum is no part of any address.
  round_use_hints: { sets: /ML-DSA/, noVectors: true, flags: ['--no-signed-overflow-check'] },
  sample_in_ball: { sets: /ML-DSA-44/, noVectors: true },
  recover_w1: { sets: /ML-DSA/ },
  keep_candidates: { sets: /ML-DSA-44/ },

  reverse_bytes: { sets: /Falcon-512/ },
  decompress: { sets: /Falcon/, flags: ['--arrays-uf-always'] },
  keep_block: { sets: /Falcon-512/ },
  hash_to_points: { sets: /Falcon-\d/, noVectors: true },

  challenge_of: { sets: /GLP/, noVectors: true },
  sample_challenge: { sets: /TESLA|BG/ },
  sparse_sum: { sets: /BG/ },
  sparse_subtract_t: { sets: /BG/ },

  rice_places: { sets: /GPV-(Ring|Matrix)-128-24/ },
  rice_decode: { sets: /GPV-(Ring|Matrix)-128-24/ },
  run_stages: {
    sets: /GPV-Ring-128-24/,
    noVectors: true,
    pass: [
      '--restrict-function-pointer',
      'run_stages.function_pointer_call.1/first_stage,second_stage',
    ],
  },
};

function requireProofs(source: string): string {
  for (const [, name = ''] of source.matchAll(/\bprove_(\w+)/g)) {
    if (!ENTRIES[name]) throw new Error(`${name} has a contract, but is not in ENTRIES.`);
  }
  return source;
}

export function harnessOf({ module, index }: Place, entry: string, width: number): Harness {
  const { real = [], pass, flags = [] } = ENTRIES[entry];
  // CBMC unrolls a loop this far unless it plainly ends sooner, and fails if that is not enough.
  const unwind = entry === 'calls' && /tesla|gpv/.test(module.source) ? 10 : 70;
  return {
    file: 'decoders/harness.c',
    entry: `prove_${entry}`,
    module: module.name,
    defines: [
      `SOURCE="../../wasm-src/${module.source}"`,
      `SET_INDEX=${index}`,
      'LATTICE_BACKEND="../../proofs/decoders/backend.h"',
      `VEC_BYTES=${width}`,
    ],
    annotate: (source) => annotate(requireProofs(source), module.source, [entry, ...real]),
    passes: [
      ...(pass ? [pass] : []),
      ['--drop-unused-functions', '--unwindset', UNROLLED.join(), '--unwinding-assertions'],
      ['--apply-loop-contracts'],
    ],
    flags: [
      ...['--unwind', `${unwind}`, '--unwindset', 'strlen.0:25', '--object-bits', '12'],
      // These only save time.
      ...['--slice-formula', '--no-sat-preprocessor', '--max-field-sensitivity-array-size', '16'],
      ...flags,
    ],
  };
}
