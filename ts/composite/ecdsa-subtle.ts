// ECDSA by crypto.subtle. Here a private key is its scalar, and a signature is r ‖ s.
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
import { notImported } from '../runtime/errors.ts';
import {
  type Octets,
  type Operations,
  pairFrom,
  pkcs8Of,
  platform,
  rawOf,
  subtle,
} from './traditional.ts';

const HASHES = { 'P-256': 'SHA-256', 'P-384': 'SHA-384', 'P-521': 'SHA-512' };

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
export const [PARAMETERS, PUBLIC_KEY] = [0xa0, 0xa1];
export const UNCOMPRESSED = 4;

/** RFC 5915, with some of its optional fields. */
export const ecPrivateKey = (scalar: Uint8Array, ...fields: Pieces[]) =>
  sequence(element(INTEGER, [1]), element(OCTET_STRING, scalar), ...fields);

export const pointField = (point: Uint8Array) =>
  element(PUBLIC_KEY, ...element(BIT_STRING, [0], point));

export function bySubtle(
  namedCurve: keyof typeof HASHES,
  curve: Pieces,
  size: number,
): Operations<CryptoKey> {
  const identifier = sequence(objectIdentifier(EC_PUBLIC_KEY), curve);
  const { generate, load, sign, verify } = platform(
    `ECDSA ${namedCurve}`,
    { name: 'ECDSA', namedCurve },
    { name: 'ECDSA', hash: HASHES[namedCurve] },
  );

  const loadPrivate = (scalar: Octets, field: Pieces) =>
    load('pkcs8', pkcs8Of(identifier, ecPrivateKey(scalar, field)), 'sign');

  async function importPublic(encoded: Octets) {
    const key = await load('raw', [encoded], 'verify').catch(async (error) => {
      await generate(); // some runtimes blame the data for a curve that they lack
      throw error;
    });
    return { key, encoded };
  }

  /** Where crypto.subtle finds the point itself, it is faster than JavaScript, and constant-time. */
  async function importAlone(scalar: Octets) {
    const key = await loadPrivate(scalar, element(PARAMETERS, ...curve));
    const { x, y } = await subtle().exportKey('jwk', key);
    const point = join([[UNCOMPRESSED], ofBase64url(x as string), ofBase64url(y as string)]);
    return { key, publicKey: await importPublic(point) };
  }

  /** Safari imports no key without its point, and Firefox exports none. */
  async function importWithPoint(scalar: Octets) {
    const { curves } = await import('./curves/nist.ts').catch(notImported);
    const point = curves[namedCurve].getPublicKey(scalar, false);
    const publicKey = await importPublic(join([point]));
    // Safari expects the point straight after the scalar, with no curve between them.
    return { key: await loadPrivate(scalar, pointField(point)), publicKey };
  }

  return {
    importPublic,
    sign,
    verify,

    async generate() {
      const { pair, secret } = await generate();
      const scalar = contentOf(membersOf(parseDer(secret), 4)[1], OCTET_STRING);
      const padded = join([new Uint8Array(size - scalar.length), scalar]);
      secret.fill(0);
      return pairFrom(pair, await rawOf(pair.publicKey), padded);
    },

    async importPrivate(scalar) {
      const { key, publicKey } = await importAlone(scalar).catch(() => importWithPoint(scalar));
      return { publicKey, privateKey: { key, encoded: scalar } };
    },
  };
}
