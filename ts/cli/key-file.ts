import { MAX_FILE_BYTES } from '../key-files/limits.ts';
import type { PrivateKey, PublicKey } from '../keys/keys.ts';
import type { Message } from '../runtime/arguments.ts';
import { importKey } from '../schemes/all.ts';
import { about, Failure, usageError } from './failure.ts';
import { readAtMost } from './input.ts';
import { givenPassphrase, type PassphraseOptions, prompt } from './passphrase.ts';
import { withProgress } from './progress.ts';
import { shown } from './shown.ts';

export async function loadKey(
  path: string,
  options: PassphraseOptions,
): Promise<PublicKey | PrivateKey> {
  const bytes = await readAtMost(path, MAX_FILE_BYTES);
  if (!bytes) {
    throw new Failure('LIMIT_EXCEEDED', `${shown(path)} is too large to be a key. Check the name.`);
  }
  const open = (passphrase?: Message) =>
    withProgress(shown(path), undefined, (task) => importKey(bytes, { ...task, passphrase }));
  async function unlock() {
    const passphrase =
      (await givenPassphrase(options)) ?? (await prompt(`Passphrase for ${shown(path)}: `))[0];
    // An empty one is tried all the same, because OpenSSL can encrypt with it.
    return open(passphrase).catch((error) => {
      if (error.code !== 'WRONG_PASSPHRASE' || passphrase.length > 0) throw error;
      throw new Failure(error.code, `The passphrase is empty. Give that of ${shown(path)}.`);
    });
  }
  try {
    return await about(path, async () => {
      const plain = await open().catch((error) => {
        if (error.code !== 'PASSPHRASE_REQUIRED') throw error;
      });
      if (!plain) return unlock();
      if (options.passphraseFile === undefined) return plain;
      if (plain.type === 'private') plain.dispose();
      throw usageError(`${shown(path)} is not encrypted. Leave out --passphrase-file.`);
    });
  } finally {
    bytes.fill(0);
  }
}

export async function loadPublicKey(path: string, options: PassphraseOptions): Promise<PublicKey> {
  const key = await loadKey(path, options);
  if (key.type === 'public') return key;
  key.dispose();
  return key.publicKey;
}

export type FileFormat = 'pem' | 'der' | 'jwk';

export function toFile(key: PublicKey | PrivateKey, format: FileFormat): string | Uint8Array {
  return format === 'jwk' ? `${JSON.stringify(key.export('jwk'))}\n` : key.export(format);
}
