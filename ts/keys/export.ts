import type { KeyContents } from '../key-files/types.ts';
import { writeKeyFile } from '../key-files/write.ts';
import { invalidArgument, snapshot, toMessage } from '../runtime/arguments.ts';
import { LatticeError, notImported } from '../runtime/errors.ts';
import type { AnySet } from './set.ts';
import type { PrivateCore, PublicCore } from './signer.ts';
import type { KeyFormat, PrivateFormat } from './types.ts';

const FORMATS = ['raw', 'der', 'pem', 'jwk'];

export function checkFormat(format: unknown, formats: string[]): void {
  if (!formats.includes(format as string)) {
    throw invalidArgument('The format', `one of '${formats.join("', '")}'`, format);
  }
}

const contentsOf = ({ name, oid }: AnySet, parts: Partial<KeyContents>): KeyContents => ({
  name,
  oid,
  ...parts,
});

export function exportPublic(set: AnySet, verifier: PublicCore, format: KeyFormat): unknown {
  set.checkFormat?.(format);
  checkFormat(format, FORMATS);
  const publicKey = verifier.encode();
  return format === 'raw'
    ? publicKey.slice()
    : writeKeyFile(format, contentsOf(set, { publicKey }));
}

export function exportPrivate(set: AnySet, signer: PrivateCore, format: PrivateFormat): unknown {
  set.checkFormat?.(format);
  checkFormat(format, [...FORMATS, 'expanded']);
  const { encoding } = set;
  if (format === 'expanded') {
    if (encoding.expands) return signer.encode();
    throw new LatticeError('UNSUPPORTED', `${set.name} has no expanded key. Use 'raw'.`);
  }
  if (format === 'raw') return encoding.writeRaw(signer);
  const jwk = format === 'jwk';
  const privateKey = jwk ? encoding.writeRaw(signer) : encoding.writePkcs8(signer);
  try {
    const publicKey = jwk ? signer.verifier.encode() : undefined;
    return writeKeyFile(format, contentsOf(set, { publicKey, privateKey }));
  } finally {
    privateKey.fill(0);
  }
}

export async function exportEncrypted(
  set: AnySet,
  signer: PrivateCore,
  format: PrivateFormat,
  passphrase: unknown,
): Promise<unknown> {
  checkFormat(format, ['der', 'pem']);
  const secret = snapshot(toMessage(passphrase, 'The passphrase'));
  const privateKey = set.encoding.writePkcs8(signer);
  try {
    const { writeEncryptedKeyFile } = await import('../key-files/encrypt.ts').catch(notImported);
    return await writeEncryptedKeyFile(
      format as 'der' | 'pem',
      contentsOf(set, { privateKey }),
      secret,
    );
  } finally {
    privateKey.fill(0);
    if (typeof secret !== 'string') secret.fill(0);
  }
}
