import { MAX_FILE_BYTES } from '../key-files/limits.ts';
import type { PrivateKey, PublicKey } from '../keys/keys.ts';
import type { Message } from '../runtime/arguments.ts';
import { importKey } from '../schemes/all.ts';
import { about, Failure, shown, usageError } from './failure.ts';
import { readAtMost } from './input.ts';
import { givenPassphrase, type PassphraseOptions, prompt } from './passphrase.ts';
import { withProgress } from './progress.ts';

export async function loadKey(
  path: string,
  options: PassphraseOptions,
): Promise<PublicKey | PrivateKey> {
  // The error for a missing file would print it.
  if (/-----BEGIN|"kty"/.test(path)) {
    throw usageError("Give the key file's name, not its text. '-' reads it from standard input.");
  }
  const bytes = await readAtMost(path, MAX_FILE_BYTES);
  if (!bytes) {
    throw new Failure('LIMIT_EXCEEDED', `${shown(path)} is too large to be a key. Check the name.`);
  }
  const open = (passphrase?: Message) =>
    withProgress(shown(path), undefined, (task) => importKey(bytes, { ...task, passphrase }));
  try {
    return await about(path, async () =>
      open(await givenPassphrase(options)).catch(async (error) => {
        if (error.code !== 'PASSPHRASE_REQUIRED') throw error;
        return open(...(await prompt(`Passphrase for ${shown(path)}: `)));
      }),
    );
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
