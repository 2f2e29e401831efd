// The curves of @noble/curves, made again so that they blind their scalars with our randomness.
import { type ECDSA, ecdsa, weierstrass } from '@noble/curves/abstract/weierstrass.js';
import type { CHash } from '@noble/hashes/utils.js';
import { randomBytes } from '../../runtime/random.ts';
import type { Octets } from '../traditional.ts';

/**
 * noble tries its generator once, as it makes a curve, and if that fails it never blinds. So that
 * trial gets zeros, which it drops, and from then on a generator that fails is an error.
 */
export function withRandomness<Made>(make: (randomBytes: (length?: number) => Octets) => Made) {
  let ready = false;
  const made = make((length = 32) =>
    ready ? randomBytes(16 * Math.ceil(length / 16)).subarray(0, length) : new Uint8Array(length),
  );
  ready = true;
  return made;
}

/** Either s of a signature is valid. */
export const blindedEcdsa = ({ Point }: ECDSA, hash: CHash) =>
  withRandomness((randomBytes) =>
    ecdsa(weierstrass(Point.CURVE(), { randomBytes }), hash, { randomBytes, lowS: false }),
  );
