import { PAPER_SETS } from '../generated/paper-sets.ts';
import { byName } from '../keys/scheme.ts';

export type { Inspection } from '../keys/types.ts';
export { inspectSigning } from './inspect.ts';

/** For reproducing the papers. Most of these sets are too weak for anything else. */
export const paperSchemes = byName(PAPER_SETS);
