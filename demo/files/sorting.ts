// Tells keys, signatures and messages apart by their names and their first bytes.
import { decodeSignature, MAX_SIGNATURE_FILE_BYTES } from '../../ts/key-files/signature.ts';
import { allSets } from '../catalog.ts';
import type { Files } from '../worker/files.ts';

export type Part = keyof Files;
export const PARTS = ['key', 'signature', 'message'] as const;

export interface Sniffed {
  file: File;
  /** Of its bytes, or of those that its base64 or hex stands for. */
  size: number;
  /** Undefined for bytes that could be anything. Text counts as a message. */
  looksLike: Part | undefined;
  /** Words come before its key: a title, or else a message that quotes the key. */
  hasPreface: boolean;
}

const HEAD_BYTES = 1024;
const KEY_TEXT = /-----BEGIN |"(kty|pub|priv)"\s*:/;
/** After any byte order mark, which is no ASCII. */
const KEY_START = /^[^!-~]*(-----BEGIN |\{)/;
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

function guessFromBytes(head: Uint8Array, size: number): Part | undefined {
  if (size > 0 && head.every((byte) => byte > 8)) return 'message';
  if (isDer(head, size)) return 'key';
  return hasSignatureSize(size) ? 'signature' : undefined;
}

export async function sniff(file: File): Promise<Sniffed> {
  const small = file.size <= MAX_SIGNATURE_FILE_BYTES;
  const read = new Uint8Array(await (small ? file : file.slice(0, HEAD_BYTES)).arrayBuffer());
  const bytes = small ? decodeSignature(read) : read;
  const size = small ? bytes.length : file.size;
  // Without its zeros, UTF-16 reads as ASCII.
  const text = new TextDecoder().decode(read.subarray(0, HEAD_BYTES).filter(Boolean));
  if (KEY_TEXT.test(text))
    return { file, size, looksLike: 'key', hasPreface: !KEY_START.test(text) };
  const looksLike = /\.sig$/i.test(file.name)
    ? 'signature'
    : guessFromBytes(bytes.subarray(0, HEAD_BYTES), size);
  return { file, size, looksLike, hasPreface: false };
}

type Test = (candidate: Sniffed) => boolean;

const named =
  (pattern: RegExp): Test =>
  ({ file }) =>
    pattern.test(file.name);
const isKey: Test = ({ looksLike }) => looksLike === 'key';
const isPublic = named(/pub(lic)?(key)?(?![a-z])/i);
const hasKeyEnding = named(/\.(pem|der|jwk|key|crt|cer)$/i);

const hasSignatureName = named(/sig|\.(asc|b64|base64|hex)$/i);
const isNoKey: Test = (one) => !isKey(one);

/** Gives each file a slot, as far as there are slots. */
export function sortFiles(all: Sniffed[]): Partial<Record<Part, Sniffed>> {
  const left = new Set(all);
  // Then a damaged file takes its slot too, or an earlier file would be judged in its place.
  const isWhole = all.length >= PARTS.length;
  /** The first file that passes the earliest test. */
  function pick(...tests: Test[]): Sniffed | undefined {
    const [found] = tests.flatMap((test) => [...left].filter(test));
    left.delete(found);
    return found;
  }
  // A key or a signature can itself be what was signed, and then the names show it.
  const signed = pick(({ file }) => all.some((other) => other.file.name === `${file.name}.sig`));
  const key = pick(
    (one) => isKey(one) && isPublic(one),
    (one) => isKey(one) && hasKeyEnding(one),
    (one) => isKey(one) && !one.hasPreface,
    isKey,
    (one) => isWhole && (isPublic(one) || hasKeyEnding(one)),
  );
  const signature = pick(
    ({ file }) => file.name === `${signed?.file.name}.sig`,
    named(/\.sig$/i),
    ({ looksLike }) => looksLike === 'signature',
    ({ size, looksLike }) => !looksLike && couldBeSignature(size),
    (one) => isWhole && isNoKey(one) && hasSignatureName(one),
  );
  const message =
    signed ??
    pick(
      isNoKey,
      (one) => one.hasPreface && !hasKeyEnding(one),
      (one) => Boolean(signature) && !named(/priv/i)(one),
    );
  if (!isWhole) return { key, signature, message };
  return { signature: signature ?? pick(isNoKey), key: key ?? pick(isNoKey), message };
}
