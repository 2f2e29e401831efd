import { usageError } from '../failure.ts';
import { type FormatOptions, formatOf } from '../format.ts';
import type { KeyOptions } from '../key-file.ts';
import { givenNewPassphrase, NEW, UNSET_BOTH } from '../passphrase.ts';
import { checkTarget, newPassphrase, type SaveOptions, savePrivateKey } from '../private-key.ts';
import { withProgress } from '../progress.ts';
import { type ReportOptions, report } from '../report.ts';
import { allSchemes, chooseScheme, type EitherScheme } from '../schemes.ts';
import { shown, shownText } from '../shown.ts';

interface Options extends KeyOptions, SaveOptions, ReportOptions {
  scheme: string;
  encrypt?: boolean;
}

async function namedScheme(options: Options): Promise<EitherScheme> {
  const wanted = options.scheme.toLowerCase();
  const scheme = await chooseScheme(({ name }) => name.toLowerCase() === wanted, options);
  if (scheme) return scheme;
  const names = (await allSchemes(options)).map(({ name }) => name);
  throw usageError(`Unknown scheme ${shownText(options.scheme)}. Use one of ${names.join(', ')}.`);
}

/** Undefined if the key is to be written in the clear. */
async function choosePassphrase(options: Options) {
  const given =
    (await givenNewPassphrase(options.passphraseFile)) ??
    (await givenNewPassphrase(undefined, NEW));
  if (given === undefined && !options.encrypt) return undefined;
  return newPassphrase(given, options, `give no passphrase and ${UNSET_BOTH}`);
}

export async function keygen(flags: Omit<Options, 'format'> & FormatOptions): Promise<number> {
  const options = { ...flags, format: formatOf(flags) };
  const scheme = await namedScheme(options);
  checkTarget(options);
  const passphrase = await choosePassphrase(options);
  const { privateKey } = await withProgress(scheme.name, undefined, async (task) =>
    scheme.generateKeyPair(task),
  );
  const { details, fields } = await savePrivateKey(privateKey, options, passphrase);
  const line = `${shown(options.out)}: new ${scheme.name} private key, ${details}`;
  return report(options, { line, fields });
}
