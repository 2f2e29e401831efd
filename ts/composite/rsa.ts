// RSA's two signatures, with the keys of RFC 8017. RFC 10073 lets the exponent be 65537 alone, which
// gives public keys one length.
import { contentOf, countOf, membersOf, parseDer } from '../key-files/asn1.ts';
import {
  BIT_STRING,
  element,
  INTEGER,
  join,
  NULL,
  objectIdentifier,
  sequence,
} from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import { sameBytes } from '../runtime/bytes.ts';
import {
  badHalf,
  type Octets,
  PROBE,
  pairFrom,
  pkcs8Of,
  platform,
  type Traditional,
} from './traditional.ts';

const EXPONENT = [1, 0, 1];
const RSA_ENCRYPTION = '1.2.840.113549.1.1.1';

/** By the bits of the modulus: RFC 10073's hash and salt, and the longest private key. */
const SIZES = {
  2048: { hash: 'SHA-256', saltLength: 32, longest: 1194 },
  3072: { hash: 'SHA-256', saltLength: 32, longest: 1770 },
  4096: { hash: 'SHA-384', saltLength: 48, longest: 2351 },
};
const PADDINGS = { PSS: 'RSA-PSS', PKCS15: 'RSASSA-PKCS1-v1_5' };

/** A private key's integers lose their leading zeros. Fewer than one key in 2^64 loses more bytes. */
const MOST_LOST = 16;

export function rsa(
  bits: keyof typeof SIZES,
  padding: keyof typeof PADDINGS,
): Traditional<CryptoKey> {
  const { hash, saltLength, longest } = SIZES[bits];
  const name = PADDINGS[padding];
  const size = bits / 8;
  const identifier = sequence(objectIdentifier(RSA_ENCRYPTION), element(NULL));
  const { generate, load, sign, verify } = platform(
    name,
    { name, hash },
    padding === 'PSS' ? { name, saltLength } : { name },
  );

  /** The integers of an RSAPublicKey or RSAPrivateKey. */
  function integersOf(der: Octets, count: number, structure: string): Element[] {
    try {
      const members = membersOf(parseDer(der), count);
      for (let i = 0; i < count; i++) contentOf(members[i], INTEGER);
      return members;
    } catch {
      throw badHalf(name, `is not an ${structure} in DER`);
    }
  }

  function rsaPublicKey({ content: n }: Element, { content: e }: Element): Octets {
    if (n.length !== size + 1 || n[0] !== 0 || n[1] < 0x80 || n[size] % 2 === 0) {
      throw badHalf(name, `has no odd modulus of ${bits} bits`);
    }
    if (!sameBytes(e, EXPONENT)) throw badHalf(name, 'has another exponent than 65537');
    return join(sequence(element(INTEGER, n), element(INTEGER, e)));
  }

  function publicPartOf(privateKey: Octets): Octets {
    const [version, n, e] = integersOf(privateKey, 9, 'RSAPrivateKey of two primes');
    if (countOf(version) !== 0) throw badHalf(name, 'is not of version 0');
    return rsaPublicKey(n, e);
  }

  async function importPublic(encoded: Octets) {
    const [n, e] = integersOf(encoded, 2, 'RSAPublicKey');
    const spki = sequence(identifier, element(BIT_STRING, [0], rsaPublicKey(n, e)));
    return { key: await load('spki', spki, 'verify'), encoded };
  }

  return {
    publicBytes: size + 14,
    privateBytes: Array.from({ length: MOST_LOST + 1 }, (_, i) => longest - MOST_LOST + i),
    signatureBytes: { least: size, most: size },
    importPublic,
    sign,
    verify,

    async generate() {
      const publicExponent = Uint8Array.from(EXPONENT);
      const { pair, secret } = await generate({ modulusLength: bits, publicExponent });
      return pairFrom(pair, publicPartOf(secret), secret);
    },

    async importPrivate(encoded) {
      const publicKey = await importPublic(publicPartOf(encoded));
      const key = await load('pkcs8', pkcs8Of(identifier, [encoded]), 'sign');
      const privateKey = { key, encoded };
      // Not every runtime checks that the integers belong together.
      const signature = await sign(privateKey, PROBE).catch((error) => {
        if (error?.code === 'UNSUPPORTED') throw error;
      });
      if (!signature || !(await verify(publicKey, signature, PROBE))) {
        throw badHalf(name, 'makes signatures that its own public key refuses');
      }
      return { publicKey, privateKey };
    },
  };
}
