import { checkOneStandardInput } from '../input.ts';
import { type KeyOptions, loadPublicKey } from '../key-file.ts';
import { type ReportOptions, report } from '../report.ts';

export async function fingerprint(path: string, options: KeyOptions & ReportOptions) {
  checkOneStandardInput([path, options.passphraseFile]);
  const { key } = await loadPublicKey(path, options);
  const line = await key.fingerprint();
  return report(options, { line, fields: { scheme: key.scheme.name, fingerprint: line } });
}
