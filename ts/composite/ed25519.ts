// Ed25519: keys and signatures as in RFC 8032, which reach crypto.subtle as in RFC 8410.
import { contentOf, parseDer } from '../key-files/asn1.ts';
import { ofBase64url } from '../key-files/base64.ts';
import { element, OCTET_STRING, objectIdentifier, sequence } from '../key-files/der.ts';
import {
  badHalf,
  type Octets,
  pairFrom,
  pkcs8Of,
  platform,
  rawOf,
  subtle,
  type Traditional,
} from './traditional.ts';

const KEY_BYTES = 32;

export function ed25519(): Traditional {
  const name = 'Ed25519';
  const identifier = sequence(objectIdentifier('1.3.101.112'));
  const { generate, load, sign, verify } = platform(name, { name });

  const importPublic = async (encoded: Octets) => ({
    key: await load('raw', [encoded], 'verify'),
    encoded,
  });

  return {
    publicBytes: KEY_BYTES,
    privateBytes: [KEY_BYTES],
    signatureBytes: { least: 64, most: 64 },
    importPublic,
    sign,
    verify,

    async generate() {
      const { pair, secret } = await generate();
      const encoded = contentOf(parseDer(secret), OCTET_STRING).slice();
      secret.fill(0);
      return pairFrom(pair, await rawOf(pair.publicKey), encoded);
    },

    async importPrivate(encoded) {
      if (encoded.length !== KEY_BYTES) throw badHalf(name, `is not ${KEY_BYTES} bytes long`);
      const key = await load('pkcs8', pkcs8Of(identifier, element(OCTET_STRING, encoded)), 'sign');
      // Only a JWK gives the public key on every runtime.
      const { x } = await subtle().exportKey('jwk', key);
      const publicKey = await importPublic(ofBase64url(x as string));
      return { publicKey, privateKey: { key, encoded } };
    },
  };
}
