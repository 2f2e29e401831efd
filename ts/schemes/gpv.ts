import { GPV_MATRIX_1024_27 } from '../generated/modules/gpv-matrix.ts';
import { GPV_RING_1024_27 } from '../generated/modules/gpv-ring.ts';
import type { Scheme } from '../keys/keys.ts';

/** GPV with a Micciancio–Peikert trapdoor over a ring. */
export const gpvRing1024: Scheme<'GPV-Ring-1024-27'> = GPV_RING_1024_27;
/** The same over unstructured matrices. A key takes seconds to make, and hundreds of megabytes. */
export const gpvMatrix1024: Scheme<'GPV-Matrix-1024-27'> = GPV_MATRIX_1024_27;
