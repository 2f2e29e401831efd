// What reading and writing an encrypted key share: PBKDF2 and AES-CBC, both from the platform.
import { subtleFor } from '../runtime/subtle.ts';
import type { Passphrase } from './types.ts';

export type Bytes = Uint8Array<ArrayBuffer>;
export type DeriveKey = (password: Bytes, size: number) => Promise<Bytes>;

export const AES_BLOCK_BYTES = 16;

const subtle = () => subtleFor('Encrypted keys');

export function pbkdf2(hash: string, salt: Bytes, iterations: number): DeriveKey {
  return async (password, size) => {
    const key = await subtle().importKey('raw', password, 'PBKDF2', false, ['deriveBits']);
    const parameters = { name: 'PBKDF2', hash, salt, iterations };
    return new Uint8Array(await subtle().deriveBits(parameters, key, 8 * size));
  };
}

export async function aesKey(passphrase: Passphrase, derive: DeriveKey, size: number) {
  const password =
    typeof passphrase === 'string'
      ? new TextEncoder().encode(passphrase)
      : new Uint8Array(passphrase);
  let key: Bytes | undefined;
  try {
    key = await derive(password, size);
    return await subtle().importKey('raw', key, 'AES-CBC', false, ['encrypt', 'decrypt']);
  } finally {
    password.fill(0);
    key?.fill(0);
  }
}
