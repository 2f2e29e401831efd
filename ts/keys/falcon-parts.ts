// Bouncy Castle's form of a Falcon private key. It loads with the reader, to spare a page.
import { INTEGER, join, OCTET_STRING, SEQUENCE } from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import type { AnySet, SecretInFile } from './set.ts';

const has = (part: Element | undefined, length: number, tag = OCTET_STRING) =>
  part?.tag === tag && part.content.length === length;

/** SEQUENCE { 0, f, g, F, SEQUENCE { h } }, rearranged where it lies in `bytes`. */
export function fromFalconParts(
  { encoding, sizes }: AnySet,
  bytes: Uint8Array,
  form: Element | undefined,
): SecretInFile | undefined {
  const { headers, rawBytes } = encoding;
  if (!headers || form?.tag !== SEQUENCE) return undefined;
  const [size] = rawBytes;
  // The public key's header is log n.
  const n = 1 << headers.public;
  const fgSize = (size - 1 - n) / 2;
  const [version, f, g, F, attached, more] = form.members;
  const h = attached?.members[0];
  const whole =
    has(version, 1, INTEGER) &&
    !version.content[0] &&
    has(f, fgSize) &&
    has(g, fgSize) &&
    has(F, n);
  if (!whole || more || (attached && !has(h, sizes.publicKey - 1))) return undefined;
  const publicKey = h && join([[headers.public], h.content]);
  bytes[0] = headers.private;
  for (const [i, { content }] of [f, g, F].entries()) bytes.set(content, 1 + i * fgSize);
  return { encoded: bytes.subarray(0, size), publicKey };
}
