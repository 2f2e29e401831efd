// Curve arithmetic that crypto.subtle may lack. It is loaded only where it is needed.
import { p256, p384 } from '@noble/curves/nist.js';

const CURVES = { 'P-256': p256, 'P-384': p384 };

/** The public point, uncompressed. */
export const pointOf = (name: keyof typeof CURVES, scalar: Uint8Array): Uint8Array =>
  CURVES[name].getPublicKey(scalar, false);
