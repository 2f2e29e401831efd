// EdDSA: keys and signatures as in RFC 8032. Those of Ed25519 reach crypto.subtle as in RFC 8410.
import { contentOf, parseDer } from '../key-files/asn1.ts';
import { ofBase64url } from '../key-files/base64.ts';
import { element, OCTET_STRING, objectIdentifier, sequence } from '../key-files/der.ts';
import { inJavaScript } from './in-javascript.ts';
import {
  badHalf,
  type Octets,
  type Operations,
  pairFrom,
  pkcs8Of,
  platform,
  rawOf,
  subtle,
  type Traditional,
} from './traditional.ts';

function eddsa(name: string, size: number, operations: Operations): Traditional {
  return {
    ...operations,
    publicBytes: size,
    privateBytes: [size],
    signatureBytes: { least: 2 * size, most: 2 * size },

    async importPrivate(encoded) {
      if (encoded.length !== size) throw badHalf(name, `is not ${size} bytes long`);
      return operations.importPrivate(encoded);
    },
  };
}

export function ed448(): Traditional {
  const importCurve = async () => (await import('./curves/ed448.ts')).curve;
  return eddsa('Ed448', 57, inJavaScript('Ed448', importCurve));
}

export function ed25519(): Traditional {
  const name = 'Ed25519';
  const identifier = sequence(objectIdentifier('1.3.101.112'));
  const { generate, load, sign, verify } = platform(name, { name });

  const importPublic = async (encoded: Octets) => ({
    key: await load('raw', [encoded], 'verify'),
    encoded,
  });

  return eddsa(name, 32, {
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
      const key = await load('pkcs8', pkcs8Of(identifier, element(OCTET_STRING, encoded)), 'sign');
      // Only a JWK gives the public key on every runtime.
      const { x } = await subtle().exportKey('jwk', key);
      const publicKey = await importPublic(ofBase64url(x as string));
      return { publicKey, privateKey: { key, encoded } };
    },
  });
}
