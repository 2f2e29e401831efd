// EncryptedPrivateKeyInfo as OpenSSL writes it (PBES2, PBKDF2-HMAC-SHA-256, AES-256-CBC), but with
// far more than its 2,048 rounds.
import { LatticeError } from '../runtime/errors.ts';
import { randomBytes } from '../runtime/random.ts';
import {
  AES_256_CBC,
  AES_BLOCK_BYTES,
  aesKey,
  HMAC_WITH_SHA256,
  PBES2,
  PBKDF2,
  pbkdf2,
} from './cipher.ts';
import {
  element,
  INTEGER,
  join,
  NULL,
  OCTET_STRING,
  objectIdentifier,
  type Pieces,
  sequence,
} from './der.ts';
import type { KeyContents, Passphrase } from './types.ts';
import { toPem, writeKeyFile } from './write.ts';

/** Three bytes with a clear top bit, as the INTEGER below assumes. */
const ROUNDS = 600_000;
const SALT_BYTES = 16;
const KEY_BYTES = 32;

const algorithm = (oid: string, parameters: Pieces) => sequence(objectIdentifier(oid), parameters);

function describeEncryption(salt: Uint8Array, iv: Uint8Array): Pieces {
  const derivation = sequence(
    element(OCTET_STRING, salt),
    element(INTEGER, [ROUNDS >> 16, (ROUNDS >> 8) & 0xff, ROUNDS & 0xff]),
    algorithm(HMAC_WITH_SHA256, element(NULL)),
  );
  const cipher = algorithm(AES_256_CBC, element(OCTET_STRING, iv));
  return algorithm(PBES2, sequence(algorithm(PBKDF2, derivation), cipher));
}

export async function writeEncryptedKeyFile(
  format: 'der' | 'pem',
  contents: KeyContents,
  passphrase: Passphrase,
): Promise<Uint8Array<ArrayBuffer> | string> {
  if (passphrase.length === 0) {
    throw new LatticeError(
      'INVALID_ARGUMENT',
      'An empty passphrase protects nothing. Give one, or export the key without encryption.',
    );
  }
  // Taken before the first await: the caller may wipe `contents` as soon as this call returns.
  const plain = writeKeyFile('der', contents);
  try {
    const salt = randomBytes(SALT_BYTES);
    const iv = randomBytes(AES_BLOCK_BYTES);
    const key = await aesKey(passphrase, pbkdf2('SHA-256', salt, ROUNDS), KEY_BYTES);
    const data = new Uint8Array(await crypto.subtle.encrypt({ name: 'AES-CBC', iv }, key, plain));
    const der = join(sequence(describeEncryption(salt, iv), element(OCTET_STRING, data)));
    return format === 'der' ? der : toPem('ENCRYPTED PRIVATE KEY', der);
  } finally {
    plain.fill(0);
  }
}
