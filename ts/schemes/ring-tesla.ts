import { RING_TESLA_1024 } from '../generated/modules/ring-tesla-1024.ts';
import type { Scheme } from '../keys/keys.ts';

/** ring-TESLA, at a size of this project's choosing. */
export const ringTesla1024: Scheme<'ring-TESLA-1024'> = RING_TESLA_1024;
