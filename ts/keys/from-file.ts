// From a key file to a key: finds the set, and checks that the file's parts fit it and each other.

import { readKeyFile } from '../key-files/read.ts';
import type { KeyFile } from '../key-files/types.ts';
import { SEED_BYTES } from '../runtime/abi.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { SchemeRow } from '../runtime/row.ts';
import { abortable, type Pace, type TaskOptions } from '../runtime/task.ts';
import { FAMILIES, paperOid } from '../schemes/oid.ts';
import { encodeExpanded, encodePublic, wipeContents } from './export.ts';
import { materialOf, type PrivateKey, type PublicKey } from './keys.ts';
import type { KeyMaker } from './maker.ts';

type KeyType = KeyFile['type'];

/** Reads every byte, since both sides may be secret. */
function sameBytes(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** Bytes that are no file may have been meant as a raw key. */
function explainRaw(error: LatticeError, row: SchemeRow, type: KeyType, length: number) {
  const privateSizes = row.expandedSize ? [SEED_BYTES, row.expandedSize] : [SEED_BYTES];
  const [wanted, others, other] =
    type === 'public'
      ? [[row.sizes.publicKey], privateSizes, 'private']
      : [privateSizes, [row.sizes.publicKey], 'public'];
  const sizes = `A raw ${row.name} ${type} key is ${wanted.join(' or ')} bytes long, not ${length}`;
  return others.includes(length)
    ? new LatticeError('WRONG_KEY_TYPE', `${sizes}, which is the length of a ${other} key.`)
    : new LatticeError('INVALID_KEY', `${error.message} ${sizes}.`, { cause: error });
}

function findMaker(makers: readonly KeyMaker[], file: KeyFile): KeyMaker {
  const { algorithm } = file;
  const matches = (name: string, oid: readonly number[]) =>
    'oid' in algorithm ? sameBytes(oid, algorithm.oid) : name === algorithm.name;
  const maker = makers.find(({ row }) => matches(row.name, row.oid));
  if (maker) return maker;
  const ours = FAMILIES.flat().find((name) => matches(name, paperOid(name)));
  const description = ours ? `a ${file.type} key of ${ours}` : file.description;
  const names = makers.map(({ row }) => row.name).join(', ');
  throw new LatticeError(
    'WRONG_SCHEME',
    makers.length === 1
      ? `Found ${description}, but this scheme takes ${names} keys. Use importKey, or the key's own scheme.`
      : `Found ${description}, but importKey takes keys of ${names}. A set of lattice-signatures/paper imports its own keys.`,
  );
}

function checkLengths(row: SchemeRow, file: KeyFile): void {
  const parts = [
    ['public key', file.publicKey, row.sizes.publicKey],
    ['seed', file.seed, SEED_BYTES],
    ['expanded key', file.expanded, row.expandedSize],
  ] as const;
  for (const [part, bytes, length] of parts) {
    if (bytes && bytes.length !== length) {
      const wanted = length ? `where ${row.name} has ${length}` : `and ${row.name} has none`;
      throw new LatticeError(
        'INVALID_KEY',
        `The file's ${part} is ${bytes.length} bytes long, ${wanted}. Use an undamaged key file.`,
      );
    }
  }
}

function checkConsistency(key: PrivateKey, { seed, expanded, publicKey }: KeyFile): void {
  const material = materialOf(key, 'private');
  const derived = seed && expanded && encodeExpanded(material);
  const stranger =
    (derived && !sameBytes(derived, expanded) && 'expanded key') ||
    (publicKey && !sameBytes(encodePublic(material), publicKey) && 'public key');
  derived?.fill(0);
  if (!stranger) return;
  key.dispose();
  throw new LatticeError(
    'INVALID_KEY',
    `The file is inconsistent: its ${stranger} does not follow from its ${seed ? 'seed' : 'private key'}. Use an undamaged key file.`,
  );
}

export async function keyFromFile(
  makers: readonly KeyMaker[],
  type: KeyType | undefined,
  data: string | Uint8Array | object,
  passphrase: string | Uint8Array | undefined,
  options: TaskOptions,
  pace: Pace,
): Promise<PublicKey | PrivateKey> {
  const reading = readKeyFile(data, passphrase, pace).catch((error) => {
    const maybeRaw = type && data instanceof Uint8Array && error?.code === 'INVALID_KEY';
    throw maybeRaw ? explainRaw(error, makers[0].row, type, data.length) : error;
  });
  const file = await abortable(reading, options.signal);
  try {
    const maker = findMaker(makers, file);
    if (type && file.type !== type) {
      throw new LatticeError(
        'WRONG_KEY_TYPE',
        type === 'private'
          ? 'Found a public key where a private one is needed. Use the private key file.'
          : 'Found a private key where a public one is needed. Import it with importPrivateKey, and take its publicKey.',
      );
    }
    checkLengths(maker.row, file);
    const { seed, expanded, publicKey } = file;
    if (file.type === 'public') return await maker.fromOwnEncoded(publicKey as Uint8Array, options);
    const key = await (seed
      ? maker.fromSeed(seed, options)
      : maker.fromExpanded(expanded as Uint8Array, options));
    checkConsistency(key, file);
    return key;
  } finally {
    wipeContents(file);
  }
}
