import { BAI_GALBRAITH } from './bai-galbraith.ts';
import { GLP } from './glp.ts';
import { GPV } from './gpv.ts';
import type { Paper } from './paper.ts';
import { RING_TESLA } from './ring-tesla.ts';

/** By the name that `--find` takes. */
export const PAPERS = new Map<string, Paper>([
  ['glp', GLP],
  ['bai-galbraith', BAI_GALBRAITH],
  ['ring-tesla', RING_TESLA],
  ['gpv', GPV],
]);
