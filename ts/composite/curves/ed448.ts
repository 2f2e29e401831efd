// Ed448 (RFC 8032, section 5.2), with an empty context.
import { eddsa, edwards } from '@noble/curves/abstract/edwards.js';
import { ed448 } from '@noble/curves/ed448.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { join } from '../../key-files/der.ts';
import { utf8Of } from '../../runtime/bytes.ts';
import type { Curve } from '../in-javascript.ts';
import type { Octets } from '../traditional.ts';
import { withRandomness } from './blinded.ts';

const H = (bytes: Uint8Array) => shake256(bytes, { dkLen: 114 });

/** dom4(0, ""), and then the data. */
const domain = (data: Uint8Array) => join([utf8Of('SigEd448'), [0, 0], data]);

/** Section 5.2.5, step 2. */
function prune(buffer: Uint8Array) {
  buffer[0] &= 0xfc;
  buffer[55] |= 0x80;
  buffer[56] = 0;
  return buffer as Octets;
}

export const curve: Curve = withRandomness((randomBytes) => {
  const { CURVE, Fp, Fn } = ed448.Point;
  const Point = edwards(CURVE(), { Fp, Fn, randomBytes });
  return eddsa(Point, H, { domain, adjustScalarBytes: prune, randomBytes, zip215: false });
});
