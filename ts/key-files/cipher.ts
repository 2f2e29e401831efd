// What reading and writing an encrypted key share: PBKDF2 and AES-CBC, both from the platform.
import { encoder } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import { subtleFor } from '../runtime/subtle.ts';
import type { Passphrase } from './types.ts';

export type Bytes = Uint8Array<ArrayBuffer>;
export type DeriveKey = (password: Bytes, size: number) => Promise<Bytes>;

export const PBES2 = '1.2.840.113549.1.5.13';
export const PBKDF2 = '1.2.840.113549.1.5.12';
export const HMAC_WITH_SHA256 = '1.2.840.113549.2.9';
export const AES_256_CBC = '2.16.840.1.101.3.4.1.42';

export const AES_BLOCK_BYTES = 16;

const subtle = () => subtleFor('Encrypted keys');

/** Cloudflare's hosted Workers have a cap, and only their message tells it. */
function explainCap(cause: Error, rounds: number): Error {
  const cap = /iteration counts above (\d+)/.exec(cause.message)?.[1];
  if (!cap) return cause;
  const [most, needed] = [Number(cap), rounds].map((count) => count.toLocaleString('en'));
  return new LatticeError(
    'UNSUPPORTED',
    `This host caps PBKDF2 at ${most} rounds, and the encrypted key needs ${needed}. Keep the key unencrypted among the host's secrets, or encrypt it elsewhere with scrypt: openssl pkcs8 -topk8 -scrypt -in old.pem -out new.pem`,
    { cause },
  );
}

export function pbkdf2(hash: string, salt: Bytes, iterations: number): DeriveKey {
  return async (password, size) => {
    const key = await subtle().importKey('raw', password, 'PBKDF2', false, ['deriveBits']);
    const parameters = { name: 'PBKDF2', hash, salt, iterations };
    try {
      return new Uint8Array(await subtle().deriveBits(parameters, key, 8 * size));
    } catch (error) {
      throw explainCap(error as Error, iterations);
    }
  };
}

export async function aesKey(passphrase: Passphrase, derive: DeriveKey, size: number) {
  const password =
    typeof passphrase === 'string' ? encoder().encode(passphrase) : new Uint8Array(passphrase);
  let key: Bytes | undefined;
  try {
    key = await derive(password, size);
    return await subtle().importKey('raw', key, 'AES-CBC', false, ['encrypt', 'decrypt']);
  } finally {
    password.fill(0);
    key?.fill(0);
  }
}
