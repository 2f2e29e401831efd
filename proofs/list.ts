// Every proof that `npm run prove` runs. Each folder has a list of its own.
import type { Proof } from '../scripts/prove/proof.ts';
import { ARITHMETIC } from './arithmetic/list.ts';
import { DECODERS } from './decoders/list.ts';
import { EXHAUSTIVE } from './exhaustive/list.ts';
import { PACKERS } from './packers/list.ts';

export const PROOFS: Proof[] = [...DECODERS, ...ARITHMETIC, ...EXHAUSTIVE, ...PACKERS];
