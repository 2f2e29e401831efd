import { GLP_1024 } from '../generated/modules/glp-1024.ts';
import type { Scheme } from '../keys/keys.ts';

/** Güneysu, Lyubashevsky and Pöppelmann's scheme, at a size of this project's choosing. */
export const glp1024: Scheme<'GLP-1024'> = GLP_1024;
