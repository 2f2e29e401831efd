import type { KeyContents } from '../key-files/types.ts';
import { type AkpJwk, writeKeyFile } from '../key-files/write.ts';
import { JOB_EXPORT_EXPANDED, JOB_EXPORT_PUBLIC } from '../runtime/abi.ts';
import { invalid, type Message, snapshot, toMessage } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { PrivateMaterial, PublicMaterial } from './material.ts';

export interface Exported {
  raw: Uint8Array<ArrayBuffer>;
  der: Uint8Array<ArrayBuffer>;
  pem: string;
  jwk: AkpJwk;
}

export type KeyFormat = keyof Exported;

/** A view into the instance, good until its next call. */
export function encodePublic({ engine, publicKey }: PublicMaterial): Uint8Array {
  engine.publicKey.put(publicKey);
  engine.run(JOB_EXPORT_PUBLIC);
  return engine.encoded;
}

/** A copy, for the caller to wipe. */
export function encodeExpanded({ engine, publicKey, privateKey }: PrivateMaterial): Uint8Array {
  engine.publicKey.put(publicKey);
  engine.privateKey.put(privateKey);
  engine.run(JOB_EXPORT_EXPANDED);
  const expanded = engine.expanded.slice();
  engine.wipe();
  return expanded;
}

function checkFormat(format: unknown, formats: string[]): void {
  if (!formats.includes(format as string)) {
    throw invalid('The format', `one of '${formats.join("', '")}'`, format);
  }
}

const FORMATS = ['raw', 'der', 'pem', 'jwk'];

function header({ engine: { row } }: PublicMaterial, type: KeyContents['type']): KeyContents {
  return { name: row.name, oid: Uint8Array.from(row.oid), type };
}

/** Holds copies of the secrets, which `wipeContents` ends. */
function privateContents(material: PrivateMaterial): KeyContents {
  const { seed } = material;
  const secret = seed ? { seed: seed.slice() } : { expanded: encodeExpanded(material) };
  return { ...header(material, 'private'), ...secret };
}

export function wipeContents({ seed, expanded }: Pick<KeyContents, 'seed' | 'expanded'>): void {
  seed?.fill(0);
  expanded?.fill(0);
}

export function exportPublic(material: PublicMaterial, format: KeyFormat): unknown {
  checkFormat(format, FORMATS);
  const publicKey = encodePublic(material);
  if (format === 'raw') return publicKey.slice();
  return writeKeyFile(format, { ...header(material, 'public'), publicKey });
}

export function exportPrivate(material: PrivateMaterial, format: KeyFormat): unknown {
  checkFormat(format, FORMATS);
  if (!material.seed && (format === 'raw' || format === 'jwk')) {
    throw new LatticeError(
      'NO_SEED',
      `This key was imported in expanded form and has no seed, which '${format}' needs. Export it as 'der' or 'pem'.`,
    );
  }
  if (format === 'raw') return material.seed?.slice();
  const contents = privateContents(material);
  try {
    if (format === 'jwk') contents.publicKey = encodePublic(material);
    return writeKeyFile(format, contents);
  } finally {
    wipeContents(contents);
  }
}

export async function exportEncrypted(
  material: PrivateMaterial,
  format: 'der' | 'pem',
  passphrase: Message | undefined,
): Promise<unknown> {
  checkFormat(format, ['der', 'pem']);
  const secret = snapshot(toMessage(passphrase, 'The passphrase'));
  const contents = privateContents(material);
  try {
    const { writeEncryptedKeyFile } = await import('../key-files/encrypt.ts');
    return await writeEncryptedKeyFile(format, contents, secret);
  } finally {
    wipeContents(contents);
    if (typeof secret !== 'string') secret.fill(0);
  }
}
