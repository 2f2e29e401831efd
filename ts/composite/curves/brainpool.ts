// ECDSA on the curves of RFC 5639.
import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { brainpoolP256r1, brainpoolP384r1 } from '@noble/curves/misc.js';
import { sha256, sha384 } from '@noble/hashes/sha2.js';
import type { Curve } from '../in-javascript.ts';
import { blindedEcdsa } from './blinded.ts';

function curveOf({ Point, utils, getPublicKey, sign, verify }: ECDSA): Curve {
  return {
    Point,
    utils,
    verify,
    getPublicKey: (scalar) => getPublicKey(scalar, false),
    // RFC 6979's nonce, with fresh bytes mixed in.
    sign: (message, scalar) => sign(message, scalar, { extraEntropy: true }),
  };
}

export const curves = {
  brainpoolP256r1: curveOf(blindedEcdsa(brainpoolP256r1, sha256)),
  brainpoolP384r1: curveOf(blindedEcdsa(brainpoolP384r1, sha384)),
};
