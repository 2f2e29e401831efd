// A wrapping key need not have the usage 'encrypt', so only the runtime's own wrapKey and unwrapKey
// can use it. They are handed an HMAC key, which carries any bytes.
import { encoder } from '../runtime/bytes.ts';
import { nameOf } from './arguments.ts';
import { dataError } from './formats.ts';

const CARRIER = { name: 'HMAC', hash: 'SHA-256' };

export async function wrap(
  exported: ArrayBuffer | object,
  wrappingKey: CryptoKey,
  algorithm: AlgorithmIdentifier,
): Promise<ArrayBuffer> {
  const bytes =
    exported instanceof ArrayBuffer ? new Uint8Array(exported) : encodeJwk(exported, algorithm);
  try {
    const carrier = await crypto.subtle.importKey('raw', bytes, CARRIER, true, ['sign']);
    return await crypto.subtle.wrapKey('raw', carrier, wrappingKey, algorithm);
  } finally {
    bytes.fill(0);
  }
}

/** AES-KW takes whole 8-byte blocks, and JSON may end in spaces. */
function encodeJwk(jwk: object, algorithm: AlgorithmIdentifier) {
  const text = JSON.stringify(jwk);
  const block = nameOf(algorithm) === 'AES-KW' ? 8 : 1;
  return encoder().encode(text.padEnd(block * Math.ceil(text.length / block)));
}

export async function unwrap(
  format: string,
  wrapped: BufferSource,
  key: CryptoKey,
  algorithm: AlgorithmIdentifier,
): Promise<Uint8Array | object> {
  const { subtle } = crypto;
  const carrier = await subtle.unwrapKey('raw', wrapped, key, algorithm, CARRIER, true, ['sign']);
  const bytes = new Uint8Array(await subtle.exportKey('raw', carrier));
  if (format !== 'jwk') return bytes;
  try {
    return { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw dataError('The unwrapped key is not JSON.');
  } finally {
    bytes.fill(0);
  }
}
