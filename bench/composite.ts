// The composite sets, which have no wasm of their own and so are not in the catalog.
import { compositeSchemes } from 'lattice-signatures/composite';
import type { Environment } from './environment.ts';
import { type Operation, type Subject, VERIFY_LONG } from './record.ts';
import { openWorker } from './runners/workers.ts';
import type { Contender } from './subjects.ts';

export const COMPOSITES = Object.keys(compositeSchemes);

/** The sets that a word of the command line names: `composite`, or the start of their names. */
export const compositesMatching = (word: string) =>
  COMPOSITES.filter(
    (name) => /^composite$/i.test(word) || name.toLowerCase().startsWith(word.toLowerCase()),
  );

export function compositeContenders(set: string, env: Environment, quick: boolean): Contender[] {
  const inNode = (subject: Subject, implementation: string, operations: Operation[]) => ({
    subject,
    operations,
    // Most of a call is a wait, so its JavaScript takes long to be optimised.
    weight: 8,
    open: () => openWorker(env.nodeWorker(), implementation, set),
  });
  const short: Operation[] = ['sign', 'verify'];
  return [
    inNode('wasm-simd', 'composite', quick ? short : [...short, 'keygen', VERIFY_LONG]),
    inNode('halves', 'composite-halves', short),
    ...(quick ? [] : [inNode('stream', 'composite-stream', [VERIFY_LONG])]),
  ];
}
