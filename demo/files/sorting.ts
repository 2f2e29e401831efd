// Tells keys, signatures and messages apart by their names and their first bytes.
import { allSets } from '../catalog.ts';
import type { Files } from '../worker/files.ts';

export type Part = keyof Files;
export const PARTS = ['key', 'signature', 'message'] as const;

export interface Sniffed {
  file: File;
  /** Undefined for bytes that could be anything. Text counts as a message. */
  looksLike: Part | undefined;
}

const HEAD_BYTES = 1024;
const KEY_TEXT = /-----BEGIN |"(kty|pub|priv)"\s*:/;
/** The shortest signature whose length varies has more than this share of the most. */
const LEAST_SHARE = 0.8;

/** One SEQUENCE that fills the file. */
function isDer([tag, first, ...rest]: Uint8Array, size: number): boolean {
  const digits = first < 0x80 ? [] : rest.slice(0, first - 0x80);
  const length = first < 0x80 ? first : digits.reduce((sum, digit) => 256 * sum + digit, 0);
  return tag === 0x30 && 2 + digits.length + length === size;
}

const hasSignatureSize = (size: number) => allSets.some(({ sizes }) => size === sizes.signature);

/** Too weak a sign to call a file a signature, but enough to choose between two unknown files. */
const couldBeSignature = (size: number) =>
  allSets.some(
    ({ features, sizes: { signature: most } }) =>
      !features.fixedLength && size <= most && size > LEAST_SHARE * most,
  );

function guess({ name, size }: File, head: Uint8Array): Part | undefined {
  // Without its zeros, UTF-16 reads as ASCII.
  if (KEY_TEXT.test(new TextDecoder().decode(head.filter(Boolean)))) return 'key';
  if (/\.sig$/i.test(name)) return 'signature';
  if (size > 0 && head.every((byte) => byte > 8)) return 'message';
  if (isDer(head, size)) return 'key';
  return hasSignatureSize(size) ? 'signature' : undefined;
}

export async function sniff(file: File): Promise<Sniffed> {
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return { file, looksLike: guess(file, head) };
}

/** Gives each file a slot, as far as there are slots. */
export function sortFiles(all: Sniffed[]): Partial<Record<Part, Sniffed>> {
  const left = new Set(all);
  function pick(...tests: ((candidate: Sniffed) => boolean)[]): Sniffed | undefined {
    const [found] = tests.flatMap((test) => [...left].filter(test));
    left.delete(found);
    return found;
  }
  // A key or a signature can itself be what was signed, and then the names show it.
  const signed = pick(({ file }) => all.some((other) => other.file.name === `${file.name}.sig`));
  const key = pick(
    ({ file, looksLike }) => looksLike === 'key' && /pub/i.test(file.name),
    ({ looksLike }) => looksLike === 'key',
  );
  const signature = pick(
    ({ file }) => file.name === `${signed?.file.name}.sig`,
    ({ file }) => /\.sig$/i.test(file.name),
    ({ looksLike }) => looksLike === 'signature',
    ({ file, looksLike }) => !looksLike && couldBeSignature(file.size),
  );
  return { key, signature, message: signed ?? pick(({ looksLike }) => looksLike !== 'key') };
}
