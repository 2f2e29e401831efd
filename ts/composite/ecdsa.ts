// ECDSA: an uncompressed point, an ECPrivateKey with no public key, and signatures in strict DER.
import { contentOf, membersOf, parseDer, tryParsing } from '../key-files/asn1.ts';
import {
  element,
  INTEGER,
  join,
  objectIdentifier,
  type Pieces,
  sequence,
} from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import { sameBytes } from '../runtime/bytes.ts';
import {
  bySubtle,
  ecPrivateKey,
  PARAMETERS,
  PUBLIC_KEY,
  pointField,
  UNCOMPRESSED,
} from './ecdsa-subtle.ts';
import { inJavaScript } from './in-javascript.ts';
import {
  badHalf,
  compressedPoint,
  isCompressed,
  type Octets,
  type Operations,
  ofHex,
  type Traditional,
  type TraditionalPair,
} from './traditional.ts';

const CURVES = {
  'P-256': {
    oid: '1.2.840.10045.3.1.7',
    order: 'ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551',
  },
  'P-384': {
    oid: '1.3.132.0.34',
    order:
      'ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973',
  },
  'P-521': {
    oid: '1.3.132.0.35',
    order:
      '01fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409',
  },
  brainpoolP256r1: {
    oid: '1.3.36.3.3.2.8.1.1.7',
    order: 'a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7',
  },
  brainpoolP384r1: {
    oid: '1.3.36.3.3.2.8.1.1.11',
    order:
      '8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc3103b883202e9046565',
  },
};

/** An ECPrivateKey's header, its version, and the header of its scalar. */
const SCALAR_OFFSET = 7;

function toInteger(digits: Uint8Array) {
  let start = 0;
  while (start < digits.length - 1 && digits[start] === 0) start++;
  return element(INTEGER, digits[start] < 0x80 ? [] : [0], digits.subarray(start));
}

/** From r ‖ s. */
function toDer(fixed: Uint8Array): Octets {
  const size = fixed.length / 2;
  return join(sequence(toInteger(fixed.subarray(0, size)), toInteger(fixed.subarray(size))));
}

/** The digits of an INTEGER, if it is positive and in its shortest form. */
function digitsOf(integer: Element | undefined): Uint8Array | undefined {
  const content = contentOf(integer, INTEGER);
  if (content[0] === 0) return content[1] >= 0x80 ? content.subarray(1) : undefined;
  return content[0] < 0x80 ? content : undefined;
}

/** Undefined for anything but strict DER. */
function fromDer(der: Uint8Array, size: number): Octets | undefined {
  try {
    const [r, s] = membersOf(parseDer(der), 2).map(digitsOf);
    if (!r || !s || r.length > size || s.length > size) return undefined;
    const fixed = new Uint8Array(2 * size);
    fixed.set(r, size - r.length);
    fixed.set(s, 2 * size - s.length);
    return fixed;
  } catch {
    return undefined;
  }
}

/** Whether 0 < scalar < order, with no branch on the scalar. Not every runtime checks this. */
function isInRange(scalar: Uint8Array, order: Uint8Array): boolean {
  let [borrow, bits] = [0, 0];
  for (let i = scalar.length - 1; i >= 0; i--) {
    borrow = (scalar[i] - order[i] - borrow) >>> 31;
    bits |= scalar[i];
  }
  return (borrow & (-bits >>> 31)) === 1;
}

export function ecdsa(namedCurve: keyof typeof CURVES): Traditional {
  const { oid, order } = CURVES[namedCurve];
  const size = order.length / 2;
  const name = `ECDSA ${namedCurve}`;
  const curve = objectIdentifier(oid);
  const operations: Operations =
    namedCurve === 'brainpoolP256r1' || namedCurve === 'brainpoolP384r1'
      ? inJavaScript(name, async () => (await import('./curves/brainpool.ts')).curves[namedCurve])
      : bySubtle(namedCurve, curve, size);

  const curveField = element(PARAMETERS, ...curve);
  const encode = (scalar: Uint8Array, ...more: Pieces[]) =>
    join(ecPrivateKey(scalar, curveField, ...more));
  const scalarIn = (encoded: Octets) => encoded.subarray(SCALAR_OFFSET, SCALAR_OFFSET + size);
  const publicBytes = 1 + 2 * size;
  const privateBytes = [[], pointField(new Uint8Array(publicBytes))].map(
    (field) => encode(new Uint8Array(size), field).length,
  );
  // Only the order's first byte decides how long r and s can be.
  const longest = toDer(new Uint8Array(2 * size).fill(Number.parseInt(order.slice(0, 2), 16)));

  /** The RFC has the curve and no point. Other software adds the point, or leaves out the curve. */
  function decode(encoded: Octets) {
    const [, secret, ...fields] = tryParsing(parseDer, encoded)?.members ?? [];
    const scalar = secret?.content;
    const point = fields.find(({ tag }) => tag === PUBLIC_KEY)?.members[0]?.content.subarray(1);
    const notOurs = () => badHalf(name, 'is not an ECPrivateKey with its curve');
    if (scalar?.length !== size) throw notOurs();
    const named = fields[0]?.tag === PARAMETERS ? curveField : [];
    const expected = join(ecPrivateKey(scalar, named, point ? pointField(point) : []));
    const fits = sameBytes(expected, encoded);
    expected.fill(0);
    if (!fits) throw notOurs();
    if (point && isCompressed(point)) throw compressedPoint();
    if (!isInRange(scalar, ofHex(order))) throw badHalf(name, 'is out of range');
    return { scalar, point };
  }

  /** Moves the scalar into an ECPrivateKey. */
  function encodePair({ publicKey, privateKey }: TraditionalPair): TraditionalPair {
    const encoded = encode(privateKey.encoded);
    privateKey.encoded.fill(0);
    return { publicKey, privateKey: { key: privateKey.key, encoded } };
  }

  return {
    publicBytes,
    compressedBytes: 1 + size,
    privateBytes,
    signatureBytes: { least: 8, most: longest.length },

    generate: async () => encodePair(await operations.generate()),

    async importPrivate(encoded) {
      const { scalar, point } = decode(encoded);
      const pair = await operations.importPrivate(scalar);
      if (!point || sameBytes(point, pair.publicKey.encoded)) return encodePair(pair);
      throw badHalf(name, 'has a point that does not follow from its scalar');
    },

    async importPublic(encoded) {
      if (encoded[0] !== UNCOMPRESSED) throw badHalf(name, 'is not an uncompressed point');
      return operations.importPublic(encoded);
    },

    sign: async ({ key, encoded }, message) =>
      toDer(await operations.sign({ key, encoded: scalarIn(encoded) }, message)),

    verify(key, signature, message) {
      const fixed = fromDer(signature, size);
      return fixed !== undefined && operations.verify(key, fixed, message);
    },
  };
}
