// Every bundle carries this file and der.ts, because `export` is synchronous. Keep both small.
import {
  BIT_STRING,
  element,
  INTEGER,
  join,
  OCTET_STRING,
  objectIdentifier,
  sequence,
} from './der.ts';
import type { KeyContents } from './types.ts';

/** RFC 9964's "algorithm key pair". */
export interface AkpJwk {
  kty: 'AKP';
  alg: string;
  pub: string;
  priv?: string;
}

/** A whole number of PEM lines, and few enough bytes to pass as arguments. */
const CHUNK_BYTES = 48 * 256;

function base64(bytes: Uint8Array, restyle: (text: string) => string): string {
  let text = '';
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    const chunk = bytes.subarray(offset, offset + CHUNK_BYTES);
    text += restyle(btoa(Reflect.apply(String.fromCharCode, null, chunk)));
  }
  return text;
}

/** @internal */
export const base64url = (bytes: Uint8Array) =>
  base64(bytes, (text) => text.split('+').join('-').split('/').join('_').split('=')[0]);

export function toPem(label: string, der: Uint8Array): string {
  // `replace` would leave V8 a tree of pieces, several times the size of the text.
  const lines = base64(der, (text) => `${text.match(/.{1,64}/g)?.join('\n')}\n`);
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

/** PKCS#8, or SubjectPublicKeyInfo. */
function derPieces({ oid, publicKey, privateKey }: KeyContents) {
  const algorithm = sequence(objectIdentifier(oid));
  return privateKey
    ? sequence(element(INTEGER, [0]), algorithm, element(OCTET_STRING, privateKey))
    : sequence(algorithm, element(BIT_STRING, [0], publicKey as Uint8Array));
}

export function writeKeyFile(format: 'der', contents: KeyContents): Uint8Array<ArrayBuffer>;
export function writeKeyFile(format: 'pem', contents: KeyContents): string;
export function writeKeyFile(format: 'jwk', contents: KeyContents): AkpJwk;
export function writeKeyFile(
  format: 'der' | 'pem' | 'jwk',
  contents: KeyContents,
): Uint8Array<ArrayBuffer> | string | AkpJwk;
export function writeKeyFile(format: 'der' | 'pem' | 'jwk', contents: KeyContents) {
  const { name, publicKey, privateKey } = contents;
  if (format === 'jwk') {
    const jwk: AkpJwk = { kty: 'AKP', alg: name, pub: base64url(publicKey as Uint8Array) };
    if (privateKey) jwk.priv = base64url(privateKey);
    return jwk;
  }
  const der = join(derPieces(contents));
  if (format === 'der') return der;
  const pem = toPem(privateKey ? 'PRIVATE KEY' : 'PUBLIC KEY', der);
  der.fill(0);
  return pem;
}
