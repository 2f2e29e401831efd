import { PAPER_SETS } from '../generated/paper-sets.ts';
import { byName } from '../keys/scheme.ts';

export { inspectSigning } from '../engine/inspect.ts';
export type { Inspection } from '../keys/types.ts';

/** For reproducing the papers. Most of these sets are too weak for anything else. */
export const paperSchemes = byName(PAPER_SETS);
