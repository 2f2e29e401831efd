// For a crypto.subtle that cannot find a private key's point.
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { blindedEcdsa } from './blinded.ts';

export const curves = {
  'P-256': blindedEcdsa(p256, sha256),
  'P-384': blindedEcdsa(p384, sha384),
  'P-521': blindedEcdsa(p521, sha512),
};
