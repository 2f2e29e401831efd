import { EXIT } from '../failure.ts';
import { type FormatOptions, formatOf } from '../format.ts';
import { checkOneStandardInput } from '../input.ts';
import { exported, type KeyOptions, loadPublicKey, toFile } from '../key-file.ts';
import { alreadyThere, checkBinaryOutput, inspectTarget, writeNew } from '../output.ts';
import { print, type ReportOptions, report } from '../report.ts';
import { shown } from '../shown.ts';

interface Options extends KeyOptions, FormatOptions, ReportOptions {}

export async function pubkey(path: string, options: Options): Promise<number> {
  const { out, json } = options;
  const format = formatOf(options);
  checkOneStandardInput([path, options.passphraseFile]);
  if (out !== '-' && inspectTarget(out)) throw alreadyThere(out);
  if (out === '-' && format === 'der' && !json) checkBinaryOutput('DER', '--format pem');
  const { key } = await loadPublicKey(path, options);
  const scheme = key.scheme.name;

  if (out !== '-') {
    await writeNew(out, toFile(key, format));
    const line = `${shown(out)}: ${scheme} public key`;
    return report(options, { line, fields: { scheme, file: out } });
  }
  if (json) {
    const publicKey =
      format === 'der'
        ? Buffer.from(exported(key, format)).toString('base64')
        : exported(key, format);
    return report(options, { fields: { scheme, publicKey } });
  }
  print(toFile(key, format));
  return EXIT.ok;
}
