import type { Passphrase } from '../../key-files/types.ts';
import { Failure, usageError } from '../failure.ts';
import { type FormatOptions, formatOf } from '../format.ts';
import { checkOneStandardInput } from '../input.ts';
import { type KeyOptions, loadKey } from '../key-file.ts';
import { givenNewPassphrase, givenPassphrase, NEW, UNSET_BOTH } from '../passphrase.ts';
import { checkTarget, newPassphrase, type SaveOptions, savePrivateKey } from '../private-key.ts';
import { type ReportOptions, report } from '../report.ts';
import { shown } from '../shown.ts';

interface Options extends KeyOptions, SaveOptions, ReportOptions {
  encrypt?: boolean;
  newPassphraseFile?: string;
  removePassphrase?: boolean;
}

/** The key's `old` passphrase stays, unless another is asked for, or none. */
async function choosePassphrase(
  path: string,
  old: Passphrase | undefined,
  given: Passphrase | undefined,
  options: Options,
) {
  const encrypted = old !== undefined;
  if (options.removePassphrase) {
    if (encrypted) return undefined;
    throw usageError(`${shown(path)} is not encrypted. Leave out --remove-passphrase.`);
  }
  if (encrypted) {
    if (given === undefined && !options.encrypt) {
      return newPassphrase(old, options, 'give --remove-passphrase');
    }
    return newPassphrase(given, options, 'give --remove-passphrase in its place', NEW);
  }
  // With nothing to open, the usual variable can only mean the new one, as it does to keygen.
  const wanted = given ?? (await givenPassphrase({}));
  if (wanted === undefined && !options.encrypt) return undefined;
  return newPassphrase(wanted, options, `give no passphrase and ${UNSET_BOTH}`, NEW);
}

export async function convert(
  path: string,
  flags: Omit<Options, 'format'> & FormatOptions,
): Promise<number> {
  const options = { ...flags, format: formatOf(flags) };
  checkOneStandardInput([path, options.passphraseFile, options.newPassphraseFile]);
  checkTarget(options);
  const given = await givenNewPassphrase(options.newPassphraseFile, NEW);
  if (options.removePassphrase && (options.encrypt || given !== undefined)) {
    throw usageError(
      `--remove-passphrase contradicts --encrypt, ${NEW.option} and ${NEW.variable}. Give one or the other.`,
    );
  }
  const mend = `To set a passphrase, give ${NEW.option} in place of --passphrase-file`;
  const { key, passphrase: old } = await loadKey(path, options, mend);
  if (key.type !== 'private') {
    throw new Failure(
      'WRONG_KEY_TYPE',
      `${shown(path)} is a public key, and convert is for private ones. Use pubkey, with --format.`,
    );
  }
  const passphrase = await choosePassphrase(path, old, given, options);
  const { details, fields } = await savePrivateKey(key, options, passphrase);
  const { out, format } = options;
  return report(options, {
    line: `${shown(out)}: ${fields.scheme} private key as ${format.toUpperCase()}, ${details}`,
    fields: { ...fields, format },
  });
}
