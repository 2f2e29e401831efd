import { Failure, usageError } from '../failure.ts';
import { type FileFormat, toFile } from '../key-file.ts';
import { alreadyThere, inspectTarget, writeAtomically } from '../output.ts';
import {
  givenPassphrase,
  PASSPHRASE_VARIABLE,
  type PassphraseOptions,
  prompt,
} from '../passphrase.ts';
import { withProgress } from '../progress.ts';
import { type ReportOptions, report } from '../report.ts';
import { allSchemes, type EitherScheme, findScheme } from '../schemes.ts';
import { shown, shownText } from '../shown.ts';

interface Options extends PassphraseOptions, ReportOptions {
  scheme: string;
  out: string;
  format: FileFormat;
  encrypt?: boolean;
}

async function schemeNamed(wanted: string): Promise<EitherScheme> {
  const scheme = await findScheme(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (scheme) return scheme;
  const names = (await allSchemes()).map(({ name }) => name);
  throw usageError(`Unknown scheme ${shownText(wanted)}. Use one of ${names.join(', ')}.`);
}

/** Undefined if the key is to be written in the clear. */
async function choosePassphrase(options: Options) {
  let passphrase = await givenPassphrase(options);
  if (passphrase === undefined && !options.encrypt) return undefined;
  if (options.format === 'jwk') {
    throw usageError(
      `A JWK cannot be encrypted. Use --format pem, or give no passphrase and unset ${PASSPHRASE_VARIABLE}.`,
    );
  }
  if (passphrase === undefined) {
    const [first, second] = await prompt('New passphrase: ', 'The same again: ');
    if (first !== second) throw new Failure('WRONG_PASSPHRASE', 'The passphrases differ.');
    passphrase = first;
  }
  if (passphrase.length > 0) return passphrase;
  throw usageError(`The passphrase is empty. Give one, or unset ${PASSPHRASE_VARIABLE}.`);
}

export async function keygen(options: Options): Promise<number> {
  const { out, format } = options;
  const scheme = await schemeNamed(options.scheme);
  if (out === '-') throw usageError('A private key is never printed. Give --out a file name.');
  if (inspectTarget(out)) throw alreadyThere(out);
  const passphrase = await choosePassphrase(options);

  const { privateKey } = await withProgress(scheme.name, undefined, async (task) =>
    scheme.generateKeyPair(task),
  );
  const file = passphrase
    ? await privateKey.export(format as 'pem' | 'der', { passphrase })
    : toFile(privateKey, format);
  privateKey.dispose();
  writeAtomically(out, file, { secret: true });

  const encrypted = passphrase !== undefined;
  return report(options, {
    line: `${shown(out)}: new ${scheme.name} private key, ${encrypted ? '' : 'not '}encrypted`,
    fields: { scheme: scheme.name, file: out, encrypted },
  });
}
