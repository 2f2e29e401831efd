// What keygen and convert share: a private key goes to a new file, under a new passphrase or none.
import { basename } from 'node:path';
import type { Passphrase } from '../key-files/types.ts';
import { Failure, usageError } from './failure.ts';
import { type FileFormat, toFile } from './key-file.ts';
import { alreadyThere, inspectTarget, writeNew } from './output.ts';
import { type NEW, prompt } from './passphrase.ts';
import type { EitherPrivateKey } from './schemes.ts';
import { shown } from './shown.ts';

export interface SaveOptions {
  out: string;
  format: FileFormat;
}

/** Such as key.pub, key.pub.txt, public.pem, my-pubkey.der and key.crt. */
const PUBLIC_NAME = /(^|[._-])pub(lic)?([_-]?key)?(\.\w+)?$|\.(crt|cer|cert)$/i;

/** myPublicKey.pem has the same words as my-public-key.pem. */
const isPublicName = (name: string) => PUBLIC_NAME.test(name.replace(/([a-z\d])(?=[A-Z])/g, '$1-'));

export function checkTarget({ out }: SaveOptions): void {
  if (out === '-') throw usageError('A private key is never printed. Give --out a file name.');
  // People go by the name when they decide which file to publish.
  if (isPublicName(basename(out))) {
    throw usageError(
      `${shown(out)} is a name for a public key, and this command writes a private key. Choose another name, or use pubkey to write the public key.`,
    );
  }
  if (inspectTarget(out)) throw alreadyThere(out);
}

/** Asks for one if none is `given`. `without` says how to have none. */
export async function newPassphrase(
  given: Passphrase | undefined,
  { format }: SaveOptions,
  without: string,
  source?: typeof NEW,
): Promise<Passphrase> {
  if (format === 'jwk') {
    throw usageError(`A JWK cannot be encrypted. Write PEM or DER, or ${without}.`);
  }
  const [first, second] =
    given === undefined
      ? await prompt(['New passphrase: ', 'The same again: '], source)
      : [given, given];
  if (first !== second) throw new Failure('WRONG_PASSPHRASE', 'The passphrases differ.');
  if (first.length > 0) return first;
  throw usageError(`The passphrase is empty. Give one, or ${without}.`);
}

/** Disposes of the key, and gives what there is to report. */
export async function savePrivateKey(
  key: EitherPrivateKey,
  { out, format }: SaveOptions,
  passphrase: Passphrase | undefined,
) {
  const encrypted = passphrase !== undefined;
  const fingerprint = await key.publicKey.fingerprint();
  const file = encrypted
    ? await key.export(format as 'pem' | 'der', { passphrase })
    : toFile(key, format);
  key.dispose();
  await writeNew(out, file, { secret: true });
  return {
    details: `${encrypted ? '' : 'not '}encrypted, fingerprint ${fingerprint}`,
    fields: { scheme: key.scheme.name, file: out, encrypted, fingerprint },
  };
}
