// Finds out what form a key comes in. Loaded on first use, and decryption later still.
import { LatticeError } from '../runtime/errors.ts';
import { type Pace, pacer } from '../runtime/task.ts';
import { readBase64 } from './base64.ts';
import { readContainer } from './containers.ts';
import { isBinary } from './der.ts';
import { findJson, holdsJwk, readJwk } from './jwk.ts';
import { checkFileSize } from './limits.ts';
import { refuseText } from './mistakes.ts';
import { checkLabel, holdsPem, readPem } from './pem.ts';
import { invalidKey } from './refusals.ts';
import { looksLikeFile } from './sniff.ts';
import type { KeyFile, Passphrase } from './types.ts';

/** Windows PowerShell's `>` writes UTF-16, with a byte order mark. */
export function toText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** `der` is ours: it is wiped unless a public key, which may be huge, still lives in it. */
async function readOwnDer(der: Uint8Array, passphrase?: Passphrase): Promise<KeyFile> {
  let file: KeyFile | undefined;
  try {
    file = await readContainer(der, passphrase);
    return file;
  } finally {
    if (file?.type !== 'public') der.fill(0);
  }
}

/** Base64 of DER with no BEGIN and END lines, as some secret stores keep it. */
async function readBareBase64(text: string, passphrase: Passphrase | undefined, pace: Pace) {
  if (text.length < 64 || !/^\s*M[A-I][\w+/]{2}/.test(text) || /[^A-Za-z\d+/=\s\\]/.test(text)) {
    return undefined;
  }
  const der = await readBase64(text, pace);
  // One raw key in 450 starts with the same letters, and is no damaged file.
  const maybeRaw = !looksLikeFile(der);
  return readOwnDer(der, passphrase).catch((error) => {
    if (maybeRaw && error instanceof LatticeError && error.code === 'INVALID_KEY') return undefined;
    throw error;
  });
}

const noKid = () =>
  new LatticeError(
    'INVALID_ARGUMENT',
    'The option "kid" picks a key from a JWK Set, but found no JWK. Check the data, and leave out "kid" for PEM, DER or a raw key.',
  );

/** A public key may be a view of `data`. A large file takes seconds, so reading it is paced. */
export async function readKeyFile(
  data: Uint8Array | string | object,
  passphrase?: Passphrase,
  pace = pacer(),
  kid?: string,
): Promise<KeyFile> {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) return readJwk(data, pace, kid);
  const source = data as Uint8Array | string;
  checkFileSize(source.length);
  await pace();
  if (typeof source !== 'string' && isBinary(source)) {
    if (kid !== undefined) throw noKid();
    return readContainer(source, passphrase);
  }
  const text = typeof source === 'string' ? source : toText(source);
  await pace();
  if (holdsJwk(text) && holdsPem(text)) {
    throw invalidKey('The key file holds both PEM and a JWK. Keep only the one that you mean.');
  }
  if (kid !== undefined) {
    const json = await findJson(text, pace);
    if (!json) throw noKid();
    return readJwk(json, pace, kid);
  }
  const pem = readPem(text, pace);
  if (pem) return checkLabel(pem.label, await readOwnDer(await pem.der, passphrase));
  return (
    (await readBareBase64(text, passphrase, pace)) ??
    readJwk((await findJson(text, pace)) ?? refuseText(text, source.length), pace)
  );
}
