// Loaded on first use.
import { toHex } from '@exodus/bytes/hex.js';
import { subtleFor } from '../runtime/subtle.ts';

export const fingerprintOf = async (der: Uint8Array<ArrayBuffer>) =>
  toHex(new Uint8Array(await subtleFor('Fingerprints').digest('SHA-256', der)));
