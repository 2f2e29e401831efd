import {
  FALCON_512,
  FALCON_1024,
  FALCON_PADDED_512,
  FALCON_PADDED_1024,
} from '../generated/modules/falcon.ts';
import type { Scheme } from '../keys/keys.ts';

/** Round-3 Falcon. Its signatures have about 655 bytes. */
export const falcon512: Scheme<'Falcon-512'> = FALCON_512;
/** About 1,270 bytes. */
export const falcon1024: Scheme<'Falcon-1024'> = FALCON_1024;
/** Always 666 bytes. */
export const falconPadded512: Scheme<'Falcon-padded-512'> = FALCON_PADDED_512;
/** Always 1,280 bytes. */
export const falconPadded1024: Scheme<'Falcon-padded-1024'> = FALCON_PADDED_1024;
