import { BG_912 } from '../generated/modules/bg-912.ts';
import type { Scheme } from '../keys/keys.ts';

/** Bai and Galbraith's scheme, at a size of this project's choosing. */
export const bg912: Scheme<'BG-912'> = BG_912;
