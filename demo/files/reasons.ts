// The words of a verdict on three files.
import { isWeak, setNamed, signatureSize, standingOf } from '../catalog.ts';
import { formatBytes } from '../ui/format.ts';
import type { Answer, Files } from '../worker/files.ts';
import type { Part, Sniffed } from './sorting.ts';

/** Empty if the file may belong there. Of text in the key's slot, the package can say more. */
export function misplacement(part: Part, sniffed: Sniffed | undefined): string {
  const kind = sniffed?.looksLike;
  if (!kind || kind === part || (part === 'key' && kind === 'message')) return '';
  if (part === 'message' && sniffed.hasPreface) return '';
  return `${sniffed.file.name} is in the wrong slot: it looks like a ${kind}, not a ${part}.`;
}

export function whyValid({ message }: Files, { set }: Answer, context: string): string {
  const scheme = setNamed(set);
  const warning = isWeak(scheme) ? ` That set is ${standingOf(scheme).label.toLowerCase()}.` : '';
  return `This ${set} key signed exactly ${message.name}${context && ', with this context'}.${warning}`;
}

export function whyRefused(
  { signature, message }: Files,
  { set, signatureBytes }: Answer,
  context: string,
): string {
  const scheme = setNamed(set);
  if (signature.size === 0) return `${signature.name} is empty.`;
  const most = scheme.sizes.signature;
  if (scheme.features.fixedLength ? signatureBytes !== most : signatureBytes > most) {
    const verb = signatureBytes === signature.size ? 'is' : 'encodes';
    return `${set} signatures are ${signatureSize(scheme)} long, and ${signature.name} ${verb} ${formatBytes(signatureBytes)}. It may be raw, base64 or hex, with nothing added.`;
  }
  const refusal = `${signature.name} is not this ${set} key’s signature of ${message.name}`;
  if (!scheme.features.context) return `${refusal}.`;
  return context
    ? `${refusal} with this context.`
    : `${refusal} without a context. If it was made with one, enter that above.`;
}

export const aboutCertificate = ({ certificate }: Answer) =>
  certificate ? 'The key is a certificate’s, and the certificate itself was not checked.' : '';
