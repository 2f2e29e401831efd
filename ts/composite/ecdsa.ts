// ECDSA: an uncompressed point, an ECPrivateKey with no public key, and signatures in strict DER.
import { contentOf, membersOf, parseDer } from '../key-files/asn1.ts';
import { ofBase64url } from '../key-files/base64.ts';
import {
  BIT_STRING,
  element,
  INTEGER,
  join,
  OCTET_STRING,
  objectIdentifier,
  type Pieces,
  sequence,
} from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import { sameBytes } from '../runtime/bytes.ts';
import { notImported } from '../runtime/errors.ts';
import {
  badHalf,
  type Octets,
  ofHex,
  pairFrom,
  pkcs8Of,
  platform,
  rawOf,
  subtle,
  type Traditional,
} from './traditional.ts';

const CURVES = {
  'P-256': {
    hash: 'SHA-256',
    oid: '1.2.840.10045.3.1.7',
    order: 'ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551',
  },
  'P-384': {
    hash: 'SHA-384',
    oid: '1.3.132.0.34',
    order:
      'ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973',
  },
};

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
const [PARAMETERS, PUBLIC_KEY] = [0xa0, 0xa1];
/** An ECPrivateKey's header, its version, and the header of its scalar. */
const SCALAR_OFFSET = 7;
const UNCOMPRESSED = 4;

function toInteger(digits: Uint8Array) {
  let start = 0;
  while (start < digits.length - 1 && digits[start] === 0) start++;
  return element(INTEGER, digits[start] < 0x80 ? [] : [0], digits.subarray(start));
}

/** From crypto.subtle's r ‖ s. */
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
  const { hash, oid, order } = CURVES[namedCurve];
  const size = order.length / 2;
  const name = `ECDSA ${namedCurve}`;
  const curve = objectIdentifier(oid);
  const identifier = sequence(objectIdentifier(EC_PUBLIC_KEY), curve);
  const { generate, load, sign, verify } = platform(
    name,
    { name: 'ECDSA', namedCurve },
    { name: 'ECDSA', hash },
  );

  const ecPrivateKey = (scalar: Uint8Array, field: Pieces) =>
    sequence(element(INTEGER, [1]), element(OCTET_STRING, scalar), field);
  const encode = (scalar: Uint8Array) => join(ecPrivateKey(scalar, element(PARAMETERS, ...curve)));
  const privateBytes = encode(new Uint8Array(size)).length;

  function scalarOf(encoded: Octets): Octets {
    const scalar = encoded.subarray(SCALAR_OFFSET, SCALAR_OFFSET + size);
    const expected = encode(scalar);
    const fits = encoded.length === privateBytes && sameBytes(expected, encoded);
    expected.fill(0);
    if (!fits) throw badHalf(name, 'is not an ECPrivateKey with its curve and no public key');
    if (!isInRange(scalar, ofHex(order))) throw badHalf(name, 'is out of range');
    return scalar;
  }

  async function importPublic(encoded: Octets) {
    if (encoded[0] !== UNCOMPRESSED) throw badHalf(name, 'is not an uncompressed point');
    const key = await load('raw', [encoded], 'verify').catch(async (error) => {
      await generate(); // some runtimes blame the data for a curve that they lack
      throw error;
    });
    return { key, encoded };
  }

  /** Where crypto.subtle finds the point itself, it is faster than JavaScript, and constant-time. */
  async function importAlone(encoded: Octets) {
    const key = await load('pkcs8', pkcs8Of(identifier, [encoded]), 'sign');
    const { x, y } = await subtle().exportKey('jwk', key);
    const point = join([[UNCOMPRESSED], ofBase64url(x as string), ofBase64url(y as string)]);
    return { key, publicKey: await importPublic(point) };
  }

  /** Safari imports no key without its point, and Firefox exports none. */
  async function importWithPoint(scalar: Octets) {
    const point = (await import('./curves.ts').catch(notImported)).pointOf(namedCurve, scalar);
    const publicKey = await importPublic(join([point]));
    // Safari expects the point straight after the scalar, with no curve between them.
    const whole = ecPrivateKey(scalar, element(PUBLIC_KEY, ...element(BIT_STRING, [0], point)));
    return { key: await load('pkcs8', pkcs8Of(identifier, whole), 'sign'), publicKey };
  }

  return {
    publicBytes: 1 + 2 * size,
    privateBytes: [privateBytes],
    signatureBytes: { least: 8, most: 2 * size + 8 },
    importPublic,

    async generate() {
      const { pair, secret } = await generate();
      const scalar = contentOf(membersOf(parseDer(secret), 4)[1], OCTET_STRING);
      const padded = join([new Uint8Array(size - scalar.length), scalar]);
      const encoded = encode(padded);
      secret.fill(0);
      padded.fill(0);
      return pairFrom(pair, await rawOf(pair.publicKey), encoded);
    },

    async importPrivate(encoded) {
      const scalar = scalarOf(encoded);
      const { key, publicKey } = await importAlone(encoded).catch(() => importWithPoint(scalar));
      return { publicKey, privateKey: { key, encoded } };
    },

    sign: async (key, message) => toDer(await sign(key, message)),

    verify(key, signature, message) {
      const fixed = fromDer(signature, size);
      return fixed !== undefined && verify(key, fixed, message);
    },
  };
}
