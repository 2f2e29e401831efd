// RSASSA-PSS at 3,072 bits, with the keys of RFC 8017. RFC 10073 lets the exponent be 65537 alone,
// which gives public keys one length.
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

const NAME = 'RSA-PSS';
const MODULUS_BYTES = 384;
const EXPONENT = [1, 0, 1];
const RSA_ENCRYPTION = '1.2.840.113549.1.1.1';

/** A private key's integers lose their leading zeros. Fewer than one key in 2^64 is shorter. */
const [SHORTEST_PRIVATE, LONGEST_PRIVATE] = [1754, 1770];

/** The integers of an RSAPublicKey or RSAPrivateKey. */
function integersOf(der: Octets, count: number, structure: string): Element[] {
  try {
    const members = membersOf(parseDer(der), count);
    for (let i = 0; i < count; i++) contentOf(members[i], INTEGER);
    return members;
  } catch {
    throw badHalf(NAME, `is not an ${structure} in DER`);
  }
}

function rsaPublicKey({ content: n }: Element, { content: e }: Element): Octets {
  if (n.length !== MODULUS_BYTES + 1 || n[0] !== 0 || n[1] < 0x80 || n[MODULUS_BYTES] % 2 === 0) {
    throw badHalf(NAME, 'has no odd modulus of 3072 bits');
  }
  if (!sameBytes(e, EXPONENT)) throw badHalf(NAME, 'has another exponent than 65537');
  return join(sequence(element(INTEGER, n), element(INTEGER, e)));
}

function publicPartOf(privateKey: Octets): Octets {
  const [version, n, e] = integersOf(privateKey, 9, 'RSAPrivateKey of two primes');
  if (countOf(version) !== 0) throw badHalf(NAME, 'is not of version 0');
  return rsaPublicKey(n, e);
}

export function rsa3072(): Traditional {
  const identifier = sequence(objectIdentifier(RSA_ENCRYPTION), element(NULL));
  const { generate, load, sign, verify } = platform(
    NAME,
    { name: NAME, hash: 'SHA-256' },
    { name: NAME, saltLength: 32 },
  );

  async function importPublic(encoded: Octets) {
    const [n, e] = integersOf(encoded, 2, 'RSAPublicKey');
    const spki = sequence(identifier, element(BIT_STRING, [0], rsaPublicKey(n, e)));
    return { key: await load('spki', spki, 'verify'), encoded };
  }

  return {
    publicBytes: MODULUS_BYTES + 14,
    privateBytes: Array.from(
      { length: LONGEST_PRIVATE - SHORTEST_PRIVATE + 1 },
      (_, i) => SHORTEST_PRIVATE + i,
    ),
    signatureBytes: { least: MODULUS_BYTES, most: MODULUS_BYTES },
    importPublic,
    sign,
    verify,

    async generate() {
      const size = { modulusLength: 8 * MODULUS_BYTES, publicExponent: Uint8Array.from(EXPONENT) };
      const { pair, secret } = await generate(size);
      return pairFrom(pair, publicPartOf(secret), secret);
    },

    async importPrivate(encoded) {
      const publicKey = await importPublic(publicPartOf(encoded));
      const key = await load('pkcs8', pkcs8Of(identifier, [encoded]), 'sign');
      // Not every runtime checks that the integers belong together.
      const signature = await sign(key, PROBE).catch(() => undefined);
      if (!signature || !(await verify(publicKey.key, signature, PROBE))) {
        throw badHalf(NAME, 'makes signatures that its own public key refuses');
      }
      return { publicKey, privateKey: { key, encoded } };
    },
  };
}
