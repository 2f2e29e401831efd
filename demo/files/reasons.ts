// The words of a verdict on three files.
import { isWeak, setNamed, signatureSize, standingOf } from '../catalog.ts';
import { formatBytes } from '../ui/format.ts';
import type { Files } from '../worker/files.ts';
import type { Part, Sniffed } from './sorting.ts';

/** Empty if the file may belong there. Of text in the key's slot, the package can say more. */
export function misplacement(part: Part, sniffed: Sniffed | undefined): string {
  const kind = sniffed?.looksLike;
  if (!kind || kind === part || (part === 'key' && kind === 'message')) return '';
  return `${sniffed.file.name} is in the wrong slot: it looks like a ${kind}, not a ${part}.`;
}

export function whyValid({ message }: Files, set: string, context: string): string {
  const scheme = setNamed(set);
  const warning = isWeak(scheme) ? ` That set is ${standingOf(scheme).label.toLowerCase()}.` : '';
  return `This ${set} key signed exactly ${message.name}${context && ', with this context'}.${warning}`;
}

export function whyRefused({ signature, message }: Files, set: string, context: string): string {
  const scheme = setNamed(set);
  const most = scheme.sizes.signature;
  if (scheme.features.fixedLength ? signature.size !== most : signature.size > most) {
    return `${set} signatures are ${signatureSize(scheme)} long, and ${signature.name} is ${formatBytes(signature.size)}.`;
  }
  const refusal = `${signature.name} is not this ${set} key’s signature of ${message.name}`;
  if (!scheme.features.context) return `${refusal}.`;
  return context
    ? `${refusal} with this context.`
    : `${refusal} without a context. If it was made with one, enter that above.`;
}
