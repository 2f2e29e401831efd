// What keygen and convert share: a private key goes to a new file, under a new passphrase or none.
import type { Passphrase } from '../key-files/types.ts';
import { Failure, usageError } from './failure.ts';
import { type FileFormat, toFile } from './key-file.ts';
import { alreadyThere, inspectTarget, writeAtomically } from './output.ts';
import { type NEW, prompt } from './passphrase.ts';
import type { EitherPrivateKey } from './schemes.ts';

export interface SaveOptions {
  out: string;
  format: FileFormat;
}

export function checkTarget({ out }: SaveOptions): void {
  if (out === '-') throw usageError('A private key is never printed. Give --out a file name.');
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
    throw usageError(`A JWK cannot be encrypted. Use --format pem, or ${without}.`);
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
  writeAtomically(out, file, { secret: true });
  return {
    details: `${encrypted ? '' : 'not '}encrypted, fingerprint ${fingerprint}`,
    fields: { scheme: key.scheme.name, file: out, encrypted, fingerprint },
  };
}
