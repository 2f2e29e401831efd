// ECDSA: an uncompressed point, an ECPrivateKey with no public key, and signatures in strict DER.
import { contentOf, membersOf, parseDer } from '../key-files/asn1.ts';
import { ofBase64url } from '../key-files/base64.ts';
import {
  element,
  INTEGER,
  join,
  OCTET_STRING,
  objectIdentifier,
  sequence,
} from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import { sameBytes } from '../runtime/bytes.ts';
import {
  badHalf,
  type Octets,
  ofHex,
  PROBE,
  pairFrom,
  pkcs8Of,
  platform,
  rawOf,
  subtle,
  subtleLacks,
  type Traditional,
} from './traditional.ts';

/** The base points are compressed. */
const CURVES = {
  'P-256': {
    size: 32,
    hash: 'SHA-256',
    oid: '1.2.840.10045.3.1.7',
    base: '036b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296',
  },
  'P-384': {
    size: 48,
    hash: 'SHA-384',
    oid: '1.3.132.0.34',
    base: '03aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7',
  },
};

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
const PARAMETERS = 0xa0;
/** An ECPrivateKey's header, its version, and the header of its scalar. */
const SCALAR_OFFSET = 7;
const [EVEN_Y, ODD_Y, UNCOMPRESSED] = [2, 3, 4];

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

export function ecdsa(namedCurve: keyof typeof CURVES): Traditional {
  const { size, hash, oid, base } = CURVES[namedCurve];
  const name = `ECDSA ${namedCurve}`;
  const curve = objectIdentifier(oid);
  const identifier = sequence(objectIdentifier(EC_PUBLIC_KEY), curve);
  const { generate, load, sign, verify } = platform(
    name,
    { name: 'ECDSA', namedCurve },
    { name: 'ECDSA', hash },
  );
  const ecdh = platform(name, { name: 'ECDH', namedCurve });

  const ecPrivateKey = (scalar: Uint8Array) =>
    sequence(element(INTEGER, [1]), element(OCTET_STRING, scalar), element(PARAMETERS, ...curve));
  const one = ecPrivateKey(new Uint8Array(size).fill(1, -1));

  function checkForm(encoded: Octets): void {
    const expected = join(ecPrivateKey(encoded.subarray(SCALAR_OFFSET, SCALAR_OFFSET + size)));
    const fits = encoded.length === join(one).length && sameBytes(expected, encoded);
    expected.fill(0);
    if (!fits) throw badHalf(name, 'is not an ECPrivateKey with its curve and no public key');
  }

  /**
   * Firefox will not export the point of a key that came without it. But ECDH with the base point
   * gives its x, and of the two points with that x, only one verifies a signature.
   */
  async function pairOf(encoded: Octets) {
    const pkcs8 = pkcs8Of(identifier, [encoded]);
    const key = await load('pkcs8', pkcs8, 'sign');
    const algorithm = { name: 'ECDH', namedCurve };
    const point = await subtle().importKey('raw', ofHex(base), algorithm, true, []);
    const scalar = await ecdh.load('pkcs8', pkcs8, 'deriveBits');
    const x = new Uint8Array(
      await subtle().deriveBits({ name: 'ECDH', public: point }, scalar, 8 * size),
    );
    const signature = await sign(key, PROBE);
    for (const parity of [EVEN_Y, ODD_Y]) {
      const publicKey = await load('raw', [[parity], x], 'verify');
      if (!(await verify(publicKey, signature, PROBE))) continue;
      const y = ofBase64url((await subtle().exportKey('jwk', publicKey)).y as string);
      return pairFrom({ publicKey, privateKey: key }, join([[UNCOMPRESSED], x, y]), encoded);
    }
    throw new Error('Neither point verifies.');
  }

  return {
    publicBytes: 1 + 2 * size,
    privateBytes: [join(one).length],
    signatureBytes: { least: 8, most: 2 * size + 8 },

    async generate() {
      const { pair, secret } = await generate();
      const scalar = contentOf(membersOf(parseDer(secret), 4)[1], OCTET_STRING);
      const padded = join([new Uint8Array(size - scalar.length), scalar]);
      const encoded = join(ecPrivateKey(padded));
      secret.fill(0);
      padded.fill(0);
      return pairFrom(pair, await rawOf(pair.publicKey), encoded);
    },

    async importPublic(encoded) {
      if (encoded[0] !== UNCOMPRESSED) throw badHalf(name, 'is not an uncompressed point');
      const key = await load('raw', [encoded], 'verify').catch(async (error) => {
        await generate(); // some runtimes blame the data for a curve that they lack
        throw error;
      });
      return { key, encoded };
    },

    async importPrivate(encoded) {
      checkForm(encoded);
      return pairOf(encoded).catch(async (error) => {
        // A key that is known to be sound tells whose fault it is.
        await pairOf(join(one)).catch((cause) => {
          throw subtleLacks(`${name}, or its private keys without a public point`, cause);
        });
        throw badHalf(name, 'is out of range', error);
      });
    },

    sign: async (key, message) => toDer(await sign(key, message)),

    verify(key, signature, message) {
      const fixed = fromDer(signature, size);
      return fixed !== undefined && verify(key, fixed, message);
    },
  };
}
