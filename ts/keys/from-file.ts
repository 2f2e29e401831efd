// From a key file to a key: finds the set, and checks that the file's parts fit it and each other.
import { parseDer } from '../key-files/asn1.ts';
import { readKeyFile } from '../key-files/read.ts';
import { invalid } from '../key-files/refusals.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import type { KeyFile, KeyType } from '../key-files/types.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, type Pace, type TaskOptions } from '../runtime/task.ts';
import { type Imported, type KeySet, rawLengths } from './set.ts';
import type { Secret, Signer, Text } from './signer.ts';

/** Reads every byte, since both sides may be secret. */
function sameBytes(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** Bytes that are no file may have been meant as a raw key. */
function explainRaw(error: LatticeError, set: KeySet, type: KeyType | undefined, length: number) {
  const add = (text: string) =>
    new LatticeError('INVALID_KEY', `${error.message} ${text}.`, { cause: error });
  if (!type) return add("A raw key opens only through its own scheme's import");
  const other = type === 'public' ? 'private' : 'public';
  const wanted = rawLengths(set, type).join(' or ');
  const sizes = `A raw ${set.name} ${type} key is ${wanted} bytes long, not ${length}`;
  return rawLengths(set, other).includes(length)
    ? new LatticeError('WRONG_KEY_TYPE', `${sizes}, which is the length of a ${other} key.`)
    : add(sizes);
}

function findSet(sets: readonly KeySet[], { algorithm, description }: KeyFile): KeySet {
  const found = sets.find(({ name, oid }) =>
    'oid' in algorithm ? sameBytes(oid, algorithm.oid) : name === algorithm.name,
  );
  if (found) return found;
  const names = sets.map(({ name }) => name).join(', ');
  throw new LatticeError(
    'WRONG_SCHEME',
    sets.length === 1
      ? `Found ${description}, but this scheme takes ${names} keys. Use importKey, or the key's own scheme.`
      : `Found ${description}, but importKey takes keys of ${names}. A set of lattice-signatures/paper imports its own keys.`,
  );
}

function checkType(wanted: KeyType | undefined, found: KeyType): void {
  if (!wanted || found === wanted) return;
  throw new LatticeError(
    'WRONG_KEY_TYPE',
    wanted === 'private'
      ? 'Found a public key where a private one is needed. Use the private key file.'
      : 'Found a private key where a public one is needed. Import it with importPrivateKey, and take its publicKey.',
  );
}

function structureOf(bytes: Uint8Array) {
  try {
    return parseDer(bytes);
  } catch {
    return undefined;
  }
}

function secretOf({ name, encoding }: KeySet, file: KeyFile, bytes: Uint8Array): Secret {
  const jwk = 'name' in file.algorithm;
  const form = jwk ? undefined : structureOf(bytes);
  const secret = jwk ? encoding.readJwk(bytes) : encoding.readPkcs8(bytes, form);
  if (secret) return secret;
  throw invalid(
    jwk
      ? `The JWK's "priv" is ${bytes.length} bytes long, where ${name} has ${encoding.rawBytes[0]}. Use an undamaged key file.`
      : `Found ${file.description} that holds ${(form?.content ?? bytes).length} bytes, in none of ${encoding.expected}. If older software wrote it, convert it: openssl pkey -in old.pem -out new.pem`,
  );
}

function checkConsistency(signer: Signer, { seed, encoded }: Secret, { publicKey }: KeyFile): void {
  const derived = seed && encoded && signer.encode();
  const stranger =
    (derived && !sameBytes(derived, encoded) && 'expanded key') ||
    (publicKey && !sameBytes(signer.verifier.encode(), publicKey) && 'public key');
  derived?.fill(0);
  if (!stranger) return;
  signer.dispose();
  throw invalid(
    `The file is inconsistent: its ${stranger} does not follow from its ${seed ? 'seed' : 'private key'}. Use an undamaged key file.`,
  );
}

async function coreOf(set: KeySet, file: KeyFile, task: TaskOptions) {
  const { publicKey, privateKey } = file;
  if (publicKey && publicKey.length !== set.sizes.publicKey) {
    throw invalid(
      `The file's public key is ${publicKey.length} bytes long, where ${set.name} has ${set.sizes.publicKey}. Use an undamaged key file.`,
    );
  }
  if (!privateKey) return set.maker.verifier(publicKey as Uint8Array, task, true);
  const secret = secretOf(set, file, privateKey);
  const signer = await set.maker.signer(secret, task);
  checkConsistency(signer, secret, file);
  return signer;
}

export async function keyFromFile(
  sets: readonly KeySet[],
  type: KeyType | undefined,
  data: Text | object,
  passphrase: Text | undefined,
  task: TaskOptions,
  pace: Pace,
): Promise<Imported> {
  const reading = readKeyFile(data, passphrase, pace).catch((error) => {
    const maybeRaw =
      data instanceof Uint8Array && error?.code === 'INVALID_KEY' && !looksLikeFile(data);
    throw maybeRaw ? explainRaw(error, sets[0], type, data.length) : error;
  });
  const wipe = ({ privateKey }: KeyFile) => privateKey?.fill(0);
  try {
    const file = await abortable(reading, task.signal);
    const set = findSet(sets, file);
    checkType(type, file.type);
    return { set, core: await coreOf(set, file, task) };
  } finally {
    // After an abort, the file may be read only later.
    reading.then(wipe, () => {});
  }
}
