// Opens PBES2 (RFC 8018) with PBKDF2 or scrypt (RFC 7914), and AES-CBC.
import { LatticeError, notImported } from '../runtime/errors.ts';
import { contentOf, countOf, membersOf } from './asn1.ts';
import {
  AES_256_CBC,
  AES_BLOCK_BYTES,
  aesKey,
  type Bytes,
  type DeriveKey,
  HMAC_WITH_SHA256,
  PBES2,
  PBKDF2,
  pbkdf2,
} from './cipher.ts';
import { INTEGER, OCTET_STRING, OID } from './der.ts';
import { MAX_PBKDF2_ROUNDS, MAX_SCRYPT_COST, overLimit } from './limits.ts';
import { dotted } from './oids.ts';
import { damaged, wrongPassphrase } from './refusals.ts';
import type { Element, Passphrase } from './types.ts';

const SCRYPT = '1.3.6.1.4.1.11591.4.11';

const HMAC_HASHES: Record<string, string> = {
  '1.2.840.113549.2.7': 'SHA-1',
  [HMAC_WITH_SHA256]: 'SHA-256',
  '1.2.840.113549.2.10': 'SHA-384',
  '1.2.840.113549.2.11': 'SHA-512',
};

const AES_KEY_BYTES: Record<string, number> = {
  '2.16.840.1.101.3.4.1.2': 16,
  '2.16.840.1.101.3.4.1.22': 24,
  [AES_256_CBC]: 32,
};

const TRIPLE_DES = ['1.2.840.113549.3.7', '1.2.840.113549.1.12.1.3'];

function unsupportedMethod(method: string): LatticeError {
  const name = TRIPLE_DES.includes(method) ? 'Triple DES' : method;
  return new LatticeError(
    'UNSUPPORTED',
    `The key is encrypted with ${name}, which is not supported here. Encrypt it again: openssl pkcs8 -topk8 -v2 aes-256-cbc -in old.pem -out new.pem`,
  );
}

function readMethod(algorithm: Element | undefined) {
  const [oid, parameters] = membersOf(algorithm, 2);
  return { method: dotted(contentOf(oid, OID)), parameters };
}

function positive(element: Element | undefined): number {
  const count = countOf(element);
  if (count === 0) throw damaged('a key-derivation cost is zero');
  return count;
}

function checkKeyLength(stated: Element | undefined, size: number): void {
  if (stated && countOf(stated) !== size) throw damaged('its key length does not fit its cipher');
}

function readPbkdf2(parameters: Element | undefined, size: number): DeriveKey {
  const [salt, count, ...options] = membersOf(parameters, 4);
  const rounds = positive(count);
  if (rounds > MAX_PBKDF2_ROUNDS) throw overLimit('PBKDF2 rounds', MAX_PBKDF2_ROUNDS);
  if (options[0]?.tag === INTEGER) checkKeyLength(options.shift(), size);
  if (options.length > 1) throw damaged('it has a field too many');
  const hmac = options[0] && readMethod(options[0]).method;
  const hash = hmac ? HMAC_HASHES[hmac] : 'SHA-1';
  if (!hash) throw unsupportedMethod(`the hash ${hmac}`);
  return pbkdf2(hash, contentOf(salt, OCTET_STRING), rounds);
}

function readScrypt(parameters: Element | undefined, size: number): DeriveKey {
  const [saltElement, cost, blockSize, lanes, keyLength] = membersOf(parameters, 5);
  const salt = contentOf(saltElement, OCTET_STRING);
  const [N, r, p] = [positive(cost), positive(blockSize), positive(lanes)];
  // Hashing a lane in and out costs as much as some tens of steps, so a tiny N is not cheap.
  if (Math.max(N, 1024) * r * p > MAX_SCRYPT_COST) {
    throw overLimit('scrypt steps (N·r·p)', MAX_SCRYPT_COST);
  }
  if (N < 2 || N & (N - 1)) throw damaged("scrypt's N is not a power of two");
  checkKeyLength(keyLength, size);
  return async (password, dkLen) => {
    const { scryptAsync } = await import('@noble/hashes/scrypt.js').catch(notImported);
    return scryptAsync(password, salt, { N, r, p, dkLen });
  };
}

function readDerivation(algorithm: Element | undefined, size: number): DeriveKey {
  const { method, parameters } = readMethod(algorithm);
  if (method === PBKDF2) return readPbkdf2(parameters, size);
  if (method === SCRYPT) return readScrypt(parameters, size);
  throw unsupportedMethod(method);
}

/** Every parameter is checked before a passphrase is asked for, and before any slow work. */
export async function decrypt(scheme: Element | undefined, data: Bytes, passphrase?: Passphrase) {
  const { method, parameters } = readMethod(scheme);
  if (method !== PBES2) throw unsupportedMethod(method);
  const [derivation, encryption] = membersOf(parameters, 2);
  const cipher = readMethod(encryption);
  const size = AES_KEY_BYTES[cipher.method];
  if (!size) throw unsupportedMethod(cipher.method);
  const derive = readDerivation(derivation, size);
  const iv = contentOf(cipher.parameters, OCTET_STRING);
  if (iv.length !== AES_BLOCK_BYTES || data.length === 0 || data.length % AES_BLOCK_BYTES) {
    throw damaged('the encrypted key is not made of whole AES blocks');
  }
  if (passphrase === undefined) {
    throw new LatticeError(
      'PASSPHRASE_REQUIRED',
      'Found an encrypted private key. Give its passphrase in the `passphrase` option.',
    );
  }
  const key = await aesKey(passphrase, derive, size).catch((error) => {
    // Chromium has no AES-192.
    throw size === 24 && error instanceof DOMException ? unsupportedMethod('AES-192') : error;
  });
  try {
    return new Uint8Array(await crypto.subtle.decrypt({ name: 'AES-CBC', iv }, key, data));
  } catch {
    throw wrongPassphrase();
  }
}
