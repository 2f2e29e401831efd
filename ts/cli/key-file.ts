import { MAX_FILE_BYTES } from '../key-files/limits.ts';
import { readKeyFile } from '../key-files/read.ts';
import type { Passphrase } from '../key-files/types.ts';
import type { PublicKey } from '../keys/keys.ts';
import { about, Failure, usageError } from './failure.ts';
import { readAtMost } from './input.ts';
import { givenPassphrase, type PassphraseOptions, prompt } from './passphrase.ts';
import { withProgress } from './progress.ts';
import { type EitherKey, type EitherPublicKey, keyIn, type SchemeOptions } from './schemes.ts';
import { shown } from './shown.ts';

export interface KeyOptions extends PassphraseOptions, SchemeOptions {}

export interface Opened<Key = EitherKey> {
  key: Key;
  /** The key is a certificate's, of which nothing was checked. */
  certificate?: boolean;
  /** What opened it, if it was encrypted. */
  passphrase?: Passphrase;
}

/** The bytes are wiped after `use`. */
export async function withKeyFile<T>(path: string, use: (bytes: Buffer) => Promise<T>): Promise<T> {
  const bytes = await readAtMost(path, MAX_FILE_BYTES);
  if (!bytes) {
    throw new Failure('LIMIT_EXCEEDED', `${shown(path)} is too large to be a key. Check the name.`);
  }
  try {
    return await about(path, () => use(bytes));
  } finally {
    bytes.fill(0);
  }
}

/** `data` is the file at `path`, or a part of it. */
export function openKey(
  path: string,
  data: Uint8Array | string | object,
  options: SchemeOptions,
  passphrase?: Passphrase,
): Promise<Opened> {
  return withProgress(shown(path), undefined, async (task) => {
    const file = await readKeyFile(data, passphrase);
    try {
      return { key: await keyIn(file, options, task), certificate: file.certificate, passphrase };
    } finally {
      file.privateKey?.fill(0);
    }
  });
}

/** `mend` is for a --passphrase-file that has nothing to open. */
export function loadKey(
  path: string,
  options: KeyOptions,
  mend = 'Leave out --passphrase-file',
): Promise<Opened> {
  async function unlock(bytes: Buffer) {
    const passphrase =
      (await givenPassphrase(options)) ?? (await prompt([`Passphrase for ${shown(path)}: `]))[0];
    // An empty one is tried all the same, because OpenSSL can encrypt with it.
    return openKey(path, bytes, options, passphrase).catch((error) => {
      if (error.code !== 'WRONG_PASSPHRASE' || passphrase.length > 0) throw error;
      throw new Failure(error.code, `The passphrase is empty. Give that of ${shown(path)}.`);
    });
  }
  return withKeyFile(path, async (bytes) => {
    const plain = await openKey(path, bytes, options).catch((error) => {
      // The library's advice for a JWK Set is not for a shell.
      error.message = error.message.replace(
        /^(The key file holds \d+ [^.]*)\..*/,
        '$1. Keep only the one that you mean, or give the file to verify --keyring.',
      );
      if (error.code !== 'PASSPHRASE_REQUIRED') throw error;
    });
    if (!plain) return unlock(bytes);
    if (options.passphraseFile === undefined) return plain;
    plain.key.dispose();
    throw usageError(`${shown(path)} is not encrypted. ${mend}.`);
  });
}

export async function loadPublicKey(
  path: string,
  options: KeyOptions,
): Promise<Opened<EitherPublicKey>> {
  const { key, certificate } = await loadKey(path, options);
  if (key.type === 'public') return { key, certificate };
  key.dispose();
  return { key: key.publicKey };
}

export type FileFormat = 'pem' | 'der' | 'jwk';

/** A composite key refuses a JWK itself. */
export const exported = <Format extends FileFormat>(key: EitherKey, format: Format) =>
  (key as PublicKey).export(format);

export function toFile(key: EitherKey, format: FileFormat): string | Uint8Array {
  return format === 'jwk' ? `${JSON.stringify(exported(key, format))}\n` : exported(key, format);
}
