// Finds out what form a key comes in. Loaded on first use, and the ASN.1 parser later still.
import { base64 } from '@scure/base';
import { type Pace, pacer } from '../runtime/task.ts';
import { readAsWritten } from './as-written.ts';
import { fromBase64 } from './base64.ts';
import { INTEGER, SEQUENCE } from './der.ts';
import { findJson, readJwk } from './jwk.ts';
import { withoutLayout } from './layout.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { readPem } from './pem.ts';
import { notAKey, overLimit } from './refusals.ts';
import type { KeyFile, Passphrase } from './types.ts';

/** What people give in place of a key, by how it starts: the pattern, its name and the mend. */
const MISTAKES: [RegExp, string, string?][] = [
  [/^$/, 'nothing', 'Check that the file or variable is not empty'],
  [/^(undefined|null|\[object \w+\])$/, 'the text of an unset or unconverted variable'],
  [/^(ssh-|ecdsa-sha2-|sk-|---- BEGIN SSH2)/, 'an SSH key'],
  [/BEGIN\s.{0,40}KEY/, 'a damaged PEM header', 'It needs five plain hyphens on each side'],
  [/^LS0tLS1CRUdJT/, 'a PEM file encoded in base64 once more', 'Decode it first'],
  [/^[{[]\s*["{}\]]/, 'JSON with no "kty" member'],
  [/^eyJ/, 'a token, or JSON in base64'],
  [/^<(!doctype|html|\?xml)/i, 'an HTML or XML page', 'Check the address that it came from'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run git lfs pull'],
  [/^.{1,255}\.(pem|der|key|pub|priv|jwk|json|crt)$/, 'a file name', "Give the file's contents"],
  [/^(0x)?[\da-f]{64,}$/i, 'hexadecimal text', "Give a raw key to its scheme's import, as bytes"],
];

function refuseText(text: string, size: number): never {
  const start = text.trim().slice(0, 1024);
  const [, found, mend] = MISTAKES.find(([pattern]) => pattern.test(start)) ?? [];
  if (found) throw notAKey(found, mend);
  throw notAKey(
    `${size} bytes that are not PEM, DER or JWK`,
    'Check that it is the right file; a raw key opens only through its own scheme',
  );
}

/** A SEQUENCE's tag is the digit 0 in text, so its length or first member has to fit as well. */
const isDer = (bytes: Uint8Array) =>
  bytes[0] === SEQUENCE &&
  ((bytes[1] ?? 0) >= 0x80 || bytes[2] === INTEGER || (bytes[2] === SEQUENCE && bytes[4] === 6));

/** Windows PowerShell's `>` writes UTF-16, with a byte order mark. */
function toText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

const readDer = async (der: Uint8Array, passphrase?: Passphrase): Promise<KeyFile> =>
  readAsWritten(der) ?? (await import('./containers.ts')).readContainer(der, passphrase);

/** `der` is ours: it is wiped unless a public key, which may be huge, still lives in it. */
async function readOwnDer(der: Uint8Array, passphrase?: Passphrase): Promise<KeyFile> {
  let file: KeyFile | undefined;
  try {
    file = await readDer(der, passphrase);
    return file;
  } finally {
    if (file?.type !== 'public') der.fill(0);
  }
}

/** Base64 of DER with no BEGIN and END lines, as some secret stores keep it. */
async function readBareBase64(text: string, pace: Pace): Promise<Uint8Array | undefined> {
  if (text.length < 64 || !/^\s*M[A-I][\w+/]{2}/.test(text) || /[^A-Za-z\d+/=\s\\]/.test(text)) {
    return undefined;
  }
  const der = await fromBase64(base64, text, 'its base64 text', pace, withoutLayout);
  if (isDer(der)) return der;
  der.fill(0);
  return undefined;
}

/** A public key may be a view of `data`. A large file takes seconds, so reading it is paced. */
export async function readKeyFile(
  data: Uint8Array | string | object,
  passphrase?: Passphrase,
  pace = pacer(),
): Promise<KeyFile> {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) return readJwk(data, pace);
  const source = data as Uint8Array | string;
  if (source.length > MAX_FILE_BYTES) throw overLimit('bytes', MAX_FILE_BYTES);
  await pace();
  if (typeof source !== 'string' && isDer(source)) return readDer(source, passphrase);
  const text = typeof source === 'string' ? source : toText(source);
  await pace();
  const der = (await readPem(text, pace)) ?? (await readBareBase64(text, pace));
  if (der) return readOwnDer(der, passphrase);
  return readJwk((await findJson(text, pace)) ?? refuseText(text, source.length), pace);
}
