import { MAX_FILE_BYTES } from '../key-files/limits.ts';
import type { PublicKey } from '../keys/keys.ts';
import type { Message } from '../runtime/arguments.ts';
import { about, Failure, usageError } from './failure.ts';
import { readAtMost } from './input.ts';
import { givenPassphrase, type PassphraseOptions, prompt } from './passphrase.ts';
import { withProgress } from './progress.ts';
import { type EitherKey, type EitherPublicKey, importEither } from './schemes.ts';
import { shown } from './shown.ts';

export async function loadKey(path: string, options: PassphraseOptions): Promise<EitherKey> {
  const bytes = await readAtMost(path, MAX_FILE_BYTES);
  if (!bytes) {
    throw new Failure('LIMIT_EXCEEDED', `${shown(path)} is too large to be a key. Check the name.`);
  }
  const open = (passphrase?: Message) =>
    withProgress(shown(path), undefined, (task) => importEither(bytes, { ...task, passphrase }));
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

export async function loadPublicKey(
  path: string,
  options: PassphraseOptions,
): Promise<EitherPublicKey> {
  const key = await loadKey(path, options);
  if (key.type === 'public') return key;
  key.dispose();
  return key.publicKey;
}

export type FileFormat = 'pem' | 'der' | 'jwk';

/** A composite key refuses a JWK itself. */
export const exported = <Format extends FileFormat>(key: EitherKey, format: Format) =>
  (key as PublicKey).export(format);

export function toFile(key: EitherKey, format: FileFormat): string | Uint8Array {
  return format === 'jwk' ? `${JSON.stringify(exported(key, format))}\n` : exported(key, format);
}
