// Loaded on first use.
import { hex } from '@scure/base';
import { subtleFor } from '../runtime/subtle.ts';

export const fingerprintOf = async (der: Uint8Array<ArrayBuffer>) =>
  hex.encode(new Uint8Array(await subtleFor('Fingerprints').digest('SHA-256', der)));
