// Stands between the package and its wasm instances, to learn which secrets pass through them.

import { readLayout } from '../../ts/engine/binding.ts';
import {
  JOB_EXPORT_PRIVATE,
  JOB_GENERATE,
  JOB_IMPORT_PRIVATE,
  JOB_MAKE_SALT,
} from '../../ts/generated/abi.ts';
import { watchInstances } from '../support/instances.js';
import { search } from './search.js';

const PIECE_BYTES = 32;
const PIECES = 24;

/** Copies of evenly spread pieces of a secret, less those that are mostly zeros. */
function piecesOf(secret) {
  const stride = Math.max(PIECE_BYTES, Math.floor(secret.length / PIECES));
  const count = Math.floor(secret.length / stride);
  return Array.from({ length: count }, (_, i) =>
    Buffer.from(secret.subarray(i * stride, i * stride + PIECE_BYTES)),
  ).filter((piece) => piece.filter(Boolean).length > PIECE_BYTES / 2);
}

/** ρ and tr, in an expanded key's first 128 bytes, are public. */
const secretPartOf = (expanded) => expanded.subarray(128);

export const spy = {
  /** The instances that have handled a secret since `forget`. */
  memories: new Set(),
  secrets: new Map(),
  /** If set, stands in for each call that handles a secret: `(call, memory) => status`. */
  around: undefined,

  forget() {
    this.memories.clear();
    this.secrets.clear();
    this.around = undefined;
  },

  /** The kinds of secret that some instance's memory still holds. */
  found(secrets = this.secrets) {
    const found = [...this.memories].flatMap(({ buffer }) => search(buffer, secrets.values()));
    return [...new Set(found.map(({ kind }) => kind))].sort();
  },
};

function note(kind, pieces) {
  for (const piece of pieces) spy.secrets.set(piece.toString('hex'), { kind, piece });
}

/** Their padding holds whatever was on the stack, which here is paint. */
export const noteUnits = (store) =>
  note(
    'unit',
    piecesOf(store).filter((piece) => new Set(piece).size > 8),
  );

watchInstances().alter = (wasm) => {
  const watch = (call) => {
    spy.memories.add(wasm.memory);
    const { seed, encodedPrivate: expanded, privateKey } = readLayout(wasm);
    const halves = [seed.subarray(0, 16), seed.subarray(16)].filter((half) => half.some(Boolean));
    note(
      'seed or fresh bytes',
      halves.map((half) => Buffer.from(half)),
    );
    note('expanded key', piecesOf(secretPartOf(expanded)));
    const status = spy.around ? spy.around(call, wasm.memory) : call();
    note('expanded key', piecesOf(secretPartOf(expanded)));
    // A large key takes thousands of slices, and what an aborted one has made is in its first.
    if (status <= 0 || spy.secrets.size < 4 * PIECES) note('prepared key', piecesOf(privateKey));
    return status;
  };
  const secretJobs = [JOB_GENERATE, JOB_IMPORT_PRIVATE, JOB_EXPORT_PRIVATE, JOB_MAKE_SALT];
  return {
    run: (job, step) =>
      secretJobs.includes(job) ? watch(() => wasm.run(job, step)) : wasm.run(job, step),
    sign: (hedged) => watch(() => wasm.sign(hedged)),
    presign: (...args) => watch(() => wasm.presign(...args)),
    sign_presigned: () => watch(() => wasm.sign_presigned()),
  };
};
